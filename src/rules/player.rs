/// One of the two sides.
///
/// ```
/// # use connect4::rules::{Game, Player};
/// assert_eq!(Game::default().turn(), Player::One);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Player {
    /// Moves first.
    #[serde(rename = "player1")]
    One,
    /// Moves second.
    #[serde(rename = "player2")]
    Two,
}

impl Player {
    /// Both players, in the order they move.
    pub const BOTH: [Player; 2] = [Player::One, Player::Two];

    /// The opponent.
    ///
    /// ```
    /// # use connect4::rules::Player;
    /// assert_eq!(Player::One.other(), Player::Two);
    /// ```
    #[must_use]
    pub const fn other(self) -> Player {
        match self {
            Player::One => Player::Two,
            Player::Two => Player::One,
        }
    }

    /// Whose turn it is once `moves` moves have been played.
    ///
    /// ```
    /// # use connect4::rules::Player;
    /// assert_eq!(Player::after(0), Player::One);
    /// assert_eq!(Player::after(5), Player::Two);
    /// ```
    pub const fn after(moves: usize) -> Player {
        Player::BOTH[moves % 2]
    }

    /// 0 or 1, for arrays that hold a value for each player.
    ///
    /// ```
    /// # use connect4::rules::Player;
    /// let names = ["Ada", "Bo"];
    /// assert_eq!(names[Player::Two.index()], "Bo");
    /// ```
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The letter for this player's discs in text: `X` or `O`.
    ///
    /// ```
    /// # use connect4::rules::Player;
    /// assert_eq!(Player::BOTH.map(Player::mark), ['X', 'O']);
    /// ```
    pub const fn mark(self) -> char {
        match self {
            Player::One => 'X',
            Player::Two => 'O',
        }
    }
}

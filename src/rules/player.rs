/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves first.
    One,
    /// Moves second.
    Two,
}

impl Player {
    /// Both players, in the order they move.
    pub const BOTH: [Player; 2] = [Player::One, Player::Two];

    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Player {
        match self {
            Player::One => Player::Two,
            Player::Two => Player::One,
        }
    }

    /// Whose turn it is once `moves` moves have been played.
    pub const fn after(moves: usize) -> Player {
        Player::BOTH[moves % 2]
    }

    /// 0 or 1, for arrays that hold a value for each player.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The letter for this player's discs in text: `X` or `O`.
    pub const fn mark(self) -> char {
        match self {
            Player::One => 'X',
            Player::Two => 'O',
        }
    }
}

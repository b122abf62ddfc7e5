use super::fault::Fault;
use crate::rules::{Game, Player};

/// How a game was lost before the board decided it. It names the loser, who need not be the player
/// to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// This player gave up.
    Resigned(Player),
    /// This player's clock ran out.
    OutOfTime(Player),
}

impl Ending {
    /// Who lost.
    pub fn loser(self) -> Player {
        match self {
            Ending::Resigned(loser) | Ending::OutOfTime(loser) => loser,
        }
    }

    /// `resigned` or `time`.
    pub fn as_str(self) -> &'static str {
        match self {
            Ending::Resigned(_) => "resigned",
            Ending::OutOfTime(_) => "time",
        }
    }

    /// The ending that a file gives for `game`, beside its `forfeit`.
    pub(super) fn parse(
        text: &str,
        loser: Player,
        game: &Game,
        forfeit: Option<Fault>,
    ) -> Result<Ending, &'static str> {
        if game.is_over() {
            return Err("a game that was played to its end cannot have another ending");
        }
        if forfeit.is_some() {
            return Err("a game that was forfeited cannot have another ending");
        }
        [Ending::Resigned(loser), Ending::OutOfTime(loser)]
            .into_iter()
            .find(|ending| ending.as_str().eq_ignore_ascii_case(text))
            .ok_or("an ending is resigned or time")
    }
}

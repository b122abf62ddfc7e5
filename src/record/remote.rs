use crate::rules::Player;

/// What a game between two machines keeps, so that the two agree again after either was killed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remote {
    /// The same on both machines, for all the games that these two play. It is no secret.
    pub id: u32,
    /// The side that is played on the other machine.
    pub side: Player,
    /// How many proposals have been answered, by either side.
    pub answers: u32,
    /// Whether the latest of those answers was yes.
    pub was_agreed: bool,
    /// What this machine's player has proposed, and has no answer to yet.
    pub proposal: Option<Proposal>,
}

impl Remote {
    /// With nothing proposed so far.
    pub fn new(id: u32, side: Player) -> Remote {
        Remote {
            id,
            side,
            answers: 0,
            was_agreed: false,
            proposal: None,
        }
    }
}

/// What takes both players' consent in a game between two machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proposal {
    /// To go back to before the proposer's last move.
    Undo,
    /// To play the next game.
    Rematch,
}

impl Proposal {
    /// `undo` or `rematch`.
    pub fn as_str(self) -> &'static str {
        match self {
            Proposal::Undo => "undo",
            Proposal::Rematch => "rematch",
        }
    }
}

//! The kinds of reason.

/// The kind of reason that an [`Explanation`](super::Explanation) gives.
///
/// For a good move it is what the move does. For a bad one it is what the move missed, or what it
/// lets the opponent do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// A disc completes a line.
    Win,
    /// A disc takes the cell where the opponent would win next.
    Block,
    /// Two threats that can both be played next.
    DoubleThreat,
    /// Two threats in one column, one directly above the other.
    StackedThreats,
    /// Threat after threat, each to be blocked, until one cannot be.
    ForcingRun,
    /// A quiet move that prepares a forcing run, and no reply escapes.
    Trap,
    /// A threat that the opponent must play under in the end, for lack of other moves.
    WaitingGame,
    /// A threat that cannot be played yet, and on which the game is won later.
    LastingThreat,
    /// A move that stops a forcing run before it starts.
    Defence,
    /// A disc directly under the opponent's threat.
    UnderThreat,
    /// A threat given up, by letting the opponent block it.
    WastedThreat,
    /// A cell that both players need.
    KeyCell,
    /// A disc that lets the opponent reach the cell above it, which they need.
    SteppingStone,
    /// In the opening, a disc near the centre lies on more possible lines.
    Centre,
}

impl Pattern {
    /// Its name in JSON, such as `double-threat`.
    pub fn as_str(self) -> &'static str {
        match self {
            Pattern::Win => "win",
            Pattern::Block => "block",
            Pattern::DoubleThreat => "double-threat",
            Pattern::StackedThreats => "stacked-threats",
            Pattern::ForcingRun => "forcing-run",
            Pattern::Trap => "trap",
            Pattern::WaitingGame => "waiting-game",
            Pattern::LastingThreat => "lasting-threat",
            Pattern::Defence => "defence",
            Pattern::UnderThreat => "under-threat",
            Pattern::WastedThreat => "wasted-threat",
            Pattern::KeyCell => "key-cell",
            Pattern::SteppingStone => "stepping-stone",
            Pattern::Centre => "centre",
        }
    }
}

//! What each numbered level sees. The figures are tuned so that the steps are of much the same
//! height; `bots.md` has the matches to repeat after changing one.

/// How well a numbered level plays.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    /// How many discs ahead it looks, not counting forced moves.
    pub depth: u32,
    /// How far off its judgement of a move may be. A clear lead is 100.
    pub vagueness: i32,
    /// The share of diagonal lines that it overlooks on each move, in percent.
    pub overlooked_diagonals: u32,
    /// The same for rows and columns.
    pub overlooked_straights: u32,
    /// What it asks the solver, if anything.
    pub foresight: Option<Foresight>,
}

/// How far the upper levels see.
#[derive(Clone, Copy, Debug)]
pub struct Foresight {
    /// It sees every forced win, for either side, that is over within this many discs.
    pub discs: i32,
    /// How many discs ahead it looks instead, on a board that the solver does not support.
    pub depth_without_solver: u32,
}

/// From `level-1` to `level-10`.
pub const SKILLS: [Skill; 10] = [
    careless(1, 160, 92, 70),
    careless(1, 40, 70, 30),
    careless(2, 30, 48, 14),
    careless(2, 16, 22, 4),
    careless(3, 12, 10, 0),
    careless(4, 9, 3, 0),
    farsighted(27, 8, 5),
    farsighted(32, 8, 6),
    farsighted(36, 10, 9),
    farsighted(38, 16, 14),
];

const fn careless(depth: u32, vagueness: i32, diagonals: u32, straights: u32) -> Skill {
    Skill {
        depth,
        vagueness,
        overlooked_diagonals: diagonals,
        overlooked_straights: straights,
        foresight: None,
    }
}

const fn farsighted(discs: i32, vagueness: i32, depth_without_solver: u32) -> Skill {
    Skill {
        foresight: Some(Foresight {
            discs,
            depth_without_solver,
        }),
        ..careless(4, vagueness, 0, 0)
    }
}

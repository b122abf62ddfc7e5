//! Wording for the eye, or for the ear.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Written,
    /// No grids, charts or symbols.
    Spoken,
}

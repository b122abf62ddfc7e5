//! What the mouse can be over.

use crate::ui::input::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Column(usize),
    /// A click types this word.
    Word(&'static str),
    /// A click presses this key.
    Key(Key),
    /// An entry of a list, counted from 0.
    Entry(usize),
    /// One of the values that an entry offers.
    Choice {
        entry: usize,
        choice: usize,
    },
}

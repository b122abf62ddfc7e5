use std::num::NonZeroU32;

use super::colour::Colour;
use crate::rules::Player;

/// The run of games between two people that a game belongs to, as it stood when that game began.
///
/// Its arrays go by the sides of this game, so they swap when the other person starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Series {
    /// Shared by the games of one run.
    pub id: u32,
    /// How many wins take the series, at most [`Series::MAX_FIRST_TO`].
    pub first_to: Option<NonZeroU32>,
    /// Each side's wins in earlier games: fewer than `first_to`, unless this game is a retry.
    pub wins: [u32; 2],
    /// The draws in earlier games.
    pub draws: u32,
    /// Each side's colour. The two differ.
    pub colours: [Colour; 2],
    /// The side played in this game by the person in the first place on the screen.
    pub p1: Player,
    /// Whether this game is a second try from a review, which counts nowhere.
    pub is_retry: bool,
}

impl Series {
    /// The most wins that a series can ask for.
    pub const MAX_FIRST_TO: u32 = 99;

    /// An open-ended series with no score, in which `p1` starts with red against yellow.
    pub fn new(id: u32) -> Series {
        Series {
            id,
            first_to: None,
            wins: [0, 0],
            draws: 0,
            colours: [Colour::Red, Colour::Yellow],
            p1: Player::One,
            is_retry: false,
        }
    }
}

//! The wording that the faces have in common.

mod coach;
mod game;
mod position;
mod puzzles;
mod remote;
mod replies;
mod resuming;
mod series;
mod settings;
mod setup;
mod times;
mod voice;

pub use coach::{NOTHING_TO_REVIEW, column_values, threats, turning_point, verdict};
pub use game::{
    column_range, columns, count, ending, forfeit_details, last_words, list, move_made, player,
    rules, title, what_next, winning_line,
};
pub use puzzles::puzzle_notes;
pub use remote::{invitation, link_state};
pub use replies::{not_yet_sure, reply};
pub use resuming::{Keeping, games_left_out, resume_command, resumed, way_back};
pub use series::{score, series_state, series_won, standing};
pub use settings::settings;
pub use setup::{HOW_TO_TYPE_A_GRID, pasted, position_fault, position_reached};
pub use times::{NEAR_THE_END, clock_face, clocks, date, duration, until_face_changes};
pub use voice::Voice;

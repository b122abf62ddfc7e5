//! The wording that the faces have in common.

mod coach;
mod game;
mod replies;
mod resuming;
mod times;
mod voice;

pub use coach::{column_values, turning_point, verdict};
pub use game::{
    REMATCH_OFFER, column_range, columns, count, ending, forfeit_details, move_made, player, score,
};
pub use replies::reply;
pub use resuming::way_back;
pub use times::duration;
pub use voice::Voice;

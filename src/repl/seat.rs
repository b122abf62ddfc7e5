//! Who plays a side.

use connect4::record::Record;
use connect4::rules::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// At this keyboard.
    Person,
    Bot {
        seed: u64,
    },
}

impl Seat {
    pub fn of(record: &Record, side: Player) -> Seat {
        match &record.bot {
            Some(bot) if bot.side == side => Seat::Bot { seed: bot.seed },
            _ => Seat::Person,
        }
    }
}

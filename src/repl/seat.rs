//! Who plays a side.

use connect4::record::Record;
use connect4::rules::{Player, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// At this keyboard.
    Person,
    Bot,
    /// On another machine.
    Remote,
}

impl Seat {
    pub fn of(record: &Record, side: Player) -> Seat {
        match &record.bot {
            Some(bot) if bot.side == side => Seat::Bot,
            _ if record.remote.is_some_and(|remote| remote.side == side) => Seat::Remote,
            _ => Seat::Person,
        }
    }

    /// `None` once the game is over.
    pub fn to_move(record: &Record) -> Option<Seat> {
        (record.status() == Status::InProgress).then(|| Seat::of(record, record.game.turn()))
    }
}

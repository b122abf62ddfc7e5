//! From a game to its saved file.

use super::file_text::FileText;
use super::syntax::side_name;
use super::{clock, remote, series};
use crate::record::forms::moves::{column_list, move_string};
use crate::record::game_record::Record;
use crate::rules::Player;

impl Record {
    /// The saved file: format 1, unless the game needs a key that only format 2 has.
    pub fn to_text(&self) -> String {
        let mut file = FileText::default();
        write_pairing(&mut file, self);
        write_play(&mut file, self);
        if let Some(series) = self.series {
            series::write(&mut file, series);
        }
        if let Some(clock) = self.clock {
            clock::write(&mut file, clock);
        }
        if let Some(remote) = self.remote {
            remote::write(&mut file, remote);
        }
        let board = self.game.board().to_string().replace('\n', "\n# ");
        format!("{file}\n\n# {board}\n# Result: {}\n", self.result())
    }
}

fn write_pairing(file: &mut FileText, record: &Record) {
    if let Some(date) = record.date {
        file.add("date", date);
    }
    let rules = record.game.rules();
    file.add("columns", rules.columns());
    file.add("rows", rules.rows());
    file.add("connect", rules.connect());
    for player in Player::BOTH {
        file.add(side_name(player), record.name(player));
    }
    if let Some(bot) = &record.bot {
        file.add("bot", &bot.kind);
        file.add("bot-side", side_name(bot.side));
        file.add("seed", bot.seed);
    }
}

fn write_play(file: &mut FileText, record: &Record) {
    let game = &record.game;
    file.add("moves", move_string(game));
    if record.setup_within_moves() > 0 {
        file.add("setup", record.setup_within_moves());
    }
    if game.undone_moves().len() > 0 {
        file.add("undone", column_list(game.rules(), game.undone_moves()));
    }
    if let Some(fault) = record.forfeit {
        file.add("forfeit", fault.as_str());
    }
    if let Some(ending) = record.ending {
        // In this order, a file cut off at the `end` of `ending` is refused for its stray `loser`.
        file.add("loser", side_name(ending.loser()));
        file.add("ending", ending.as_str());
    }
}

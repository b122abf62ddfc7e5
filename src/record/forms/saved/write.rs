//! From a game to its saved file.

use std::fmt::Display;

use super::syntax::{END, HEADING, side_name};
use crate::record::forms::moves::{column_list, move_string};
use crate::record::game_record::Record;
use crate::rules::Player;

impl Record {
    /// The saved file.
    pub fn to_text(&self) -> String {
        let mut file = FileText(format!("{HEADING} 1\n"));
        file.add_set_up(self);
        file.add_play(self);
        let board = self.game.board().to_string().replace('\n', "\n# ");
        let result = self.result();
        format!("{}{END}\n\n# {board}\n# Result: {result}\n", file.0)
    }
}

struct FileText(String);

impl FileText {
    fn add(&mut self, key: &str, value: impl Display) {
        self.0 += &format!("{key}: {value}\n");
    }

    fn add_set_up(&mut self, record: &Record) {
        if let Some(date) = record.date {
            self.add("date", date);
        }
        let rules = record.game.rules();
        self.add("columns", rules.columns());
        self.add("rows", rules.rows());
        self.add("connect", rules.connect());
        for player in Player::BOTH {
            self.add(side_name(player), record.name(player));
        }
        if let Some(bot) = &record.bot {
            self.add("bot", &bot.kind);
            self.add("bot-side", side_name(bot.side));
            self.add("seed", bot.seed);
        }
    }

    fn add_play(&mut self, record: &Record) {
        let game = &record.game;
        self.add("moves", move_string(game));
        if game.undone_moves().len() > 0 {
            self.add("undone", column_list(game.rules(), game.undone_moves()));
        }
        if let Some(fault) = record.forfeit {
            self.add("forfeit", fault.as_str());
        }
    }
}

//! How the game in hand stands, in the pieces that go around its board.

use std::time::Instant;

use connect4::record::Record;
use connect4::rules::{Player, Status};

use super::scoreboard::Scoreboard;
use crate::repl::{Repl, series};
use crate::ui::draw::{Button, Disc, Line, Look, Style};
use crate::ui::sentences;

/// The mover or the winner stands out.
pub fn scoreboard(repl: &Repl, look: Look) -> Scoreboard<'_> {
    let record = repl.record();
    let active = match record.status() {
        Status::InProgress => Some(record.game.turn()),
        Status::Won(winner) => Some(winner),
        Status::Draw => None,
    };
    Scoreboard {
        active,
        figures: repl
            .puzzling()
            .is_none()
            .then(|| Player::BOTH.map(|player| record.wins(player))),
        details: record
            .clock
            .map(|_| Player::BOTH.map(|player| clock(repl, player))),
        ..Scoreboard::of(record, look)
    }
}

/// When the running clock will show something else.
pub fn next_clock_change(repl: &Repl) -> Option<Instant> {
    let now = Instant::now();
    Some(now + sentences::until_face_changes(repl.time_left(repl.running_clock()?, now)?))
}

/// The result, in the winner's colour.
pub fn banner(record: &Record, look: Look) -> Option<(String, Style)> {
    let ending = sentences::ending(record)?;
    let Status::Won(winner) = record.status() else {
        return Some((ending, Style::BOLD.reversed()));
    };
    let style = Style::banner(Disc::pair(record)[winner.index()]);
    let stars = look.glyph("★ ★ ★", "* * *");
    Some((
        sentences::series_won(record).map_or(ending, |won| format!("{stars}  {won}  {stars}")),
        style,
    ))
}

pub fn buttons(repl: &Repl) -> Vec<Button> {
    let is_first_screen = repl.game().moves().is_empty()
        && repl.peer().is_none()
        && series::games_scored(repl.record()) == 0;
    let button = |word| match word {
        // It leads to everything else, so a narrow row keeps it.
        "menu" if is_first_screen => Button::word(word, "names, bots, saved games").kept(),
        "menu" => Button::word(word, "").kept(),
        _ => Button::word(word, ""),
    };
    repl.offers().into_iter().map(button).collect()
}

fn clock(repl: &Repl, player: Player) -> Line {
    let left = repl.time_left(player, Instant::now()).unwrap_or_default();
    let style = if left < sentences::NEAR_THE_END {
        Style::WARNING
    } else if repl.running_clock() == Some(player) {
        Style::BOLD
    } else {
        Style::PLAIN
    };
    Line::styled(sentences::clock_face(left), style)
}

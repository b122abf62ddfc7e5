//! The bot protocol: a line of JSON out, a column back, and the time allowed in between.

use std::num::{IntErrorKind, NonZeroUsize};
use std::time::Duration;

use serde::Serialize;

use crate::arena::error::Forfeit;
use crate::record::{Fault, rows_of_cells};
use crate::rules::{Game, Numbering, numbers};

const ONLY_THE_COLUMN: &str = "Print one line for each move, holding only the column; \
    write logs to standard error.";
const FROM_LEGAL: &str = "Answer with a column from `legal`; columns count from 1.";

#[derive(Serialize)]
struct MoveRequest {
    columns: usize,
    rows: usize,
    connect: usize,
    you: usize,
    board: Vec<Vec<u8>>,
    moves: Vec<usize>,
    legal: Vec<usize>,
    time_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    overage_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<NonZeroUsize>,
}

/// The line that asks for a move. The first `opening` moves were made before the bots took over.
pub fn request(game: &Game, opening: usize, budget: &TimeBudget) -> String {
    let milliseconds = |time: Duration| u64::try_from(time.as_millis()).unwrap_or(u64::MAX);
    let rules = game.rules();
    let request = MoveRequest {
        columns: rules.columns(),
        rows: rules.rows(),
        connect: rules.connect(),
        you: game.turn().index() + 1,
        board: rows_of_cells(game.board()),
        moves: numbers(game.moves()),
        legal: numbers(&Vec::from_iter(game.valid_moves())),
        time_ms: milliseconds(budget.per_move),
        overage_ms: budget.overage_left().map(milliseconds),
        opening: NonZeroUsize::new(opening),
    };
    serde_json::to_string(&request).expect("numbers always serialize") + "\n"
}

/// The open column that a reply names.
pub fn column_in(output: &[u8], game: &Game) -> Result<usize, Box<Forfeit>> {
    let text = String::from_utf8_lossy(output);
    let (line, extra) = text.split_once('\n').unwrap_or((&text, ""));
    let line = line.trim_start_matches('\u{feff}').trim();
    let number = line.parse::<isize>();
    if let Err(error) = &number
        && let IntErrorKind::Empty | IntErrorKind::InvalidDigit = error.kind()
    {
        return Err(bad_reply("its reply is not a column number"));
    }
    if !extra.is_empty() {
        return Err(bad_reply("it answered with more than one line"));
    }
    let number = number.ok().and_then(|number| usize::try_from(number).ok());
    let column = number.and_then(|number| Numbering::FromOne.column(number));
    let detail = match column.filter(|&column| column < game.rules().columns()) {
        Some(column) if game.board().next_available_row(column).is_some() => return Ok(column),
        Some(_) => format!("column {line:.24} is full"),
        None => format!("there is no column {line:.24}"),
    };
    Err(Forfeit::new(Fault::IllegalMove, detail, FROM_LEGAL))
}

pub fn bad_reply(detail: &str) -> Box<Forfeit> {
    Forfeit::new(Fault::BadReply, detail, ONLY_THE_COLUMN)
}

/// A time for each move, and a reserve for each game on which slower moves draw.
pub struct TimeBudget {
    per_move: Duration,
    overage: Duration,
    overage_left: Duration,
}

impl TimeBudget {
    pub fn new(per_move: Duration, overage: Duration) -> TimeBudget {
        TimeBudget {
            per_move,
            overage,
            overage_left: overage,
        }
    }

    pub fn begin_game(&mut self) {
        self.overage_left = self.overage;
    }

    /// `None` if the games have none.
    pub fn overage_left(&self) -> Option<Duration> {
        (!self.overage.is_zero()).then_some(self.overage_left)
    }

    /// The most that the next move may take.
    pub fn limit(&self) -> Duration {
        self.per_move.saturating_add(self.overage_left)
    }

    pub fn charge(&mut self, move_time: Duration) {
        let excess = move_time.saturating_sub(self.per_move);
        self.overage_left = self.overage_left.saturating_sub(excess);
    }
}

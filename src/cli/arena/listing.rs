//! Prints games in the order of the schedule, whatever order they end in: as positions, or as one
//! JSON object that is written piece by piece and ends with the standings.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;

use connect4::arena::{Played, Standing, Standings, Tournament};
use connect4::rules::Numbering;
use serde::Serialize;
use serde_json::{Value, json};

use crate::evening::Snapshot;
use crate::store::files::locked;
use crate::ui::plain;
use crate::ui::sentences::Voice;

/// How far the printed games may run ahead of one that is still being played.
const MOST_GAMES_AHEAD: u64 = 20_000;

/// The games come before the standings, so that none has to be kept until the end.
const JSON_START: &str = "{\"games\":[";

/// How each game is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    Json,
    Positions(Numbering, Voice),
}

pub struct GamePrinter {
    listing: Listing,
    queue: Mutex<Queue>,
}

struct Queue {
    out: io::BufWriter<io::Stdout>,
    printed: u64,
    waiting: BTreeMap<u64, Vec<u8>>,
}

impl GamePrinter {
    pub fn new(listing: Listing) -> GamePrinter {
        let queue = Queue {
            out: io::BufWriter::new(io::stdout()),
            printed: 0,
            waiting: BTreeMap::new(),
        };
        GamePrinter {
            listing,
            queue: Mutex::new(queue),
        }
    }

    pub fn print(&self, tournament: &Tournament, played: &Played) -> io::Result<()> {
        let text = self.text(tournament, played)?;
        let mut queue = locked(&self.queue);
        while played.index > queue.printed + MOST_GAMES_AHEAD
            && !tournament.settings().control.is_cancelled()
        {
            drop(queue);
            std::thread::sleep(Duration::from_millis(1));
            queue = locked(&self.queue);
        }
        queue.waiting.insert(played.index, text);
        while let Some(text) = queue.next_in_order() {
            queue.print(self.listing, &text)?;
        }
        match self.listing {
            Listing::Json => Ok(()),
            Listing::Positions(..) => queue.out.flush(),
        }
    }

    /// Prints the games that were waiting behind one that never ended, and ends the JSON list.
    pub fn close(&self) -> io::Result<()> {
        let mut queue = locked(&self.queue);
        for text in std::mem::take(&mut queue.waiting).into_values() {
            queue.print(self.listing, &text)?;
        }
        if self.listing == Listing::Json {
            let opening = if queue.printed == 0 { JSON_START } else { "" };
            write!(queue.out, "{opening}\n]")?;
        }
        queue.out.flush()
    }

    fn text(&self, tournament: &Tournament, played: &Played) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        match self.listing {
            Listing::Json => serde_json::to_writer(&mut text, &game_json(tournament, played))?,
            Listing::Positions(numbering, voice) => {
                let (number, total) = (played.index + 1, tournament.total_games());
                writeln!(text, "Game {number} of {total}")?;
                let snapshot = Snapshot::alone(tournament.record(played));
                plain::write_replay(&mut text, &snapshot, numbering, voice)?;
                writeln!(text)?;
            }
        }
        Ok(text)
    }
}

impl Queue {
    fn next_in_order(&mut self) -> Option<Vec<u8>> {
        self.waiting.remove(&self.printed)
    }

    fn print(&mut self, listing: Listing, text: &[u8]) -> io::Result<()> {
        if listing == Listing::Json {
            let before = if self.printed == 0 { JSON_START } else { "," };
            writeln!(self.out, "{before}")?;
        }
        self.printed += 1;
        self.out.write_all(text)
    }
}

/// A type rather than `json!`, as there may be millions.
#[derive(Serialize)]
struct GameJson<'a> {
    game: u64,
    first: &'a str,
    second: &'a str,
    moves: Vec<usize>,
    result: &'static str,
    forfeit: Option<&'static str>,
    columns: usize,
    rows: usize,
    connect: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<NonZeroUsize>,
}

fn game_json<'a>(tournament: &'a Tournament, played: &Played) -> GameJson<'a> {
    let name = |contender: usize| tournament.contenders()[contender].name().as_str();
    let number = |&column: &usize| Numbering::FromOne.number(column);
    let rules = played.game.rules();
    let fault = played.forfeit.as_ref().map(|forfeit| forfeit.fault);
    GameJson {
        game: played.index + 1,
        first: name(played.contenders[0]),
        second: name(played.contenders[1]),
        moves: played.game.moves().iter().map(number).collect(),
        result: played.status().as_str(),
        forfeit: fault.map(|fault| fault.as_str()),
        columns: rules.columns(),
        rows: rules.rows(),
        connect: rules.connect(),
        setup: NonZeroUsize::new(played.setup),
    }
}

/// The members that follow `games`, and the closing brace.
pub fn write_json_ending(
    out: &mut impl Write,
    tournament: &Tournament,
    standings: &Standings,
) -> io::Result<()> {
    let distinct = standings.distinct_games();
    let name = |contender: usize| tournament.contenders()[contender].name().as_str();
    let ending = json!({
        "standings": Vec::from_iter(standings.table().iter().map(standing_json)),
        "seed": tournament.settings().seed,
        "complete": standings.games() == tournament.total_games(),
        "distinct_games": distinct.count,
        "distinct_exact": distinct.is_exact,
        "stronger": standings.stronger().map(name),
    });
    writeln!(out, ",{}", ending.to_string().trim_start_matches('{'))
}

fn standing_json(standing: &Standing) -> Value {
    let milliseconds = |time: Duration| time.as_nanos() as f64 / 1e6;
    json!({
        "name": standing.name.as_str(),
        "wins": standing.tally.wins,
        "draws": standing.tally.draws,
        "losses": standing.tally.losses,
        "forfeits": standing.forfeits,
        "points": standing.tally.points(),
        "mean_ms": milliseconds(standing.mean_time),
        "worst_ms": milliseconds(standing.worst_time),
        "rating": standing.rating.elo.round(),
        "rating_margin": standing.rating.margin.round(),
    })
}

//! A board, a replay, a review and the farewell, as text.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};

use connect4::coach::{MoveReview, Review};
use connect4::record::{Ending, Name, Record, move_string};
use connect4::rules::{Board, Game, Numbering, Player};

use crate::evening::Snapshot;
use crate::session::Session;
use crate::ui::sentences::{self, Voice};

/// In bytes.
const LONG_SENTENCE: usize = 50;

/// Also for an `Option`, where there may be nothing to say.
pub fn write_lines(
    out: &mut impl Write,
    lines: impl IntoIterator<Item = impl Display>,
) -> io::Result<()> {
    lines
        .into_iter()
        .try_for_each(|line| writeln!(out, "{line}"))
}

/// The rows from the top, then the column numbers.
pub fn write_board(out: &mut impl Write, board: &Board, numbering: Numbering) -> io::Result<()> {
    let columns = board.rules().columns();
    let width = numbering.number(columns - 1).to_string().len();
    let label = |column| format!("{:width$}", numbering.number(column));
    let labels: Vec<_> = (0..columns).map(label).collect();
    writeln!(out, "{board:width$}\n{}", labels.join(" "))
}

/// The running score, and how the series stands.
pub fn write_score(out: &mut impl Write, snapshot: &Snapshot) -> io::Result<()> {
    if snapshot.party.is_none() || snapshot.games_scored() > 0 {
        writeln!(out, "{}", sentences::score(snapshot))?;
    }
    write_lines(out, sentences::party_table(snapshot))?;
    let state = sentences::series_state(snapshot);
    write_lines(out, (!state.is_empty()).then(|| state.join(" ")))
}

/// What the full screen leaves in the scrollback.
pub fn write_summary(out: &mut impl Write, session: &Session) -> io::Result<()> {
    let repl = session.repl();
    write_board(out, repl.game().board(), repl.numbering())?;
    let snapshot = repl.snapshot();
    write_lines(out, sentences::ending(snapshot))?;
    let has_more_to_say = snapshot.games_scored() > u32::from(repl.is_over())
        || !sentences::series_state(snapshot).is_empty();
    if has_more_to_say {
        write_score(out, snapshot)?;
    }
    write_lines(out, sentences::saving_warning(session))?;
    if !repl.game().moves().is_empty() {
        write_moves(out, repl.game(), repl.numbering(), Voice::Written)?;
    }
    write_farewell(out, session)
}

/// The labelled lines that end a game, and from which it is read back.
pub fn write_closing(
    out: &mut impl Write,
    record: &Record,
    numbering: Numbering,
    voice: Voice,
) -> io::Result<()> {
    let order = |player: Player| ["First", "Second"][player.index()];
    for player in Player::BOTH {
        if *record.name(player) != Name::of(player) {
            writeln!(out, "{} player: {}", order(player), record.name(player))?;
        }
    }
    if record.setup > 0 {
        writeln!(out, "Set up: {}", record.setup)?;
    }
    if let Some(fault) = record.forfeit {
        writeln!(out, "Forfeit: {}", fault.as_str().replace('-', " "))?;
    }
    if let Some(ending) = record.ending {
        let label = match ending {
            Ending::Resigned(_) => "Resigned",
            Ending::OutOfTime(_) => "Out of time",
            Ending::Abandoned(_) => "Abandoned",
        };
        writeln!(
            out,
            "{label}: {} player",
            order(ending.loser()).to_lowercase()
        )?;
    }
    writeln!(
        out,
        "Rules: {}",
        sentences::rules(record.game.rules(), voice)
    )?;
    write_moves(out, &record.game, numbering, voice)
}

/// Written moves count from 1, as `export` does. Spoken ones are the columns that were heard.
fn write_moves(
    out: &mut impl Write,
    game: &Game,
    numbering: Numbering,
    voice: Voice,
) -> io::Result<()> {
    let (mut moves, mut first) = (move_string(game), 1);
    if voice == Voice::Spoken && !game.moves().is_empty() {
        let numbers = game
            .moves()
            .iter()
            .map(|&it| numbering.number(it).to_string());
        (moves, first) = (Vec::from_iter(numbers).join(", "), numbering.number(0));
    }
    match numbering {
        Numbering::FromOne => writeln!(out, "Moves: {moves}"),
        Numbering::FromZero => writeln!(out, "Moves: {moves} (counted from {first})"),
    }
}

/// What a forfeiting bot did wrong, and the way back.
pub fn write_farewell(out: &mut impl Write, session: &Session) -> io::Result<()> {
    let repl = session.repl();
    if let Some(forfeit) = repl.forfeit() {
        writeln!(out, "The bot forfeited by {forfeit}.")?;
        writeln!(out, "{}", sentences::forfeit_details(forfeit))?;
    }
    write_lines(out, sentences::lost_games(session))?;
    write_lines(out, sentences::way_back(session))
}

/// The board after each move.
pub fn write_replay(
    out: &mut impl Write,
    snapshot: &Snapshot,
    numbering: Numbering,
    voice: Voice,
) -> io::Result<()> {
    let [first, second] = Player::BOTH.map(|player| sentences::player(snapshot, player, voice));
    writeln!(
        out,
        "{first} against {second}, {}.",
        sentences::rules(snapshot.game.rules(), voice)
    )?;
    for (index, board) in snapshot
        .game
        .states()
        .enumerate()
        .skip(snapshot.setup.saturating_sub(1))
    {
        if index < snapshot.setup {
            writeln!(out, "The position as it was set up:")?;
        } else {
            writeln!(
                out,
                "Move {}: {}",
                index + 1,
                sentences::move_made(snapshot, index, numbering, voice)
            )?;
        }
        if voice == Voice::Written {
            write_board(out, &board, numbering)?;
        }
    }
    let ending = sentences::ending(snapshot).unwrap_or("The game is unfinished.".into());
    writeln!(out, "{}", voice.adapt(&ending))?;
    write_closing(out, snapshot, numbering, voice)
}

pub fn write_review(
    out: &mut impl Write,
    snapshot: &Snapshot,
    review: &Review,
    numbering: Numbering,
    voice: Voice,
) -> io::Result<()> {
    if review.moves().is_empty() {
        return writeln!(out, "{}", sentences::NOTHING_TO_REVIEW);
    }
    // A long sentence is said once.
    let mut said = HashSet::new();
    let mut verdict = |index: usize| {
        let verdict = sentences::verdict(&review.moves()[index], snapshot, numbering);
        let parts = verdict.split_inclusive(". ").map(str::trim).enumerate();
        let is_new = |&(index, part): &(usize, &str)| {
            said.insert(part.to_owned()) || index == 0 || part.len() < LONG_SENTENCE
        };
        parts
            .filter(is_new)
            .map(|(_, part)| part)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let heading = |index: usize| {
        format!(
            "Move {}, {}",
            review.setup() + index + 1,
            snapshot.name(review.moves()[index].player)
        )
    };
    let moments = review.moments();
    for &index in &moments {
        writeln!(out, "{}: {}", heading(index), verdict(index))?;
    }
    for player in Player::BOTH {
        match sentences::praise(snapshot, review, player) {
            Some((praise, Some(index))) => writeln!(out, "{praise} {}", verdict(index))?,
            Some((praise, None)) => writeln!(out, "{praise}")?,
            None => {}
        }
    }
    for player in Player::BOTH {
        let [blunders, mistakes] = sentences::slips(review, player);
        writeln!(
            out,
            "{} made {blunders} and {mistakes}.",
            sentences::player(snapshot, player, voice)
        )?;
    }
    write_lines(out, sentences::lesson_that_fits(review))?;
    let point = sentences::turning_point(snapshot, review, numbering, voice);
    writeln!(out, "{point}")?;
    if snapshot.forfeit.is_some() || snapshot.ending.is_some() {
        writeln!(out, "{}.", voice.adapt(&snapshot.result()))?;
    }
    if voice == Voice::Written {
        let leader = |judged: &MoveReview| judged.leader().map_or('=', Player::mark);
        let chart: String = review.moves().iter().map(leader).collect();
        writeln!(
            out,
            "Who was winning after each move (= is neither): {chart}"
        )?;
    }
    for (index, judged) in review.moves().iter().enumerate() {
        let verdict = if moments.contains(&index) {
            let what = if judged.is_blunder() {
                "blunder"
            } else {
                "slip"
            };
            format!(
                "Column {} is the {what} above.",
                numbering.number(judged.column)
            )
        } else {
            verdict(index)
        };
        writeln!(out, "{}: {verdict}", heading(index))?;
    }
    Ok(())
}

//! A board, a replay, a review and the farewell, as text.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};

use connect4::coach::{MoveReview, Review};
use connect4::rules::{Board, Numbering, Player};

use crate::evening::Snapshot;
use crate::session::Session;
use crate::ui::sentences::{self, Voice};
use connect4::record::move_string;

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
    write_farewell(out, session, Voice::Written)
}

/// The moves, what a forfeiting bot did wrong, and the way back.
pub fn write_farewell(out: &mut impl Write, session: &Session, voice: Voice) -> io::Result<()> {
    let repl = session.repl();
    match (voice, repl.numbering()) {
        _ if repl.game().moves().is_empty() => {}
        (Voice::Spoken, numbering) => {
            let columns = sentences::columns(repl.game().moves(), "and", numbering);
            writeln!(out, "The columns played were {columns}.")?;
        }
        (_, Numbering::FromOne) => writeln!(out, "Moves: {}", move_string(repl.game()))?,
        (_, Numbering::FromZero) => {
            writeln!(out, "Moves: {} (counted from 1)", move_string(repl.game()))?
        }
    }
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
    writeln!(out, "{}", voice.adapt(&ending))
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

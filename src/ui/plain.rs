//! The game as lines of text, with no escape codes, for scripts and screen readers.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use connect4::coach::{Analysis, Review};
use connect4::record::{Record, move_string};
use connect4::rules::{Board, Game, Numbering, Player};

use super::lines::read_line;
use super::progress::{bar, with_progress};
use crate::repl::{Answer, Command, HELP, Reply, Sitting, Task, Thinker, phrases};

/// Plays until `quit` or the end of input.
pub fn play(sitting: &mut Sitting, thinker: &Thinker, greeting: Option<&str>) -> io::Result<()> {
    let mut face = Plain {
        out: io::BufWriter::new(io::stdout()),
        sitting,
        thinker,
        has_warned: false,
    };
    face.welcome(greeting)?;
    face.converse()?;
    write_farewell(&mut face.out, face.sitting)?;
    face.out.flush()
}

struct Plain<'a> {
    out: io::BufWriter<io::Stdout>,
    sitting: &'a mut Sitting,
    thinker: &'a Thinker,
    has_warned: bool,
}

impl Plain<'_> {
    fn welcome(&mut self, greeting: Option<&str>) -> io::Result<()> {
        let game = self.sitting.game();
        let range = phrases::column_range(game, self.sitting.numbering());
        writeln!(
            self.out,
            "Connect {}. Type a column from {range}, or undo, redo, new, help or quit.",
            game.rules().connect()
        )?;
        if let Some(greeting) = greeting {
            writeln!(self.out, "{greeting}")?;
        }
        self.position()
    }

    fn converse(&mut self) -> io::Result<()> {
        let mut input = io::stdin().lock();
        let is_typed = input.is_terminal();
        loop {
            while let Some(task) = self.sitting.task() {
                self.out.flush()?;
                let Some(answer) = self.thinker.think(self.thinker.interrupt(), &task, |_| {})
                else {
                    return Ok(());
                };
                let reply = self.sitting.receive(answer);
                self.tell(reply)?;
            }
            if !self.sitting.is_over() {
                let mover = phrases::player(self.sitting.record(), self.sitting.game().turn());
                write!(
                    self.out,
                    "{mover} to move{}",
                    if is_typed { ": " } else { ".\n" }
                )?;
            } else if is_typed {
                write!(self.out, "> ")?;
            }
            self.out.flush()?;
            let Some(line) = read_line(&mut input)? else {
                return if is_typed { writeln!(self.out) } else { Ok(()) };
            };
            match self
                .sitting
                .apply(Command::parse(&line, self.sitting.numbering()))
            {
                Reply::Quit => return Ok(()),
                reply => self.tell(reply)?,
            }
        }
    }

    fn tell(&mut self, reply: Reply) -> io::Result<()> {
        let is_about_columns =
            matches!(reply, Reply::Analysed | Reply::Said(_) if self.sitting.analysis().is_some());
        match reply {
            Reply::Moved(text) | Reply::Changed(text) => {
                writeln!(self.out, "{text}")?;
                self.position()?;
            }
            Reply::Said(text) | Reply::Hint { text, .. } => writeln!(self.out, "{text}")?,
            Reply::Help => {
                let range = phrases::column_range(self.sitting.game(), self.sitting.numbering());
                writeln!(self.out, "{range:10} drop a disc in that column")?;
                HELP.iter()
                    .try_for_each(|(word, meaning)| writeln!(self.out, "{word:10} {meaning}"))?;
            }
            Reply::Review => match review_with_progress(self.thinker, self.sitting.game()) {
                Some(Answer::Review(review)) => {
                    write_review(
                        &mut self.out,
                        self.sitting.record(),
                        &review,
                        self.sitting.numbering(),
                    )?;
                }
                Some(failure) => {
                    let reply = self.sitting.receive(failure);
                    self.tell(reply)?;
                }
                None => {}
            },
            Reply::Analysed | Reply::Waiting | Reply::Quit => {}
        }
        if let Some(analysis) = self.sitting.analysis().filter(|_| is_about_columns) {
            writeln!(
                self.out,
                "{}",
                column_values(analysis, self.sitting.numbering()).join("\n")
            )?;
        }
        let trouble = self.sitting.autosave().trouble();
        if let Some(warning) = trouble.filter(|_| !self.has_warned) {
            writeln!(self.out, "{warning}")?;
        }
        self.has_warned = trouble.is_some();
        Ok(())
    }

    fn position(&mut self) -> io::Result<()> {
        let sitting = &*self.sitting;
        write_board(&mut self.out, sitting.game().board(), sitting.numbering())?;
        let Some(ending) = phrases::ending(sitting.record()) else {
            return Ok(());
        };
        writeln!(self.out, "{ending}")?;
        let cells: Vec<_> = (sitting.game().winning_cells().iter())
            .map(|cell| {
                format!(
                    "column {} row {}",
                    sitting.numbering().number(cell.column),
                    cell.row + 1
                )
            })
            .collect();
        if !cells.is_empty() {
            writeln!(self.out, "The line: {}.", cells.join(", "))?;
        }
        write_score(&mut self.out, sitting)?;
        writeln!(self.out, "{}", phrases::REMATCH_OFFER)
    }
}

pub fn review_with_progress(thinker: &Thinker, game: &Game) -> Option<Answer> {
    let done = AtomicU64::new(0);
    let status = || {
        bar(
            done.load(Relaxed),
            game.moves().len() as u64,
            "moves reviewed",
        )
    };
    let task = Task::Review(game.clone());
    with_progress(status, || {
        thinker.think(thinker.interrupt(), &task, |moves| {
            done.store(moves as u64, Relaxed)
        })
    })
}

/// `Column 4: win in 21`, for each column.
pub fn column_values(analysis: &Analysis, numbering: Numbering) -> Vec<String> {
    let line = |(column, value): (usize, &Option<connect4::coach::Value>)| {
        let value = value.map_or("full".into(), |value| value.to_string());
        format!("Column {}: {value}", numbering.number(column))
    };
    analysis.values().iter().enumerate().map(line).collect()
}

/// The rows from the top, then the column numbers.
pub fn write_board(out: &mut impl Write, board: &Board, numbering: Numbering) -> io::Result<()> {
    let numbers: Vec<_> = (0..board.rules().columns())
        .map(|column| numbering.number(column).to_string())
        .collect();
    let width = numbers.last().map_or(1, String::len);
    let numbers: Vec<_> = numbers
        .iter()
        .map(|number| format!("{number:>width$}"))
        .collect();
    writeln!(out, "{board:width$}\n{}", numbers.join(" "))
}

pub fn write_score(out: &mut impl Write, sitting: &Sitting) -> io::Result<()> {
    let [first, second] =
        Player::BOTH.map(|p| format!("{} has {}", sitting.record().name(p), sitting.wins(p)));
    writeln!(out, "Score: {first}, {second}.")
}

/// The moves, what a forfeiting bot did wrong, and the way back to an unfinished game.
pub fn write_farewell(out: &mut impl Write, sitting: &Sitting) -> io::Result<()> {
    if !sitting.game().moves().is_empty() {
        let note = if sitting.numbering() == Numbering::FromOne {
            ""
        } else {
            " (counted from 1)"
        };
        writeln!(out, "Moves: {}{note}", move_string(sitting.game()))?;
    }
    if let Some(forfeit) = sitting.forfeit() {
        writeln!(
            out,
            "The bot forfeited by {forfeit}.\n{}",
            phrases::forfeit_details(forfeit).join("\n")
        )?;
    }
    if let Some(command) = sitting.way_back() {
        writeln!(out, "Saved. To play on: {command}")?;
    } else if sitting.autosave().trouble().is_some() && !sitting.is_over() {
        writeln!(
            out,
            "Not saved. To play on: {}",
            phrases::resume_from_moves(sitting.game())
        )?;
    }
    Ok(())
}

/// The board after each move.
pub fn write_replay(out: &mut impl Write, record: &Record, numbering: Numbering) -> io::Result<()> {
    let [first, second] = Player::BOTH.map(|player| phrases::player(record, player));
    writeln!(out, "{first} against {second}, {}.", record.game.rules())?;
    let mut game = Game::new(record.game.rules());
    for &column in record.game.moves() {
        game.make_move(column).map_err(io::Error::other)?;
        writeln!(
            out,
            "Move {}: {}",
            game.moves().len(),
            phrases::last_move(record, &game, numbering)
        )?;
        write_board(out, game.board(), numbering)?;
    }
    writeln!(
        out,
        "{}",
        phrases::ending(record).unwrap_or("The game is unfinished.".into())
    )
}

pub fn write_review(
    out: &mut impl Write,
    record: &Record,
    review: &Review,
    numbering: Numbering,
) -> io::Result<()> {
    writeln!(out, "{}", phrases::turning_point(record, review, numbering))?;
    if record.forfeit.is_some() {
        writeln!(out, "{}.", record.result())?;
    }
    for player in Player::BOTH {
        let mistakes = phrases::count(review.mistakes(player) as u64, "mistake");
        writeln!(out, "{} made {mistakes}.", phrases::player(record, player))?;
    }
    let chart: String = review
        .moves()
        .iter()
        .map(|judged| judged.leader().map_or('=', Player::mark))
        .collect();
    writeln!(
        out,
        "Who was winning after each move (= is neither): {chart}"
    )?;
    for (number, judged) in (1..).zip(review.moves()) {
        let (name, column) = (record.name(judged.player), numbering.number(judged.column));
        writeln!(
            out,
            "Move {number}, {name} in column {column}: {}.",
            phrases::verdict(judged, numbering)
        )?;
    }
    Ok(())
}

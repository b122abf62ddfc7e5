//! Tells each reply as lines, and asks for the next command.

use std::io::{self, Write};

use super::print::{write_board, write_review};
use crate::repl::{Repl, Reply, Report, TOPICS};
use crate::ui::driver::Driver;
use crate::ui::progress::{ProgressLine, review_bar};
use crate::ui::sentences;

pub struct Narrator<W> {
    out: W,
    /// At a terminal the prompt leaves its line open for the answer.
    is_typed: bool,
    /// Whether the last thing written is a prompt that nobody has answered.
    is_asking: bool,
    progress: Option<ProgressLine>,
}

impl<W: Write> Narrator<W> {
    pub fn new(out: W, is_typed: bool) -> Narrator<W> {
        Narrator {
            out,
            is_typed,
            is_asking: false,
            progress: None,
        }
    }

    pub fn welcome(&mut self, repl: &Repl, greeting: Option<&str>) -> io::Result<()> {
        let connect = repl.game().rules().connect();
        let range = sentences::column_range(repl.game(), repl.numbering());
        writeln!(
            self.out,
            "Connect {connect}. Type a column from {range}, or undo, redo, new, help or quit."
        )?;
        if let Some(greeting) = greeting {
            writeln!(self.out, "{greeting}")?;
        }
        self.position(repl)
    }

    pub fn prompt(&mut self, repl: &Repl) -> io::Result<()> {
        if self.is_asking {
            return Ok(());
        }
        self.is_asking = true;
        let mover = sentences::player(repl.record(), repl.game().turn());
        match (repl.is_over(), self.is_typed) {
            (false, true) => write!(self.out, "{mover} to move: "),
            (false, false) => writeln!(self.out, "{mover} to move."),
            (true, true) => write!(self.out, "> "),
            (true, false) => Ok(()),
        }
    }

    pub fn heard_line(&mut self) {
        self.is_asking = false;
    }

    pub fn tell(&mut self, reply: &Reply, driver: &Driver) -> io::Result<()> {
        let repl = driver.repl();
        self.close_prompt()?;
        if !matches!(reply, Reply::ReviewProgress(_)) {
            self.progress = None;
        }
        if let Some(sentence) = sentences::reply(reply, repl) {
            writeln!(self.out, "{sentence}")?;
        }
        match reply {
            Reply::Moved { .. }
            | Reply::TookBack { .. }
            | Reply::Forfeited { .. }
            | Reply::NewGame
            | Reply::Rematch => self.position(repl)?,
            Reply::Analysed => self.analysis(repl)?,
            Reply::ReviewStarted => self.progress = Some(ProgressLine::start()),
            Reply::ReviewProgress(done) => {
                if let Some(progress) = &mut self.progress {
                    progress.show(&review_bar(*done, repl.game().moves().len()));
                }
            }
            Reply::Reviewed(review) => {
                write_review(&mut self.out, repl.record(), review, repl.numbering())?
            }
            Reply::Report(Report::SavingFailed) => {
                writeln!(
                    self.out,
                    "{}",
                    driver.autosave().trouble().unwrap_or_default()
                )?;
            }
            Reply::Help => self.help(repl)?,
            _ => {}
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Hands the output back, at the start of a line.
    pub fn finish(mut self) -> io::Result<W> {
        self.close_prompt()?;
        Ok(self.out)
    }

    fn close_prompt(&mut self) -> io::Result<()> {
        if self.is_asking && self.is_typed {
            writeln!(self.out)?;
        }
        self.is_asking = false;
        Ok(())
    }

    fn position(&mut self, repl: &Repl) -> io::Result<()> {
        write_board(&mut self.out, repl.game().board(), repl.numbering())?;
        let Some(ending) = sentences::ending(repl.record()) else {
            return Ok(());
        };
        writeln!(self.out, "{ending}")?;
        let mut cells = Vec::new();
        for cell in repl.game().winning_cells() {
            cells.push(format!(
                "column {} row {}",
                repl.numbering().number(cell.column),
                cell.row + 1
            ));
        }
        if !cells.is_empty() {
            writeln!(self.out, "The line: {}.", cells.join(", "))?;
        }
        writeln!(self.out, "{}", sentences::score(repl))?;
        writeln!(self.out, "{}", sentences::REMATCH_OFFER)
    }

    fn analysis(&mut self, repl: &Repl) -> io::Result<()> {
        let Some(analysis) = repl.coaching().labels() else {
            return Ok(());
        };
        writeln!(
            self.out,
            "{}",
            sentences::column_values(analysis, repl.numbering()).join("\n")
        )
    }

    fn help(&mut self, repl: &Repl) -> io::Result<()> {
        let range = sentences::column_range(repl.game(), repl.numbering());
        writeln!(self.out, "{range:10} drop a disc in that column")?;
        for keyword in TOPICS.iter().flat_map(|topic| topic.listed()) {
            writeln!(self.out, "{:10} {}", keyword.usage, keyword.meaning)?;
        }
        Ok(())
    }
}

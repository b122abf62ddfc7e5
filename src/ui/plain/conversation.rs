//! The plain face's loop: lines in, replies out.

use std::io::{self, IsTerminal, Write};

use super::grid_entry::{Entered, GridEntry};
use super::narrator::Narrator;
use super::print::write_farewell;
use crate::repl::{self, Command, Event, Repl, Reply};
use crate::ui::driver::Driver;
use crate::ui::input::{Arrival, Inbox, LineBuffer, Reading};
use crate::ui::sentences::Voice;

/// Plays until `quit`, a signal or the end of input.
pub fn play(
    driver: &mut Driver,
    inbox: &mut Inbox,
    greeting: Option<&str>,
    voice: Voice,
) -> io::Result<()> {
    let mut narrator = Narrator::new(
        io::BufWriter::new(io::stdout()),
        voice,
        io::stdin().is_terminal(),
    );
    narrator.welcome(driver.repl(), greeting)?;
    let conversed = converse(driver, inbox, &mut narrator);
    driver.finish();
    conversed?;
    let mut out = narrator.finish()?;
    write_farewell(&mut out, driver, voice)?;
    out.flush()
}

fn converse(
    driver: &mut Driver,
    inbox: &mut Inbox,
    narrator: &mut Narrator<impl Write>,
) -> io::Result<()> {
    let mut lines = LineBuffer::default();
    let mut is_closed = false;
    let mut grid = None;
    loop {
        while let Some(reply) = driver.next_reply() {
            match reply {
                Reply::Quit => return Ok(()),
                Reply::Setup => grid = Some(GridEntry::default()),
                _ => {}
            }
            narrator.tell(&reply, driver)?;
        }
        // A line is read only after its prompt, so a script gives the same output every time.
        let mut reading = Reading::Nothing;
        if !driver.is_busy() && !driver.repl().is_joining() {
            if grid.is_none() {
                narrator.prompt(driver.repl())?;
            }
            if let Some(line) = lines.pop() {
                narrator.heard_line();
                if let Some(command) = read(&line, &mut grid, driver.repl(), narrator)? {
                    driver.send(Event::Command(command));
                }
                continue;
            }
            if is_closed {
                return Ok(());
            }
            reading = Reading::Bytes;
        }
        narrator.flush()?;
        match inbox.wait(reading, driver.repl().deadline())? {
            Arrival::Bytes(bytes) => lines.push(&bytes),
            Arrival::Closed => {
                lines.close();
                is_closed = true;
            }
            Arrival::Ending => return Ok(()),
            #[cfg(unix)]
            Arrival::Stopping => {
                driver.send(Event::Away);
                while let Some(reply) = driver.next_reply() {
                    narrator.tell(&reply, driver)?;
                }
                crate::ui::signals::stop(false);
                // In the background nobody can move, so the clocks wait for the foreground.
                if !crate::ui::signals::is_in_background() {
                    driver.send(Event::Back);
                }
            }
            #[cfg(unix)]
            Arrival::Continued => driver.send(Event::Back),
            _ => {}
        }
    }
}

/// `None` if the line is a part of a grid.
fn read(
    line: &str,
    grid: &mut Option<GridEntry>,
    repl: &Repl,
    narrator: &mut Narrator<impl Write>,
) -> io::Result<Option<Command>> {
    let Some(entry) = grid else {
        return Ok(Some(repl::parse(line, repl.numbering())));
    };
    let Some(entered) = entry.add(line, repl) else {
        return Ok(None);
    };
    *grid = None;
    if let Entered::Position(position) = &entered {
        narrator.tell_assumptions(position, repl)?;
    }
    Ok(Some(entered.into_command()))
}

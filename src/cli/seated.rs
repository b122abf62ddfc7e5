//! A game with all that it needs to run, from the flags to the face.

use std::time::Instant;

use anyhow::{Result, bail};
use connect4::record::{Record, Slot, Store};
use connect4::rules::Numbering;

use super::args::Players;
use super::display::Display;
use super::errors::{refusal, usage};
use super::game_flags;
use crate::repl::{Command, Event, Repl, Reply, Report, setting};
use crate::ui::driver::{Autosave, Driver, Learning, Worker};
use crate::ui::input::{Arrival, Inbox, Reading};
use crate::ui::plain;
use crate::ui::screen::{self, Opening};
use crate::ui::sentences::{self, Voice};

pub struct Seated {
    pub driver: Driver,
    inbox: Inbox,
}

impl Seated {
    pub fn new(
        mut record: Record,
        slot: Option<Slot>,
        numbering: Numbering,
        players: &Players,
        is_saved: bool,
    ) -> Result<Seated> {
        let opponent = players
            .vs
            .as_deref()
            .map(setting::opponent)
            .transpose()
            .map_err(usage)?;
        let is_same_game = game_flags::apply(&mut record, opponent.as_ref(), players)?;
        let mut learning = Learning::new(Store::usual(), is_saved);
        let has_begun = is_same_game && !record.game.moves().is_empty();
        if !has_begun && (opponent.is_some() || players.p1.is_some()) {
            learning.recall_level(&mut record);
        }
        // From here on a signal lets the opponent's program be stopped.
        let inbox = Inbox::open()?;
        let mut worker = Worker::default();
        worker.seat(&record, opponent.as_ref()).map_err(refusal)?;
        let autosave = Autosave::new(
            is_saved,
            Store::usual(),
            if is_same_game { slot } else { None },
        );
        let repl = Repl::new(record, numbering, fastrand::u64(..), Instant::now());
        Ok(Seated {
            driver: Driver::new(repl, autosave, learning, worker, inbox.waker()),
            inbox,
        })
    }

    /// Runs the REPL with no face until `command` has had its effect, and returns what it said. A
    /// failure on the way is the program's.
    pub fn wait_for(
        &mut self,
        command: Command,
        is_done: impl Fn(&Reply) -> bool,
        voice: Voice,
    ) -> Result<String> {
        let Seated { driver, inbox } = self;
        // No clock runs before there is a board to see.
        driver.send(Event::Away);
        driver.send(Event::Command(command));
        let mut told = Vec::new();
        loop {
            while let Some(reply) = driver.next_reply() {
                told.extend(sentences::reply(&reply, driver.repl(), voice));
                match reply {
                    Reply::Report(Report::Failed(error)) => bail!(error),
                    Reply::LinkFailed(error) => bail!(error),
                    Reply::CutOff(_) => bail!("the host does not play by the protocol"),
                    Reply::Report(Report::SavingFailed) => {
                        told.extend(driver.autosave().trouble().map(str::to_owned))
                    }
                    reply if is_done(&reply) => {
                        driver.send(Event::Back);
                        return Ok(told.join(" "));
                    }
                    _ => {}
                }
            }
            match inbox.wait(Reading::Nothing, driver.repl().deadline())? {
                Arrival::Ending => bail!("interrupted"),
                #[cfg(unix)]
                Arrival::Stopping => crate::ui::signals::stop(false),
                _ => {}
            }
        }
    }

    pub fn play(mut self, opening: Opening, display: &Display) -> Result<()> {
        match display.screen() {
            Some(look) => screen::play(&mut self.driver, &mut self.inbox, opening, look)?,
            None => plain::play(
                &mut self.driver,
                &mut self.inbox,
                opening.greeting(),
                display.voice(),
            )?,
        }
        Ok(())
    }
}

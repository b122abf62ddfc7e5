//! `host` and `join`. Both save every move even through pipes, so that either can come back.

use std::io::{self, Write};

use anyhow::{Context, Result, anyhow, bail};
use connect4::record::{Record, Remote};
use connect4::rules::{Game, Status};

use super::args::{HostFlags, JoinFlags, Players};
use super::display::Display;
use super::errors::usage;
use super::play::Seated;
use super::source::Source;
use crate::repl::{
    Command, Event, ListenAt, Opponent, Place, Reply, Report, Setting, configure, series,
};
use crate::ui::input::{Arrival, Reading};
use crate::ui::screen::Opening;
use crate::ui::sentences::{self, Voice};

pub fn host(source: &Source, args: HostFlags, players: &Players, display: &Display) -> Result<()> {
    if players.vs.is_some() {
        return Err(usage("a host plays whoever joins, so it takes no --vs"));
    }
    let (mut record, mut slot) = match &args.game {
        // A game with no move yet is still the one that the guest comes back to.
        Some(game) if game == "last" => {
            let last = source
                .newest(|record| !series::is_retry(record))?
                .context("no game has been saved yet")?;
            source.open_saved(&last.name, &last.path)?
        }
        Some(game) => source.open(game)?,
        None => (Record::new(Game::new(source.rules)), None),
    };
    // The guest takes a bot's side, in a game of its own.
    if record.bot.is_some() {
        if record.status() != Status::InProgress {
            record = series::next_game(&record, fastrand::u32(..));
        }
        let side = configure::opponents_side(&record);
        configure::seat(&mut record, &Opponent::Human, side, fastrand::u32(..));
        record.remote = Some(Remote::new(fastrand::u32(..), side));
        slot = None;
    }
    let mut seated = Seated::new(record, slot, source.numbering, players, !players.no_save)?;
    let command = Command::Host(ListenAt {
        bind: args.bind,
        port: args.port,
    });
    wait_for(&mut seated, command, |reply| *reply == Reply::Hosting)?;
    let repl = seated.driver.repl();
    if let (Some(name), Some(remote)) = (args.name, repl.record().remote) {
        let place = Place::of(remote.side.other(), repl.record());
        wait_for(
            &mut seated,
            Command::Set(Setting::Name(place, name)),
            |reply| matches!(reply, Reply::Set { .. }),
        )?;
    }
    // Before the full screen too, where it can be copied with the mouse and outlasts the game.
    let invitation = sentences::invitation(seated.driver.repl()).join("\n");
    writeln!(io::stdout(), "{invitation}")?;
    seated.play(Opening::Play { greeting: None }, display)
}

pub fn join(source: &Source, args: JoinFlags, display: &Display) -> Result<()> {
    let record = Record::new(Game::default());
    let mut seated = Seated::new(
        record,
        None,
        source.numbering,
        &Players::default(),
        !args.no_save,
    )?;
    let command = Command::Join {
        invitation: args.invitation,
        name: args.name,
    };
    let told = wait_for(&mut seated, command, |reply| {
        matches!(reply, Reply::Arrived { .. })
    })?;
    seated.play(
        Opening::Play {
            greeting: Some(&told.join(" ")),
        },
        display,
    )
}

/// Runs the REPL with no face until `command` has had its effect, and returns what it said.
fn wait_for(
    seated: &mut Seated,
    command: Command,
    is_done: impl Fn(&Reply) -> bool,
) -> Result<Vec<String>> {
    let Seated { driver, inbox } = seated;
    // No clock runs before there is a board to see.
    driver.send(Event::Away);
    driver.send(Event::Command(command));
    let mut told = Vec::new();
    loop {
        while let Some(reply) = driver.next_reply() {
            told.extend(sentences::reply(&reply, driver.repl(), Voice::Written));
            match reply {
                Reply::Report(Report::Failed(error)) => bail!(error),
                Reply::LinkFailed(error) => return Err(error.into()),
                Reply::CutOff(_) => bail!("the host does not play by the protocol"),
                Reply::Report(Report::SavingFailed) => {
                    told.extend(driver.autosave().trouble().map(str::to_owned))
                }
                reply if is_done(&reply) => {
                    driver.send(Event::Back);
                    return Ok(told);
                }
                _ => {}
            }
        }
        match inbox.wait(Reading::Nothing, driver.repl().deadline())? {
            Arrival::Ending => return Err(anyhow!("interrupted")),
            #[cfg(unix)]
            Arrival::Stopping => crate::ui::signals::stop(false),
            _ => {}
        }
    }
}

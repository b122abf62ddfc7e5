//! `host` and `join`. Both save every move even through pipes, so that either can come back.

use std::io::{self, Write};

use anyhow::{Context, Result};
use connect4::record::{Record, Remote};
use connect4::rules::{Game, Status};

use super::args::{HostFlags, JoinFlags, Players};
use super::display::Display;
use super::errors::usage;
use super::seated::Seated;
use super::source::Source;
use crate::repl::{Command, ListenAt, Opponent, Place, Reply, Setting, configure, series};
use crate::ui::screen::Opening;
use crate::ui::sentences;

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
    seated.wait_for(command, |reply| *reply == Reply::Hosting, display.voice())?;
    let repl = seated.driver.repl();
    if let (Some(name), Some(remote)) = (args.name, repl.record().remote) {
        let place = Place::of(remote.side.other(), repl.record());
        seated.wait_for(
            Command::Set(Setting::Name(place, name)),
            |reply| matches!(reply, Reply::Set { .. }),
            display.voice(),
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
    let told = seated.wait_for(
        command,
        |reply| matches!(reply, Reply::Arrived { .. }),
        display.voice(),
    )?;
    seated.play(
        Opening::Play {
            greeting: Some(&told),
        },
        display,
    )
}

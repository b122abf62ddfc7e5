//! `puzzle`.

use std::io::{self, Write};

use anyhow::{Result, anyhow, ensure};
use connect4::coach::Coach;
use connect4::record::{Name, Record};
use connect4::rules::{Game, Player, Rules};

use super::args::{Players, PuzzleFlags};
use super::display::Display;
use super::errors::{usage, warn};
use super::play::saves;
use super::seated::Seated;
use super::source::Source;
use crate::repl::{Command, Origin, PuzzleOrder, Reply};
use crate::ui::driver::Learning;
use crate::ui::screen::Opening;

const NO_MISSED_WIN: &str = "no such missed win was found in your saved games";

pub fn run(source: &Source, flags: PuzzleFlags, display: &Display) -> Result<()> {
    if source.rules != Rules::default() {
        return Err(usage(format_args!("puzzles are all {}", Rules::default())));
    }
    let origin = match (flags.daily, flags.mine) {
        (true, _) => Origin::Daily,
        (_, true) => Origin::Mine,
        _ => Origin::Made,
    };
    let order = PuzzleOrder {
        origin,
        win_in: flags.win_in,
        seed: flags.seed,
    };
    let name = flags.name.unwrap_or(Name::of(Player::One));
    if flags.json {
        return print(source, order, &name, flags.count.unwrap_or(1));
    }
    let players = Players {
        p1: Some(name),
        ..Players::default()
    };
    let mut seated = Seated::new(
        Record::new(Game::default()),
        None,
        source.numbering,
        &players,
        saves(&players),
    )?;
    let is_done = |reply: &Reply| matches!(reply, Reply::PuzzleSet | Reply::NoPuzzles { .. });
    let told = seated.wait_for(Command::Puzzle(order), is_done, display.message_voice())?;
    ensure!(
        seated
            .driver
            .repl()
            .puzzling()
            .is_some_and(|puzzling| !puzzling.is_empty()),
        NO_MISSED_WIN
    );
    seated.play(
        Opening::Play {
            greeting: Some(&told),
        },
        display,
    )
}

/// With no length given, they grow as they would for someone who solves them all.
fn print(source: &Source, order: PuzzleOrder, name: &Name, count: u64) -> Result<()> {
    let mut learning = Learning::new(source.store.clone(), false);
    let mut supply = learning
        .supply(order, name)
        .map_err(|error| anyhow!(error))?;
    if let Some(trouble) = learning.take_trouble() {
        warn(trouble);
    }
    let mut coach = Coach::default();
    let mut printed = 0;
    while printed < count {
        if let Some(puzzle) = supply.pop() {
            writeln!(io::stdout(), "{}", puzzle.to_json())?;
            supply.adapt(puzzle.win_in(), true);
            printed += 1;
        } else if let Some(recipe) = supply.recipe() {
            supply.accept(recipe.follow(&mut coach)?);
        } else {
            ensure!(printed > 0, NO_MISSED_WIN);
            break;
        }
    }
    Ok(())
}

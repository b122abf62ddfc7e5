//! The commands that sit people down at a board. Each prepares a session with what could have been
//! typed at the prompt, and hands it to a face.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use connect4::coach::{Coach, Lesson};
use connect4::record::{Name, Record};
use connect4::rules::{Player, Rules};

use super::args::{HostFlags, JoinFlags, PuzzleFlags};
use super::display::Display;
use super::errors::{failure, usage, warn};
use super::game_flags::{BoardFlags, Players};
use super::source::{Found, Source};
use crate::evening::{self, Evening, Past, Place, Setting, WhichGame};
use crate::repl::{Call, Command, Event, Failure, ListenAt, Origin, PuzzleOrder, Reply, Report};
use crate::session::{ProgressKeeper, Session, SessionOptions};
use crate::store;
use crate::ui::input::Inbox;
use crate::ui::screen::{self, FirstView};
use crate::ui::{plain, sentences};

/// Long enough for any folder but a very large one that has to be read again.
const OFFER_WAIT: Duration = Duration::from_millis(500);

pub fn new_game(source: &Source, players: Players, display: &Display) -> Result<()> {
    let mut start = Start::new(source, saves(players.no_save), display);
    start.apply(players)?;
    start.is_offering = true;
    start.play(FirstView::Play)
}

pub fn resume(
    source: &Source,
    game: Option<OsString>,
    players: Players,
    display: &Display,
) -> Result<()> {
    let mut start = Start::new(source, saves(players.no_save), display);
    match game {
        Some(game) => start.open(&game)?,
        None => start.send(Command::Resume(WhichGame::Unfinished))?,
    }
    start.apply(players)?;
    start.play(FirstView::Play)
}

pub fn rematch(
    source: &Source,
    board: &BoardFlags,
    players: Players,
    display: &Display,
) -> Result<()> {
    let mut start = Start::new(source, saves(players.no_save), display);
    start.send(Command::Resume(WhichGame::Rematch))?;
    start.send(Command::Set(Setting::Board(board.change())))?;
    start.apply(players)?;
    start.play(FirstView::Play)
}

/// Both this and `join` save even through pipes, so that either side can come back.
pub fn host(source: &Source, flags: HostFlags, players: Players, display: &Display) -> Result<()> {
    if let Some(flag) = ["vs", "party"].into_iter().find(|flag| players.has(flag)) {
        return Err(usage(format_args!(
            "a host plays whoever joins, so it takes no --{flag}"
        )));
    }
    let mut start = Start::new(source, !players.no_save, display);
    match flags.game {
        // A game with no move yet is still the one that the guest comes back to.
        Some(game) if game == "last" => start.send(Command::Resume(WhichGame::Latest))?,
        Some(game) => start.open(&game)?,
        None => {}
    }
    start.apply(players)?;
    start.send(Command::Host(ListenAt {
        bind: flags.bind,
        port: flags.port,
    }))?;
    if let Some(name) = flags.name {
        let game = start.session.repl().snapshot();
        let place = game.bout.place(game.persons_side());
        start.send(Command::Set(Setting::Name(place, name)))?;
    }
    // Before the full screen too, where it can be copied with the mouse and outlasts the game.
    let invitation = sentences::invitation(start.session.repl()).join("\n");
    writeln!(io::stdout(), "{invitation}")?;
    start.greeting.clear();
    start.play(FirstView::Play)
}

pub fn join(source: &Source, flags: JoinFlags, display: &Display) -> Result<()> {
    let mut start = Start::new(source, !flags.no_save, display);
    start.send(Command::Join(Call {
        invitation: flags.invitation,
        name: flags.name,
        only_to_watch: flags.watch,
    }))?;
    start.play(FirstView::Play)
}

pub fn puzzle(source: &Source, flags: PuzzleFlags, display: &Display) -> Result<()> {
    check_is_standard(source, "puzzles")?;
    let origin = match (flags.daily, flags.mine) {
        (true, _) => Origin::Daily,
        (_, true) => Origin::Mine,
        _ => flags.theme.map_or(Origin::Made, Origin::Theme),
    };
    let order = PuzzleOrder {
        origin,
        win_in: flags.win_in,
        seed: flags.seed,
    };
    let name = flags.name.unwrap_or(Name::of(Player::One));
    if flags.json {
        return print_puzzles(source, order, &name, flags.count.unwrap_or(1));
    }
    let mut start = Start::new(source, saves(false), display);
    start.send(Command::Set(Setting::Name(Place::P1, name)))?;
    start.send(Command::Puzzle(order))?;
    start.play(FirstView::Play)
}

pub fn learn(
    source: &Source,
    lesson: Option<&'static Lesson>,
    name: Option<Name>,
    display: &Display,
) -> Result<()> {
    check_is_standard(source, "lessons")?;
    let mut start = Start::new(source, saves(false), display);
    if let Some(name) = name {
        start.send(Command::Set(Setting::Name(Place::P1, name)))?;
    }
    match lesson.map(Origin::Lesson) {
        Some(origin) => start.send(Command::Puzzle(PuzzleOrder {
            origin,
            ..PuzzleOrder::default()
        }))?,
        // Its reply waits for the face, which has a way of its own to show the list.
        None => start.session.send(Event::Command(Command::Lessons)),
    }
    start.play(FirstView::Play)
}

fn check_is_standard(source: &Source, what: &str) -> Result<()> {
    if source.rules == Rules::STANDARD {
        return Ok(());
    }
    Err(usage(format_args!("{what} are all {}", Rules::STANDARD)))
}

/// With no length given, they grow as they would for someone who solves them all.
fn print_puzzles(source: &Source, order: PuzzleOrder, name: &Name, count: u64) -> Result<()> {
    let mut progress = ProgressKeeper::new(source.store.clone(), false);
    let mut supply = progress.supply(order, name)?;
    if let Some(trouble) = progress.take_trouble() {
        warn(trouble);
    }
    let mut coach = Coach::default();
    let mut printed = 0;
    while printed < count {
        if let Some(puzzle) = supply.pop() {
            writeln!(io::stdout(), "{}", puzzle.to_json())?;
            supply.adapt(&puzzle, true);
            printed += 1;
        } else if let Some(recipe) = supply.recipe() {
            supply.accept(recipe.follow(&mut coach)?);
        } else {
            ensure!(printed > 0, Failure::NoMissedWin);
            break;
        }
    }
    Ok(())
}

/// A replay or a review on the full screen, with a copy of the game behind it to play on from.
pub fn look_at(
    source: &Source,
    copy: Evening,
    first_view: FirstView,
    display: &Display,
) -> Result<()> {
    let mut start = Start::new(source, saves(false), display);
    start.session = Session::new(copy, source.store.clone(), start.options).only_looking();
    start.play(first_view)
}

/// The evening around a `record` that was read from `origin`. With the `past`, a copy of a saved game
/// is that game.
pub fn handed_in(record: Record, origin: &OsStr, past: Option<&dyn Past>) -> Result<Evening> {
    let evening = store::handed_in(&record, past, &mut evening::unguessable_rng());
    evening.with_context(|| origin.to_string_lossy().into_owned())
}

/// A game is saved if a person is typing it.
fn saves(no_save: bool) -> bool {
    !no_save && io::stdin().is_terminal()
}

/// A session that has no face yet.
struct Start<'a> {
    source: &'a Source,
    display: &'a Display,
    options: SessionOptions,
    session: Session,
    /// The sentences that the face opens with.
    greeting: Vec<String>,
    /// Whether a fresh board offers the last evening.
    is_offering: bool,
}

impl<'a> Start<'a> {
    fn new(source: &'a Source, is_saved: bool, display: &'a Display) -> Start<'a> {
        let options = SessionOptions {
            numbering: source.numbering,
            is_saved,
            is_typed: io::stdin().is_terminal(),
        };
        let evening = Evening::new(source.rules, &mut evening::unguessable_rng());
        Start {
            source,
            display,
            options,
            session: Session::new(evening, source.store.clone(), options),
            greeting: Vec::new(),
            is_offering: false,
        }
    }

    fn open(&mut self, game: &OsStr) -> Result<()> {
        let record = match self.source.find(game)? {
            Found::Saved(saved) => {
                return self.send(Command::Resume(WhichGame::Exactly(saved.bout().id)));
            }
            Found::Elsewhere(record) => *record,
        };
        let (store, date) = (&self.source.store, record.date);
        let evening = handed_in(record, game, Some(&**store))?;
        self.session = Session::new(evening, store.clone(), self.options);
        if let Some(date) = date {
            let (name, game) = (game.to_string_lossy(), self.session.repl().snapshot());
            let resumed = sentences::resumed(&name, date, game, false, self.display.voice());
            self.greeting.push(resumed);
        }
        Ok(())
    }

    /// The screen shows an offer whenever it comes. A line of text cannot be added later.
    fn read_ahead(&mut self) -> io::Result<()> {
        self.session.read_ahead(self.is_offering)?;
        let start = Instant::now();
        while self.display.screen().is_none()
            && self.session.is_looking_for_last_evening()
            && start.elapsed() < OFFER_WAIT
        {
            thread::park_timeout(OFFER_WAIT.saturating_sub(start.elapsed()));
        }
        Ok(())
    }

    fn apply(&mut self, players: Players) -> Result<()> {
        let settings = players.settings(self.session.repl().evening());
        settings
            .into_iter()
            .try_for_each(|setting| self.send(Command::Set(setting)))
    }

    fn send(&mut self, command: Command) -> Result<()> {
        let voice = self.display.message_voice();
        let tell = |reply: &Reply, session: &Session| match reply {
            // Whoever gave a flag knows what it does.
            Reply::Set { .. } => {}
            Reply::Report(Report::Warning(failure)) => warn(failure),
            Reply::Report(Report::SavingFailed) => {
                self.greeting.extend(sentences::saving_warning(session))
            }
            _ => self
                .greeting
                .extend(sentences::reply(reply, session.repl(), voice)),
        };
        self.session.prepare(command, tell).map_err(failure)
    }

    fn play(mut self, first_view: FirstView) -> Result<()> {
        if self.options.is_saved {
            self.read_ahead()?;
        }
        // From here on a signal lets the opponent's program be stopped.
        let mut inbox = Inbox::open()?;
        let waker = inbox.waker();
        let session = &mut self.session;
        session.begin(move || waker.wake()).map_err(failure)?;
        let greeting = self.greeting.join(" ");
        let greeting = (!greeting.is_empty()).then_some(greeting.as_str());
        match self.display.screen() {
            Some(look) => screen::play(session, &mut inbox, first_view, greeting, look)?,
            None => plain::play(session, &mut inbox, greeting, self.display.voice())?,
        }
        Ok(())
    }
}

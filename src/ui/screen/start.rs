//! The ways onto the screen, and what each leaves in the scrollback.

use std::io::{self, Write};
use std::sync::Arc;

use connect4::arena::{ArenaError, Observer, Standings, Tournament};
use connect4::rules::Numbering;

use super::event_loop;
use super::terminal::Terminal;
use super::tournament_feed::TournamentFeed;
use super::view::View;
use super::views::{PlayView, ReplayView, WatchView};
use crate::repl::{Command, Event, series};
use crate::ui::draw::Look;
use crate::ui::driver::Driver;
use crate::ui::input::Inbox;
use crate::ui::plain;
use crate::ui::sentences::{self, Voice};

/// What the screen shows first.
#[derive(Clone, Copy)]
pub enum Opening<'a> {
    Play { greeting: Option<&'a str> },
    Replay,
    Review,
}

impl<'a> Opening<'a> {
    pub fn greeting(self) -> Option<&'a str> {
        match self {
            Opening::Play { greeting } => greeting,
            Opening::Replay | Opening::Review => None,
        }
    }
}

/// Runs until the user leaves, and then prints the last board and the moves.
pub fn play(
    driver: &mut Driver,
    inbox: &mut Inbox,
    opening: Opening,
    look: Look,
) -> io::Result<()> {
    let game = PlayView::new(driver.repl(), opening.greeting(), look);
    let mut views: Vec<Box<dyn View<Driver>>> = vec![Box::new(game)];
    if let Opening::Replay | Opening::Review = opening {
        views.push(Box::new(ReplayView::by_itself(driver.repl(), look)));
    }
    if let Opening::Review = opening {
        driver.send(Event::Away);
        driver.send(Event::Command(Command::Review));
    }
    let result = event_loop::run(Terminal::open(inbox, look)?, driver, views);
    driver.finish();
    write_summary(&mut io::stdout().lock(), driver)?;
    result
}

/// Plays the tournament at a pace to watch. `observer` is told of each game as it ends.
pub fn watch(
    tournament: Arc<Tournament>,
    observer: Arc<dyn Observer + Send>,
    numbering: Numbering,
    look: Look,
) -> io::Result<Result<Standings, ArenaError>> {
    let mut inbox = Inbox::open()?;
    let view = WatchView::new(&tournament, numbering, look);
    let mut feed = TournamentFeed::start(tournament, observer, inbox.waker())?;
    let shown = event_loop::run(
        Terminal::open(&mut inbox, look)?,
        &mut feed,
        vec![Box::new(view)],
    );
    let standings = feed.finish();
    shown.map(|()| standings)
}

fn write_summary(out: &mut impl Write, driver: &Driver) -> io::Result<()> {
    let repl = driver.repl();
    plain::write_board(out, repl.game().board(), repl.numbering())?;
    if let Some(ending) = sentences::ending(repl.record()) {
        writeln!(out, "{ending}")?;
    }
    let record = repl.record();
    let has_more_to_say = series::games_scored(record) > u32::from(repl.is_over())
        || !sentences::series_state(record).is_empty();
    if has_more_to_say {
        plain::write_score(out, record)?;
    }
    if let Some(warning) = driver.autosave().trouble() {
        writeln!(out, "{warning}")?;
    }
    plain::write_farewell(out, driver, Voice::Written)
}

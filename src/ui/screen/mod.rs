//! The full-screen face: the ways onto it, and what each leaves in the scrollback. Its one loop is
//! in `event_loop`.

mod event_loop;
mod modes;
mod painter;
mod terminal;
mod views;

use std::io::{self, Write};
use std::sync::Arc;

use connect4::arena::{ArenaError, Observer, Standings, Tournament};
use connect4::rules::Numbering;

use self::event_loop::View;
pub use self::painter::print;
use self::terminal::Terminal;
use self::views::{PlayView, ReplayView, TournamentFeed, WatchView};
use crate::repl::{Command, Event, series};
use crate::session::{Session, Terminals};
use crate::ui::draw::Look;
use crate::ui::input::Inbox;
use crate::ui::plain;
use crate::ui::sentences::{self, Voice};

/// What the screen shows first.
#[derive(Clone, Copy)]
pub enum FirstView {
    Play,
    Replay,
    Review,
}

/// Runs until the user leaves, and then prints the last board and the moves.
pub fn play(
    session: &mut Session,
    inbox: &mut Inbox,
    first_view: FirstView,
    greeting: Option<&str>,
    look: Look,
) -> io::Result<()> {
    let game = PlayView::new(session.repl(), greeting, look);
    let mut views: Vec<Box<dyn View<Session>>> = vec![Box::new(game)];
    if let FirstView::Replay | FirstView::Review = first_view {
        views.push(Box::new(ReplayView::by_itself(session.repl(), look)));
    }
    if let FirstView::Review = first_view {
        session.send(Event::Command(Command::Review));
    }
    let chosen = Terminals::read().map_err(|failure| session.warn(Some(failure)));
    let result = event_loop::run(
        Terminal::open(inbox, look, chosen.unwrap_or_default())?,
        session,
        views,
    );
    session.finish();
    write_summary(&mut io::stdout().lock(), session)?;
    result
}

/// Plays the tournament at a pace to watch. `observer` is told of each game as it ends.
pub fn watch(
    tournament: Arc<Tournament>,
    observer: Arc<dyn Observer + Send>,
    numbering: Numbering,
    look: Look,
    chosen: Terminals,
) -> io::Result<Result<Standings, ArenaError>> {
    let mut inbox = Inbox::open()?;
    let view = WatchView::new(&tournament, numbering, look);
    let waker = inbox.waker();
    let mut feed = TournamentFeed::start(tournament, observer, move || waker.wake())?;
    let shown = event_loop::run(
        Terminal::open(&mut inbox, look, chosen)?,
        &mut feed,
        vec![Box::new(view)],
    );
    let standings = feed.finish();
    shown.map(|()| standings)
}

fn write_summary(out: &mut impl Write, session: &Session) -> io::Result<()> {
    let repl = session.repl();
    plain::write_board(out, repl.game().board(), repl.numbering())?;
    let record = repl.record();
    plain::write_lines(out, sentences::ending(record))?;
    let has_more_to_say = series::games_scored(record) > u32::from(repl.is_over())
        || !sentences::series_state(record).is_empty();
    if has_more_to_say {
        plain::write_score(out, record)?;
    }
    plain::write_lines(out, sentences::saving_warning(session.autosave()))?;
    plain::write_farewell(out, session, Voice::Written)
}

//! The saved games, each with a small picture, to pick one from.

use connect4::rules::{Cell, Player, Rules, Status};

use super::prompt::Messages;
use crate::evening::{SavedGame, Snapshot, WhichGame};
use crate::repl::{Command, Event, Reply};
use crate::session::Session;
use crate::ui::draw::{Button, Canvas, Disc, Frame, Line, Look, Page, Style, Target};
use crate::ui::input::Key;
use crate::ui::screen::event_loop::{Transition, View, ViewEvent};
use crate::ui::sentences;
use crate::ui::window::{self, Size};

const PICTURE_WIDTH: usize = 14;
const PICTURE_HEIGHT: usize = 6;

pub struct GamesView {
    /// Newest first.
    games: Vec<SavedGame>,
    damaged: usize,
    selected: usize,
    messages: Messages,
}

/// How many cards a page has room for.
struct Shelf {
    across: usize,
    down: usize,
}

impl Shelf {
    fn of(size: Size) -> Shelf {
        Shelf {
            across: (Page::width(size) / Page::COLUMN_WIDTH).max(1),
            down: ((Page::height(size) + 1) / (PICTURE_HEIGHT + 1)).max(1),
        }
    }

    fn cards(&self) -> usize {
        self.across * self.down
    }
}

impl View<Session> for GamesView {
    fn handle(&mut self, event: &ViewEvent<Reply>, session: &mut Session) -> Transition<Session> {
        match event {
            ViewEvent::Key(key) => return self.press(*key, session),
            ViewEvent::Hover(Target::Entry(index)) => self.selected = *index,
            ViewEvent::Click(Some(Target::Entry(index))) => {
                self.selected = *index;
                self.open(session);
            }
            ViewEvent::News(Reply::Resumed { .. }) => return Transition::CloseAndPass,
            ViewEvent::News(reply @ (Reply::Refused(_) | Reply::Report(_))) => {
                self.messages.hear(reply, session.repl())
            }
            ViewEvent::News(_) => return Transition::Pass,
            ViewEvent::Hover(_) | ViewEvent::Click(_) | ViewEvent::Tick => {}
        }
        Transition::Stay
    }

    fn draw(&self, _: &Session, Canvas { size, look }: Canvas) -> Frame {
        let shelf = Shelf::of(size);
        let width = Page::width(size) / shelf.across;
        let first = self.selected - self.selected % shelf.cards();
        let shown: Vec<_> = (first..self.games.len().min(first + shelf.cards())).collect();
        let row = |indices: &[usize]| {
            let card = |&index| self.card(index, width, look);
            let cards: Vec<_> = indices.iter().map(card).collect();
            let line = |y: usize| cards.iter().map(|card| card[y].clone()).sum::<Line>();
            (0..PICTURE_HEIGHT).map(line).collect::<Vec<_>>()
        };
        let rows: Vec<_> = shown.chunks(shelf.across).map(row).collect();
        let mut body = rows.join(&Line::default());
        if self.games.is_empty() {
            body.push(Line::plain(sentences::NO_SAVED_GAMES));
        }
        let mut messages = self.messages.lines();
        messages.extend(sentences::games_left_out(0, self.damaged).map(Line::plain));
        let count = self.games.len();
        let position = format!("{} of {count}", count.min(self.selected + 1));
        let buttons = vec![
            Button::up_and_down(&position, look),
            Button::key("Enter", "resume", Key::Enter),
            Button::key("Esc", "back", Key::Esc),
        ];
        Page {
            title: "SAVED GAMES",
            body,
            messages,
            buttons,
            ..Page::default()
        }
        .compose(size)
    }
}

impl GamesView {
    pub fn new(games: Vec<SavedGame>, damaged: usize) -> GamesView {
        GamesView {
            games,
            damaged,
            selected: 0,
            messages: Messages::default(),
        }
    }

    fn press(&mut self, key: Key, session: &mut Session) -> Transition<Session> {
        let across = Shelf::of(window::size()).across;
        let last = self.games.len().saturating_sub(1);
        self.messages.clear();
        match key {
            Key::Left => self.selected = self.selected.saturating_sub(1),
            Key::Right => self.selected = last.min(self.selected + 1),
            Key::Up => self.selected = self.selected.saturating_sub(across),
            Key::Down => self.selected = last.min(self.selected + across),
            Key::Home => self.selected = 0,
            Key::End => self.selected = last,
            Key::Enter | Key::Char(' ') if !self.games.is_empty() => self.open(session),
            Key::Char(_) => return Transition::CloseAndPass,
            _ => return Transition::Close,
        }
        Transition::Stay
    }

    fn open(&self, session: &mut Session) {
        let id = self.games[self.selected].bout().id;
        session.send(Event::Command(Command::Resume(WhichGame::Exactly(id))));
    }

    fn card(&self, index: usize, width: usize, look: Look) -> Vec<Line> {
        let game = &self.games[index];
        let snapshot = &game.snapshot();
        let name_style = Style::BOLD.selected_if(index == self.selected);
        let player = |side: Player| {
            let score = (snapshot.games_scored() > 0).then(|| format!(" {}", snapshot.wins(side)));
            let name = Line::plain(format!(" {}", snapshot.name(side))).clipped(18);
            look.dot(Disc::of(side, snapshot)) + name + Line::bold(score.unwrap_or_default())
        };
        let rules = snapshot.game.rules();
        let unusual_rules = (rules != Rules::STANDARD).then(|| rules.to_string());
        let text = [
            Line::styled(game.printable_name(), name_style),
            Line::dim(game.date().to_minute()),
            player(Player::One),
            player(Player::Two),
            Line::plain(outcome(snapshot)),
            Line::dim(unusual_rules.unwrap_or_default()),
        ];
        let has_picture = width >= 2 * PICTURE_WIDTH;
        let line = |(picture, text): (Line, Line)| {
            let line = if has_picture {
                picture.fitted(PICTURE_WIDTH + 1) + text
            } else {
                text
            };
            line.clipped(width.saturating_sub(1))
                .fitted(width)
                .clickable(Target::Entry(index))
        };
        picture(snapshot, look)
            .into_iter()
            .zip(text)
            .map(line)
            .collect()
    }
}

/// Without the way it was won, for which a card has no room.
fn outcome(snapshot: &Snapshot) -> String {
    match snapshot.status() {
        Status::Won(winner) => format!("{} wins", snapshot.name(winner)),
        status => status.as_str().to_owned(),
    }
}

/// A character for each cell. Of a large board it shows the part around the last move.
fn picture(snapshot: &Snapshot, look: Look) -> Vec<Line> {
    let (game, discs) = (&snapshot.game, Disc::pair(snapshot));
    let rules = game.rules();
    let last = game.last_move().unwrap_or(Cell { column: 0, row: 0 });
    let gap = usize::from(2 * rules.columns() <= PICTURE_WIDTH);
    let last_left = rules.columns().saturating_sub(PICTURE_WIDTH);
    let left = last_left.min(last.column.saturating_sub(PICTURE_WIDTH / 2));
    let bottom = (last.row + 1).saturating_sub(PICTURE_HEIGHT);
    let mut lines = vec![Line::default(); PICTURE_HEIGHT];
    for (line, row) in lines.iter_mut().rev().zip(bottom..rules.rows()) {
        for column in (left..rules.columns()).take(PICTURE_WIDTH) {
            let cell = match game.board().get(Cell { column, row }) {
                Some(player) => look.dot(discs[player.index()]),
                None => Line::dim(look.glyph("·", ".")),
            };
            *line = std::mem::take(line) + cell + Line::spaces(gap);
        }
    }
    lines
}

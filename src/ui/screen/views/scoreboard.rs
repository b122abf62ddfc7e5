//! What goes around a board: the two players in a panel or in one line, their clocks, the result
//! and the footer.

use std::time::Instant;

use connect4::record::Record;
use connect4::rules::{Game, Numbering, Player, Status};

use crate::repl::party::{self, TableRow};
use crate::repl::{Place, Repl, series};
use crate::ui::draw::{Button, Canvas, Disc, Line, Look, Style, Target};
use crate::ui::sentences;
use crate::ui::window::Size;

/// A chip and the space after it.
const CHIP_WIDTH: usize = 4;

pub struct Scoreboard<'a> {
    pub record: &'a Record,
    /// Whose name stands out.
    pub active: Option<Player>,
    /// A number after each name, by side.
    pub figures: Option<[u32; 2]>,
    /// A few words under each name, by side.
    pub details: Option<[Line; 2]>,
    pub look: Look,
}

impl<'a> Scoreboard<'a> {
    pub fn of(record: &'a Record, look: Look) -> Scoreboard<'a> {
        Scoreboard {
            record,
            active: None,
            figures: None,
            details: None,
            look,
        }
    }

    /// The mover or the winner stands out.
    pub fn in_play(repl: &'a Repl, look: Look) -> Scoreboard<'a> {
        let record = repl.record();
        let active = match record.status() {
            Status::InProgress => Some(record.game.turn()),
            Status::Won(winner) => Some(winner),
            Status::Draw => None,
        };
        Scoreboard {
            active,
            figures: repl
                .puzzling()
                .is_none()
                .then(|| Player::BOTH.map(|player| record.wins(player))),
            details: record
                .clock
                .map(|_| Player::BOTH.map(|player| clock(repl, player))),
            ..Scoreboard::of(record, look)
        }
    }

    /// A chip and a name.
    pub fn player(&self, player: Player, width: usize) -> Line {
        let style = if self.active == Some(player) {
            Style::BOLD
        } else {
            Style::PLAIN
        };
        let name = Line::styled(self.record.name(player).as_str(), style);
        self.chip(player) + name.clipped(width.saturating_sub(CHIP_WIDTH))
    }

    /// The title, the players, `notes`, and as many of the latest moves of `game` as there is room for.
    pub fn panel(
        &self,
        notes: &[Line],
        game: &Game,
        numbering: Numbering,
        room: Size,
    ) -> Vec<Line> {
        let title = Line::styled(format!("CONNECT {}", game.rules().connect()), Style::BOLD);
        let mut lines = vec![title, Line::default()];
        for player in self.places() {
            lines.push(self.bar(player, room.width));
            if let Some(details) = &self.details {
                lines.push(Line::spaces(CHIP_WIDTH + 1) + details[player.index()].clone());
            }
            lines.push(Line::default());
        }
        let notes: Vec<_> = notes.iter().map(|note| note.wrapped(room.width)).collect();
        let is_cramped = lines.len() + notes.iter().map(Vec::len).sum::<usize>() > room.height;
        if is_cramped {
            lines.retain(|line| line.width() > 0);
        }
        // A note shows whole, or not at all.
        for note in &notes {
            if lines.len() + note.len() <= room.height {
                lines.extend_from_slice(note);
            }
        }
        if !notes.is_empty() || is_cramped {
            lines.push(Line::default());
        }
        // A party's table takes the place of the moves.
        let spare =
            room.height.saturating_sub(lines.len()) * usize::from(self.record.party.is_none());
        let moves = game
            .moves()
            .iter()
            .enumerate()
            .skip(self.record.setup)
            .rev()
            .take(spare);
        lines.extend(moves.map(|(index, &column)| {
            let style = if index + 1 == game.moves().len() {
                Style::PLAIN
            } else {
                Style::DIM
            };
            Line::styled(format!("{:>3} ", index + 1), Style::DIM)
                + self.look.dot(self.disc(Player::after(index)))
                + Line::styled(format!(" column {}", numbering.number(column)), style)
        }));
        lines
    }

    /// Everyone at the party with their points. The two at the board stand out.
    pub fn party_table(&self, width: usize) -> Vec<Line> {
        let Some(party) = party::as_it_stands(self.record) else {
            return Vec::new();
        };
        let line = |row: TableRow| {
            let name = &party.members[row.member].name;
            let is_playing = self
                .record
                .players
                .iter()
                .any(|other| other.is_same_as(name));
            let style = if is_playing {
                Style::BOLD
            } else {
                Style::PLAIN
            };
            let points = Line::styled(format!(" {}", sentences::points(&row)), style)
                + Line::styled(format!("/{}", row.meetings), Style::DIM);
            Line::styled(name.as_str(), style).fitted(width.saturating_sub(points.width() + 1))
                + points
        };
        party::table(&party).into_iter().map(line).collect()
    }

    pub fn headline(&self, width: usize) -> Line {
        let [first, second] = self.places().map(|player| {
            let mut after = Line::styled(self.figure(player), Style::BOLD);
            if let Some(details) = &self.details {
                after = after + Line::spaces(1) + details[player.index()].clone();
            }
            self.player(player, (width / 2).saturating_sub(after.width() + 1)) + after
        });
        first + Line::spaces(2) + second
    }

    /// The sides, in the order of their places on the screen.
    fn places(&self) -> [Player; 2] {
        Place::BOTH.map(|place| place.side(self.record))
    }

    /// A name and its figure, on the player's colour if they are the active one.
    fn bar(&self, player: Player, width: usize) -> Line {
        let is_active = self.active == Some(player);
        let style = if is_active {
            Style::banner(self.disc(player))
        } else {
            Style::PLAIN
        };
        let figure = Line::styled(format!("{} ", self.figure(player)), style.bold());
        let name_width = width.saturating_sub(CHIP_WIDTH + figure.width());
        let name =
            Line::styled(format!(" {}", self.record.name(player)), style).clipped(name_width);
        let padding = Line::styled(" ".repeat(name_width - name.width()), style);
        self.chip(player) + name + padding + figure
    }

    fn chip(&self, player: Player) -> Line {
        self.look.chip(self.disc(player)) + Line::spaces(1)
    }

    fn disc(&self, player: Player) -> Disc {
        Disc::pair(self.record)[player.index()]
    }

    fn figure(&self, player: Player) -> String {
        self.figures
            .map(|figures| format!(" {}", figures[player.index()]))
            .unwrap_or_default()
    }
}

/// The last evening, on one line that can be clicked.
pub fn offer(last: &Record, Canvas { size, look }: Canvas) -> Line {
    let word = Line::styled("  resume", Style::DIM);
    let offer = Line::styled(look.glyph("▸ ", "> "), Style::BOLD)
        + Line::styled(sentences::offer(last), Style::BOLD.underlined());
    let room = size.width.min(80).saturating_sub(word.width() + 1);
    (offer.clipped(room) + word).clickable(Target::Word("resume"))
}

/// When the running clock will show something else.
pub fn next_clock_change(repl: &Repl) -> Option<Instant> {
    let now = Instant::now();
    Some(now + sentences::until_face_changes(repl.time_left(repl.running_clock()?, now)?))
}

/// The result, in the winner's colour.
pub fn banner(record: &Record, look: Look) -> Option<(String, Style)> {
    let ending = sentences::ending(record)?;
    let style = match record.status() {
        Status::Won(winner) => Style::banner(Disc::pair(record)[winner.index()]),
        _ => Style::BOLD.reversed(),
    };
    let stars = look.glyph("★ ★ ★", "* * *");
    let triumph = sentences::party_won(record).or(sentences::series_won(record));
    Some((
        triumph.map_or(ending, |won| format!("{stars}  {won}  {stars}")),
        style,
    ))
}

pub fn buttons(repl: &Repl) -> Vec<Button> {
    let is_first_screen = repl.game().moves().is_empty()
        && repl.peer().is_none()
        && series::games_scored(repl.record()) == 0;
    let button = |word| match word {
        // It leads to everything else, so a narrow row keeps it.
        "menu" if is_first_screen => Button::word(word, "names, bots, saved games").kept(),
        "menu" => Button::word(word, "").kept(),
        _ => Button::word(word, ""),
    };
    repl.offers().into_iter().map(button).collect()
}

fn clock(repl: &Repl, player: Player) -> Line {
    let left = repl.time_left(player, Instant::now()).unwrap_or_default();
    let style = if left < sentences::NEAR_THE_END {
        Style::WARNING
    } else if repl.running_clock() == Some(player) {
        Style::BOLD
    } else {
        Style::PLAIN
    };
    Line::styled(sentences::clock_face(left), style)
}

//! The two players and their game: in a panel beside the board, or in one line above it.

use connect4::record::Record;
use connect4::rules::{Game, Numbering, Player};

use crate::ui::draw::{Disc, Line, Look, Style};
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
        let spare = room.height.saturating_sub(lines.len());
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
        let first = self.record.series.map_or(Player::One, |series| series.p1);
        [first, first.other()]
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

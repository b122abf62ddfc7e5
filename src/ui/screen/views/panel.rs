//! The panel beside the board: the two players, as large as the window allows, and what is under them.

use connect4::rules::{Game, Numbering, Player, Status};

use super::scoreboard::{CHIP_WIDTH, Scoreboard};
use crate::repl::party::{self, TableRow};
use crate::ui::draw::{Line, Style, large, lone_disc};
use crate::ui::sentences;
use crate::ui::window::Size;

/// How much room each player gets in the panel.
#[derive(Clone, Copy)]
enum CardSize {
    /// The name and the figures in blocks, at these scales.
    Large {
        name: usize,
        figures: usize,
    },
    /// A disc of three rows, with lines of text beside it.
    Medium,
    Small,
}

const CARD_SIZES: [CardSize; 6] = [
    CardSize::Large {
        name: 2,
        figures: 3,
    },
    CardSize::Large {
        name: 2,
        figures: 2,
    },
    CardSize::Large {
        name: 1,
        figures: 2,
    },
    CardSize::Large {
        name: 1,
        figures: 1,
    },
    CardSize::Medium,
    CardSize::Small,
];
/// Beside a lower board, letters of blocks would crowd the panel.
const LOWEST_LARGE_PANEL: usize = 26;

impl Scoreboard<'_> {
    /// The title, the players as large as there is room for, and `notes`.
    pub fn panel(&self, notes: &[Line], room: Size) -> Vec<Line> {
        let notes: Vec<_> = notes.iter().map(|note| note.wrapped(room.width)).collect();
        let free = room.height.saturating_sub(notes.iter().map(Vec::len).sum());
        let title = Line::styled(
            format!("CONNECT {}", self.record.game.rules().connect()),
            Style::BOLD,
        );
        let with_cards = |size| {
            let [first, second] = self.places().map(|player| self.card(player, size, room));
            Some([vec![title.clone()], first?, second?, Vec::new()].join(&Line::default()))
        };
        let mut lines = Vec::new();
        for cards in CARD_SIZES.into_iter().filter_map(with_cards) {
            lines = cards;
            if lines.len() <= free {
                break;
            }
        }
        if lines.len() > free {
            lines.retain(|line| line.width() > 0);
        }
        // A note shows whole, or not at all.
        for note in &notes {
            if lines.len() + note.len() <= room.height {
                lines.extend_from_slice(note);
            }
        }
        lines
    }

    /// The panel, and under it as many of the latest moves of `game` as there is room for.
    pub fn panel_with_moves(
        &self,
        notes: &[Line],
        game: &Game,
        numbering: Numbering,
        room: Size,
    ) -> Vec<Line> {
        let height = room.height.min(LOWEST_LARGE_PANEL - 1);
        let mut lines = self.panel(notes, Size { height, ..room });
        lines.push(Line::default());
        let moves = game
            .moves()
            .iter()
            .enumerate()
            .skip(self.record.setup)
            .rev();
        lines.extend(moves.map(|(index, &column)| {
            let is_last = index + 1 == game.moves().len();
            let style = if is_last { Style::PLAIN } else { Style::DIM };
            Line::styled(format!("{:>3} ", index + 1), Style::DIM)
                + self.look.dot(self.disc(Player::after(index)))
                + Line::styled(format!(" column {}", numbering.number(column)), style)
        }));
        lines.truncate(room.height);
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

    /// `None` if it does not fit at that size.
    fn card(&self, player: Player, size: CardSize, room: Size) -> Option<Vec<Line>> {
        let detail = self
            .details
            .as_ref()
            .map(|details| &details[player.index()]);
        // An urgent one is a band from side to side.
        let detail_line = |width: usize| {
            detail.map(|detail| match detail.line() {
                line if detail.is_urgent => line.centred(width, detail.style),
                line => Line::spaces(1) + line,
            })
        };
        match size {
            CardSize::Small => {
                let width = room.width - CHIP_WIDTH;
                let below = detail_line(width).map(|line| Line::spaces(CHIP_WIDTH) + line);
                Some(
                    [self.chip(player) + self.bar(player, width)]
                        .into_iter()
                        .chain(below)
                        .collect(),
                )
            }
            CardSize::Medium => {
                let disc = lone_disc(self.disc(player), 3, self.look);
                let width = room
                    .width
                    .checked_sub(disc[0].width() + 1)
                    .filter(|&width| width >= 14)?;
                let stars = Line::styled(
                    self.look.glyph(" ★ ★ ★", " * * *"),
                    Style::of(self.disc(player)),
                );
                let above = if self.has_won(player) {
                    stars
                } else {
                    Line::default()
                };
                let beside = [
                    above,
                    self.bar(player, width),
                    detail_line(width).unwrap_or_default(),
                ];
                Some(
                    disc.into_iter()
                        .zip(beside)
                        .map(|(disc, line)| disc + Line::spaces(1) + line)
                        .collect(),
                )
            }
            CardSize::Large { .. } if room.height < LOWEST_LARGE_PANEL => None,
            CardSize::Large { name, figures } => {
                let disc = lone_disc(self.disc(player), 3 * name + 1, self.look);
                let indent = disc[0].width() + 1;
                let name = self.large_name(player, name, room.width.checked_sub(indent)?)?;
                let top = disc
                    .into_iter()
                    .zip(name)
                    .map(|(disc, name)| disc + Line::spaces(1) + name);
                Some(
                    top.chain(self.large_figures(player, figures, room.width, indent)?)
                        .collect(),
                )
            }
        }
    }

    /// At the smallest scale, a name that blocks cannot show is in text.
    fn large_name(&self, player: Player, scale: usize, width: usize) -> Option<Vec<Line>> {
        let (name, style) = (self.record.name(player).as_str(), self.name_style(player));
        let rows = large(name, scale, style, self.look).filter(|rows| rows[0].width() + 2 <= width);
        let in_text = vec![Line::default(), Line::styled(name, style.bold())];
        let mut rows = rows.or((scale == 1).then_some(in_text))?;
        rows.resize(3 * scale + 1, Line::default());
        Some(
            rows.into_iter()
                .map(|row| row.centred(width, style))
                .collect(),
        )
    }

    /// The score, after the clock or `WINS!`. By itself it stands under the name, which has an `indent`.
    fn large_figures(
        &self,
        player: Player,
        scale: usize,
        width: usize,
        indent: usize,
    ) -> Option<Vec<Line>> {
        let draw = |text: &str, style| large(text, scale, style, self.look);
        let score = draw(self.figure(player).trim(), Style::PLAIN)
            .unwrap_or(vec![Line::default(); 3 * scale]);
        let room = width.checked_sub(score[0].width() + 2)?;
        let clock = self
            .details
            .as_ref()
            .map(|details| &details[player.index()]);
        // The size must not change when the clock starts to show tenths, or when the game ends.
        for widest in ["WINS!"].into_iter().chain(clock.map(|_| "0:00.0")) {
            draw(widest, Style::PLAIN).filter(|rows| rows[0].width() <= room)?;
        }
        let (text, style) = match clock {
            _ if self.has_won(player) => ("WINS!", Style::of(self.disc(player))),
            Some(clock) => (clock.text.as_str(), clock.style),
            None => {
                let centred =
                    |row: Line| Line::spaces(indent) + row.centred(width - indent, Style::PLAIN);
                return Some(
                    score
                        .into_iter()
                        .chain([Line::default()])
                        .map(centred)
                        .collect(),
                );
            }
        };
        let line =
            |(left, right): (Line, Line)| left.centred(room, style) + Line::spaces(2) + right;
        let mut lines: Vec<_> = draw(text, style)?
            .into_iter()
            .zip(score)
            .map(line)
            .collect();
        lines.push(Line::default().centred(room, style));
        Some(lines)
    }

    fn has_won(&self, player: Player) -> bool {
        self.figures.is_some() && self.record.status() == Status::Won(player)
    }

    /// On the player's colour if they are the active one.
    fn name_style(&self, player: Player) -> Style {
        if self.active == Some(player) {
            Style::banner(self.disc(player))
        } else {
            Style::PLAIN
        }
    }

    /// A name and its figure.
    fn bar(&self, player: Player, width: usize) -> Line {
        let style = self.name_style(player);
        let figure = Line::styled(format!("{} ", self.figure(player)), style.bold());
        let name_width = width.saturating_sub(figure.width());
        let name =
            Line::styled(format!(" {}", self.record.name(player)), style).clipped(name_width);
        let padding = Line::styled(" ".repeat(name_width - name.width()), style);
        name + padding + figure
    }
}

//! The panel beside the board: the two players, as large as the window allows, and under them notes,
//! moves or talk. During a lesson it holds the lesson.

use connect4::coach::Lesson;
use connect4::rules::{Game, Numbering, Player, Status};

use super::scoreboard::{CHIP_WIDTH, Scoreboard};
use crate::evening::{Naming, TableRow};
use crate::net::message::Talk;
use crate::repl::{Company, Presence, Repl};
use crate::ui::draw::{Line, Style, Target, large, lone_disc};
use crate::ui::sentences;
use crate::ui::window::Size;

/// The scales of the name and of the figures on a card in blocks, from the largest down.
const LARGE_SCALES: [(usize, usize); 4] = [(2, 3), (2, 2), (1, 2), (1, 1)];
/// Beside a lower board, letters of blocks would crowd the panel.
const LOWEST_LARGE_PANEL: usize = 26;
const REACTIONS: [&str; 5] = [
    "say good luck",
    "say nice!",
    "say oops",
    "say thanks",
    "say good game",
];
/// The players need this much of the panel.
const ROWS_LEFT_ALONE: usize = 11;
const MOST_TALK_ROWS: usize = 12;

/// The lesson, or the players with the talk at their foot.
pub fn in_play(repl: &Repl, scoreboard: &Scoreboard, room: Size) -> Vec<Line> {
    if let Some((lesson, index)) = repl.puzzling().and_then(|puzzling| puzzling.lesson()) {
        return lesson_panel(lesson, index, room);
    }
    let notes =
        sentences::puzzle_notes(repl).unwrap_or_else(|| sentences::standing(repl.snapshot()));
    let mut notes: Vec<_> = notes.into_iter().map(Line::plain).collect();
    notes.extend(scoreboard.party_table(room.width));
    let company = talk(repl, room);
    let height = room.height - company.len();
    let players = scoreboard.panel(&notes, Size { height, ..room });
    let to_the_menu = |line: Line| line.clickable(Target::Word("menu"));
    let mut lines: Vec<_> = players.into_iter().map(to_the_menu).collect();
    lines.resize(height, Line::default());
    lines.extend(company);
    lines
}

impl Scoreboard<'_> {
    /// The title, the players as large as there is room for, and `notes`.
    fn panel(&self, notes: &[Line], room: Size) -> Vec<Line> {
        let notes: Vec<_> = notes.iter().map(|note| note.wrapped(room.width)).collect();
        let free = room.height.saturating_sub(notes.iter().map(Vec::len).sum());
        let title = Line::bold(format!("CONNECT {}", self.snapshot.game.rules().connect()));
        let stacked = |[first, second]: [Vec<Line>; 2]| {
            [vec![title.clone()], first, second, Vec::new()].join(&Line::default())
        };
        let if_they_fit = |[first, second]: [Option<Vec<Line>>; 2]| {
            Some(stacked([first?, second?])).filter(|lines| lines.len() <= free)
        };
        let places = self.places();
        let at_scales =
            |scales| if_they_fit(places.map(|player| self.large_card(player, scales, room)));
        let medium = || if_they_fit(places.map(|player| self.medium_card(player, room.width)));
        let small = || stacked(places.map(|player| self.small_card(player, room.width)));
        let cards = LARGE_SCALES.into_iter().find_map(at_scales).or_else(medium);
        let mut lines = cards.unwrap_or_else(small);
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
        let moves = game.moves().iter().enumerate().skip(self.snapshot.setup);
        lines.extend(moves.rev().map(|(index, &column)| {
            let is_last = index + 1 == game.moves().len();
            let style = if is_last { Style::PLAIN } else { Style::DIM };
            Line::dim(format!("{:>3} ", index + 1))
                + self.look.dot(self.disc(Player::after(index)))
                + Line::styled(format!(" column {}", numbering.number(column)), style)
        }));
        lines.truncate(room.height);
        lines
    }

    /// Everyone at the party with their points. The two at the board stand out.
    fn party_table(&self, width: usize) -> Vec<Line> {
        let Some(party) = &self.snapshot.party else {
            return Vec::new();
        };
        let line = |row: TableRow| {
            let name = &party.members[row.member].name;
            let mut players = self.snapshot.players.iter();
            let style = Style::bold_if(players.any(|other| other.is_same_as(name)));
            let points = Line::styled(format!(" {}", sentences::points(&row)), style)
                + Line::dim(format!("/{}", row.meetings));
            Line::styled(name.as_str(), style).fitted(width.saturating_sub(points.width() + 1))
                + points
        };
        party.table().into_iter().map(line).collect()
    }

    fn small_card(&self, player: Player, width: usize) -> Vec<Line> {
        let width = width - CHIP_WIDTH;
        let mut lines = vec![self.chip(player) + self.bar(player, width)];
        let detail = self.detail_line(player, width);
        lines.extend(detail.map(|line| Line::spaces(CHIP_WIDTH) + line));
        lines
    }

    /// A disc of three rows, with lines of text beside it. `None` if it does not fit.
    fn medium_card(&self, player: Player, width: usize) -> Option<Vec<Line>> {
        let disc = lone_disc(self.disc(player), 3, self.look);
        let width = width
            .checked_sub(disc[0].width() + 1)
            .filter(|&width| width >= 14)?;
        let stars = self.look.glyph(" ★ ★ ★", " * * *");
        let stars = self
            .has_won(player)
            .then(|| Line::styled(stars, Style::of(self.disc(player))));
        let text = vec![
            stars.unwrap_or_default(),
            self.bar(player, width),
            self.detail_line(player, width).unwrap_or_default(),
        ];
        Some(beside(disc, text))
    }

    /// The name and the figures in blocks. `None` if they do not fit.
    fn large_card(&self, player: Player, scales: (usize, usize), room: Size) -> Option<Vec<Line>> {
        if room.height < LOWEST_LARGE_PANEL {
            return None;
        }
        let (name_scale, figures_scale) = scales;
        let disc = lone_disc(self.disc(player), 3 * name_scale + 1, self.look);
        let indent = disc[0].width() + 1;
        let name = self.large_name(player, name_scale, room.width.checked_sub(indent)?)?;
        let figures = self.large_figures(player, figures_scale, room.width, indent)?;
        Some([beside(disc, name), figures].concat())
    }

    /// An urgent one is a band from side to side.
    fn detail_line(&self, player: Player, width: usize) -> Option<Line> {
        let detail = self.detail(player)?;
        Some(if detail.is_urgent {
            detail.line().centred(width, detail.style)
        } else {
            Line::spaces(1) + detail.line()
        })
    }

    /// At the smallest scale, a name that blocks cannot show is in text.
    fn large_name(&self, player: Player, scale: usize, width: usize) -> Option<Vec<Line>> {
        let (name, style) = (self.snapshot.name(player).as_str(), self.name_style(player));
        let rows = large(name, scale, style, self.look).filter(|rows| rows[0].width() + 2 <= width);
        let in_text = vec![Line::default(), Line::styled(name, style.bold())];
        let mut rows = rows.or((scale == 1).then_some(in_text))?;
        rows.resize(3 * scale + 1, Line::default());
        let centred = |row: Line| row.centred(width, style);
        Some(rows.into_iter().map(centred).collect())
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
        let clock = self.detail(player);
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
                let rows = score.into_iter().chain([Line::default()]);
                return Some(rows.map(centred).collect());
            }
        };
        let line =
            |(left, right): (Line, Line)| left.centred(room, style) + Line::spaces(2) + right;
        let rows = draw(text, style)?.into_iter().zip(score).map(line);
        Some(rows.chain([Line::default().centred(room, style)]).collect())
    }

    fn has_won(&self, player: Player) -> bool {
        self.figures.is_some() && self.snapshot.status() == Status::Won(player)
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
            Line::styled(format!(" {}", self.snapshot.name(player)), style).clipped(name_width);
        let padding = Line::styled(" ".repeat(name_width - name.width()), style);
        name + padding + figure
    }
}

fn beside(disc: Vec<Line>, text: Vec<Line>) -> Vec<Line> {
    let join = |(disc, line)| disc + Line::spaces(1) + line;
    disc.into_iter().zip(text).map(join).collect()
}

fn lesson_panel(lesson: &Lesson, exercise: usize, room: Size) -> Vec<Line> {
    let parts = [
        Line::bold(sentences::heading(lesson)),
        Line::plain(lesson.idea),
        Line::dim(sentences::step(lesson, exercise)),
    ];
    let parts = parts.map(|part| part.wrapped(room.width));
    let mut lines = parts.join(&Line::default());
    if lines.len() > room.height {
        lines = parts.concat();
    }
    lines.truncate(room.height);
    lines
}

/// Between two machines: the latest talk, the watchers, and a few reactions. Once there is talk it
/// keeps its height, so that the players above do not move with each line.
fn talk(repl: &Repl, room: Size) -> Vec<Line> {
    let has_company = |company: &&Company| {
        company.presence() == Presence::Here || company.watchers().next().is_some()
    };
    let Some(company) = repl.peer().map(|peer| peer.company()).filter(has_company) else {
        return Vec::new();
    };
    let mut foot = Vec::new();
    if company.muting.is_on() {
        foot.push(Line::dim("Some talk is muted.").clickable(Target::Word("mute")));
    }
    if company.watchers().next().is_some() {
        let watching = format!("Watching: {}", sentences::list(company.watchers(), "and"));
        foot.push(Line::dim(watching).clipped(room.width));
    }
    foot.extend(reactions(room.width));
    let spare = room.height.saturating_sub(ROWS_LEFT_ALONE);
    let most = spare.min(MOST_TALK_ROWS).max(room.height / 5);
    let mut said = company.lines();
    let rows = if said.0.is_empty() {
        most.min(foot.len())
    } else {
        most
    };
    let wrapped = |talk: &Talk| {
        let name = Line::bold(format!("{}: ", sentences::speaker(talk)));
        (name + Line::plain(&talk.text)).wrapped(room.width)
    };
    while said.0.len() > 1 && said.0.iter().flat_map(wrapped).count() + foot.len() > rows {
        said.drop_one();
    }
    let mut lines: Vec<_> = said.0.iter().flat_map(wrapped).chain(foot).collect();
    lines.reverse();
    lines.resize(rows, Line::default());
    lines.reverse();
    lines
}

fn reactions(width: usize) -> Vec<Line> {
    let mut lines = vec![Line::dim("say")];
    for line in REACTIONS {
        let words = Line::styled(&line["say ".len()..], Style::PLAIN.underlined())
            .clickable(Target::Word(line));
        match lines.pop() {
            Some(last) if last.width() + 2 + words.width() <= width => {
                lines.push(last + Line::spaces(2) + words)
            }
            last => lines.extend(last.into_iter().chain([words.clipped(width)])),
        }
    }
    lines
}

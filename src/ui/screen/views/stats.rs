//! The record: the two at the board in large, then the other pairs, and each person's career.

use connect4::rules::Status;

use super::help::ReadingView;
use crate::evening::Scoreline;
use crate::session::Session;
use crate::store::stats::{Rivalry, Stats};
use crate::ui::draw::{Button, Disc, Line, Look, Page, Style, large};
use crate::ui::input::Key;
use crate::ui::screen::event_loop::View;
use crate::ui::sentences::{self, count};
use crate::ui::window::Size;

const WIDEST: usize = 60;
const LABEL_WIDTH: usize = 10;
/// Nobody scrolls through more. `connect4 stats` has them all.
const MOST_LISTED: usize = 100;

pub fn view(session: &Session, look: Look) -> impl View<Session> + use<> {
    let mut troubles = Vec::new();
    let stats = session.stats(|trouble| troubles.push(trouble));
    let stats = stats.map_err(|failure| troubles.insert(0, failure)).ok();
    let first = troubles.first().map(sentences::as_sentence);
    let others = sentences::games_left_out(0, troubles.len().saturating_sub(1));
    let warning = |text| Line::styled(text, Style::WARNING);
    let warnings: Vec<_> = first.into_iter().chain(others).map(warning).collect();
    let discs = Disc::by_place(&session.repl().own_game());
    let layout = StatsLayout { discs, look };
    ReadingView::new(move |_, size| Page {
        title: "THE RECORD",
        body: stats
            .as_ref()
            .map_or(Vec::new(), |it| layout.body(it, size)),
        messages: warnings.clone(),
        buttons: vec![Button::key("Esc", "back to the game", Key::Esc)],
        ..Page::default()
    })
}

struct StatsLayout {
    /// Of the two at the board, by place.
    discs: [Disc; 2],
    look: Look,
}

impl StatsLayout {
    fn body(&self, stats: &Stats, size: Size) -> Vec<Line> {
        let width = Page::width(size).min(WIDEST);
        let heading = |title| {
            [
                Line::default(),
                Line::styled(title, Style::DIM.underlined()),
            ]
        };
        let mut rivalries = stats.rivalries.iter().take(MOST_LISTED);
        let mut lines = rivalries
            .next()
            .map_or(Vec::new(), |theirs| self.in_large(theirs, width));
        if stats.rivalries.len() > 1 {
            lines.extend(heading("OTHER PAIRS"));
            lines.extend(rivalries.map(|rivalry| self.in_a_line(rivalry, width)));
        }
        if !stats.careers.is_empty() {
            lines.extend(heading("EACH PLAYER"));
        }
        for career in stats.careers.iter().take(MOST_LISTED) {
            let mut label = Line::bold(career.name.as_str()).clipped(LABEL_WIDTH - 1);
            for sentence in sentences::career(career) {
                for line in Line::plain(sentence).wrapped(width.saturating_sub(LABEL_WIDTH)) {
                    lines.push(std::mem::take(&mut label).fitted(LABEL_WIDTH) + line);
                }
            }
        }
        let unreviewed = sentences::unreviewed(stats.unreviewed).unwrap_or_default();
        lines.extend(Line::dim(unreviewed).wrapped(width));
        let indented = |line| Line::spaces((Page::width(size) - width) / 2) + line;
        lines.into_iter().map(indented).collect()
    }

    /// The names, the wins under them, each one's share, and the details.
    fn in_large(&self, rivalry: &Rivalry, width: usize) -> Vec<Line> {
        let halves = |[left, right]: [Line; 2]| {
            left.centred(width / 2, Style::PLAIN) + right.centred(width / 2, Style::PLAIN)
        };
        let name = |place: usize| {
            self.look.dot(self.discs[place]) + Line::bold(format!(" {}", rivalry.players[place]))
        };
        let mut lines = vec![halves([0, 1].map(name))];
        let [left, right] = [0, 1].map(|place| {
            let wins = rivalry.score.wins[place].to_string();
            let style = Style::of(self.discs[place]);
            let rows = large(&wins, 1, style, self.look).filter(|rows| rows[0].width() < width / 2);
            let in_text = vec![Line::default(), Line::bold(wins), Line::default()];
            rows.unwrap_or(in_text).into_iter()
        });
        lines.extend(left.zip(right).map(|(left, right)| halves([left, right])));
        lines.push(Line::default());
        if rivalry.score.games() == 0 {
            lines.push(Line::plain(sentences::NO_FINISHED_GAME).centred(width, Style::PLAIN));
            return lines;
        }
        lines.extend([self.shares(rivalry.score, width), Line::default()]);

        let games = match rivalry.score.draws {
            0 => rivalry.score.games().to_string(),
            draws => format!("{}, with {}", rivalry.score.games(), count(draws, "draw")),
        };
        let [first, second] = rivalry.players.each_ref().map(sentences::short);
        let series = match rivalry.series {
            [0, 0] => "None has been won yet".into(),
            [ours, theirs] => format!("{first} {ours}, {second} {theirs}"),
        };
        let streak = sentences::streak(rivalry).unwrap_or("The last game was a draw".into());
        let last_ten = self.results(rivalry, self.discs) + Line::dim("latest");
        let details = [
            ("Games", Line::plain(games)),
            ("Series", Line::plain(series)),
            ("Streak", Line::plain(streak)),
            ("Last ten", last_ten),
        ];
        let labelled = |(label, line)| Line::dim(label).fitted(LABEL_WIDTH) + line;
        lines.extend(details.map(labelled));
        let assisted = sentences::assisted([&first, &second], rivalry.assisted);
        lines.extend(assisted.map(|assisted| labelled(("Assists", Line::plain(assisted)))));
        lines
    }

    /// A bar of the first one's wins, the draws and the other's wins.
    fn shares(&self, score: Scoreline, width: usize) -> Line {
        let games = score.games() as usize;
        let [ours, theirs] = score.wins.map(|wins| wins as usize);
        let [first_end, draws_end] =
            [ours, games - theirs].map(|part| (part * width + games / 2) / games);
        let second = if self.look.is_solid() {
            "█"
        } else {
            self.look.glyph("▒", "O")
        };
        let first = self.look.glyph("█", "X").repeat(first_end);
        let draw = self.look.glyph("─", "-");
        let draws = draw.repeat(draws_end.saturating_sub(first_end));
        Line::styled(first, Style::of(self.discs[0]))
            + Line::dim(draws)
            + Line::styled(second.repeat(width - draws_end), Style::of(self.discs[1]))
    }

    /// The winners' discs, with the latest last.
    fn results(&self, rivalry: &Rivalry, discs: [Disc; 2]) -> Line {
        let mark = |result: &Status| match result {
            Status::Won(winner) => self.look.dot(discs[winner.index()]),
            _ => Line::dim("="),
        };
        let results = rivalry.last_ten.iter();
        results.map(|result| mark(result) + Line::spaces(1)).sum()
    }

    fn in_a_line(&self, rivalry: &Rivalry, width: usize) -> Line {
        let name_width = (width.saturating_sub(14) / 2).min(13);
        let [first, second] = [0, 1].map(|place| {
            self.look.dot(Disc::USUAL[place])
                + Line::plain(format!(" {}", rivalry.players[place])).fitted(name_width)
        });
        let [ours, theirs] = rivalry.score.wins;
        let score = Line::bold(format!("{ours:>3} - {theirs:<5}"));
        let line = first + score + second + Line::spaces(1);
        if width < WIDEST {
            line
        } else {
            line + self.results(rivalry, Disc::USUAL)
        }
    }
}

//! The foot of the panel between two machines: the watchers, the latest talk, and a few reactions.

use crate::repl::Repl;
use crate::ui::draw::{Line, Style, Target};
use crate::ui::sentences;
use crate::ui::window::Size;

const REACTIONS: [&str; 5] = [
    "say good luck",
    "say nice!",
    "say oops",
    "say thanks",
    "say good game",
];
/// The players need this much of the panel.
const ROWS_LEFT_ALONE: usize = 11;
const MOST_ROWS: usize = 12;

/// From the first line of talk on there are always as many, so that the players above do not move with each line.
pub fn lines(repl: &Repl, room: Size) -> Vec<Line> {
    let Some(company) = repl
        .peer()
        .filter(|peer| peer.can_talk())
        .map(|peer| peer.company())
    else {
        return Vec::new();
    };
    let mut lines = Vec::new();
    for talk in company.lines() {
        let name = Line::styled(format!("{}: ", sentences::speaker(talk)), Style::BOLD);
        lines.extend((name + Line::plain(&talk.text)).wrapped(room.width));
    }
    if company.is_muted() {
        lines.push(Line::styled("Talk is muted.", Style::DIM).clickable(Target::Word("mute")));
    }
    if company.watchers().next().is_some() {
        let watching = format!("Watching: {}", sentences::list(company.watchers(), "and"));
        lines.push(Line::styled(watching, Style::DIM).clipped(room.width));
    }
    lines.extend(reactions(room.width));
    let rows = room
        .height
        .saturating_sub(ROWS_LEFT_ALONE)
        .min(MOST_ROWS)
        .max(room.height / 5);
    let rows = if company.lines().next().is_some() {
        rows
    } else {
        rows.min(lines.len())
    };
    lines.reverse();
    lines.resize(rows, Line::default());
    lines.reverse();
    lines
}

fn reactions(width: usize) -> Vec<Line> {
    let mut lines = vec![Line::styled("say", Style::DIM)];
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

//! Whether a text is a transcript, and where one of its games ends.

use super::sentence::{Sentence, sentences};
use crate::record::passage::{NumberedLine, Passage};

pub fn is_transcript(text: Passage) -> bool {
    let is_telling = |sentence: &Sentence| {
        matches!(
            sentence,
            Sentence::Counts(_)
                | Sentence::Plays { .. }
                | Sentence::SpokenMoves(_)
                | Sentence::Review
                | Sentence::Solved
                | Sentence::WayBack
        )
    };
    // A replay of no moves has only its heading, which could be any grid's title, and its result.
    let is_empty_replay = text.lines().nth(2).is_none()
        && starts_game(text.first())
        && text
            .lines()
            .last()
            .is_some_and(|line| line.text.ends_with(['.', '!']));
    // Every such sentence has a stop, which spares the lines of other large files a closer look.
    let mut stopped = text.lines().filter(|line| line.text.contains('.'));
    is_empty_replay || stopped.any(|line| sentences(line.text).iter().any(is_telling))
}

/// The first game in which something happens, and the rest if something happens there too.
pub fn cut_game(text: Passage<'_>) -> Option<(Passage<'_>, Passage<'_>)> {
    text.lines().next()?;
    let mut lines = text.lines();
    lines.find(|&line| shows_play(line));
    let Some(next) = lines.find(|&line| starts_game(line)) else {
        return Some(text.split_at(text.text.len()));
    };
    let (game, rest) = text.split_before(next.number);
    if rest.lines().any(shows_play) {
        Some((game, rest))
    } else {
        Some((game, rest.split_at(rest.text.len()).1))
    }
}

fn starts_game(line: NumberedLine) -> bool {
    let is_start = |sentence: &Sentence| {
        matches!(
            sentence,
            Sentence::Welcome | Sentence::NewGame | Sentence::Resumed | Sentence::SetUp
        )
    };
    sentences(line.text).iter().any(is_start)
}

fn shows_play(line: NumberedLine) -> bool {
    sentences(line.text).iter().any(|sentence| match sentence {
        Sentence::Row => line.text.contains(['X', 'O']),
        other => matches!(
            other,
            Sentence::Plays { .. }
                | Sentence::Unheard
                | Sentence::SetUp
                | Sentence::Wins { .. }
                | Sentence::Moves(_)
                | Sentence::SpokenMoves(_)
        ),
    })
}

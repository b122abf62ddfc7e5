//! Talk: what a line may be, how fast lines may come, and the last few of them. It is never saved.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use connect4::record::{Name, printable};

use crate::evening::Naming;
use crate::net::message::Talk;

pub const MAX_TALK_CHARS: usize = 200;
/// A person may say so many lines at once, and then one in each `BETWEEN_LINES`.
const LINES_AT_ONCE: u32 = 5;
const BETWEEN_LINES: Duration = Duration::from_secs(2);
const LINES_KEPT: usize = 8;
const MAX_NAME_CHARS: usize = 30;

/// One line with single spaces, which cannot be padded out to look like two.
pub fn line_of_talk(text: &str) -> Option<String> {
    let line = printable(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    let fits = (1..=MAX_TALK_CHARS).contains(&line.chars().count());
    fits.then_some(line)
}

pub fn short_name(name: &Name) -> Name {
    let start: String = name.as_str().chars().take(MAX_NAME_CHARS).collect();
    Name::new(&start).unwrap_or_else(|_| name.clone())
}

/// Keeps a speaker to the rate.
#[derive(Default)]
pub struct Allowance {
    /// When all that was said will have been paid for.
    spent_until: Option<Instant>,
}

impl Allowance {
    /// Lines that are `heard` may be twice as many at once, since a slow link bunches them.
    pub fn take(&mut self, is_heard: bool, now: Instant) -> bool {
        let until = self.spent_until.map_or(now, |until| until.max(now)) + BETWEEN_LINES;
        let is_allowed = until <= now + BETWEEN_LINES * (LINES_AT_ONCE << u32::from(is_heard));
        if is_allowed {
            self.spent_until = Some(until);
        }
        is_allowed
    }
}

/// The last few lines, the latest last.
#[derive(Clone, Default)]
pub struct Lines(pub Vec<Talk>);

impl Lines {
    /// Says whether it is new.
    pub fn add(&mut self, talk: &Talk) -> bool {
        let is_new = self.0.iter().all(|line| line.number != talk.number);
        self.0.extend(is_new.then(|| talk.clone()));
        if self.0.len() > LINES_KEPT {
            self.drop_one();
        }
        is_new
    }

    /// The oldest of whoever has said most, so that one talker pushes nobody else out.
    pub fn drop_one(&mut self) {
        let said = |by: &Talk| {
            let is_theirs =
                |line: &&Talk| (&line.name, line.is_watcher) == (&by.name, by.is_watcher);
            self.0.iter().filter(is_theirs).count()
        };
        let latest_first = (0..self.0.len()).rev();
        if let Some(oldest) = latest_first.max_by_key(|&index| said(&self.0[index])) {
            self.0.remove(oldest);
        }
    }
}

/// Whom the person here does not want to hear: everyone, `watchers`, or people by name.
#[derive(Default)]
pub struct Muting(HashSet<String>);

impl Muting {
    /// `None` is everyone, and hearing everyone again. Says whether they are muted now.
    pub fn switch(&mut self, whom: Option<&Name>) -> bool {
        let key = whom.map(Naming::folded).unwrap_or_default();
        let was_muted = self.0.remove(&key) || (whom.is_none() && self.is_on());
        match whom {
            None if was_muted => self.0.clear(),
            _ => self.0.extend((!was_muted).then_some(key)),
        }
        !was_muted
    }

    pub fn is_on(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn lets_through(&self, talk: &Talk) -> bool {
        let is_muted = self.0.contains("")
            || self.0.contains(&talk.name.folded())
            || (talk.is_watcher && self.0.contains("watchers"));
        talk.is_own || !is_muted
    }
}

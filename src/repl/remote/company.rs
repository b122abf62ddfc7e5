//! What a host and a guest both know of the others: who is there, what is asked, and what was said.

use std::time::{Duration, Instant};

use connect4::record::Name;
use connect4::rules::Player;

use super::talk::{Allowance, Lines, Muting};
use crate::net::message::{Asking, Proposal, Talk};
use crate::repl::game_in_hand::GameInHand;
use crate::repl::reply::Reply;

/// After this long without the other player, the ways on are offered.
const LONG_ABSENCE: Duration = Duration::from_secs(60);
/// In one position, the same request can come to nothing this often.
const MOST_TRIES: u8 = 2;

/// Whether the other player is there, or for a watcher the host.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    /// Nobody has connected yet.
    #[default]
    Awaited,
    Here,
    /// The link has dropped, and may come back.
    Lost,
    /// The other player has quit. A guest can come back.
    Left,
    /// The link has been given up, and a reply has said why.
    Gone,
}

#[derive(Default)]
pub struct Company {
    presence: Presence,
    /// Until the absence has been told as a long one.
    absent_since: Option<Instant>,
    is_long_gone: bool,
    pub(super) asking: Asking,
    /// Where the other player's disc hovers.
    pub aim: Option<usize>,
    pub(super) watchers: Vec<(u64, Name)>,
    pub(super) lines: Lines,
    pub muting: Muting,
    pub allowance: Allowance,
}

impl Company {
    pub fn presence(&self) -> Presence {
        self.presence
    }

    pub(super) fn set_presence(&mut self, presence: Presence, now: Instant) {
        let is_absent = !matches!(presence, Presence::Here | Presence::Awaited);
        self.absent_since = is_absent.then_some(now);
        (self.presence, self.is_long_gone) = (presence, false);
        (self.aim, self.asking.open) = (None, None);
    }

    pub fn is_long_gone(&self) -> bool {
        self.is_long_gone
    }

    pub fn deadline(&self) -> Option<Instant> {
        Some(self.absent_since? + LONG_ABSENCE)
    }

    pub(super) fn pass_time(&mut self, hand: &mut GameInHand) {
        if self.deadline().is_some_and(|deadline| hand.now >= deadline) {
            (self.absent_since, self.is_long_gone) = (None, true);
            hand.reply(Reply::LongGone);
        }
    }

    /// What is waiting for an answer, and who asked.
    pub fn request(&self) -> Option<(Proposal, Player)> {
        self.asking.open
    }

    pub fn has_asked_enough(&self, proposal: Proposal, side: Player) -> bool {
        self.asking.tries[side.index()][proposal as usize] >= MOST_TRIES
    }

    pub fn watchers(&self) -> impl Iterator<Item = &Name> {
        self.watchers.iter().map(|(_, name)| name)
    }

    /// Tells who has come and gone.
    pub(super) fn set_watchers(&mut self, watchers: Vec<(u64, Name)>, hand: &mut GameInHand) {
        for gone in self.watchers.iter().filter(|old| !watchers.contains(old)) {
            hand.reply(Reply::WatcherLeft(gone.1.clone()));
        }
        for come in watchers.iter().filter(|new| !self.watchers.contains(new)) {
            hand.reply(Reply::WatcherCame(come.1.clone()));
        }
        self.watchers = watchers;
    }

    /// Those that are not muted.
    pub fn lines(&self) -> Lines {
        let mut lines = self.lines.clone();
        lines.0.retain(|talk| self.muting.lets_through(talk));
        lines
    }

    pub(super) fn hear(&mut self, talk: Talk, hand: &mut GameInHand) {
        if self.lines.add(&talk) && self.muting.lets_through(&talk) {
            hand.reply(Reply::Said(talk));
        }
    }
}

//! Talk and watchers. Everyone is linked to the host alone, which passes things on.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use connect4::record::{Name, Record, printable};

use super::peer::{Peer, Presence};
use super::seating;
use crate::net::{Feature, Hello, MAX_WATCHERS, Message, Speaker, View, WatcherId};
use crate::repl::command::line_of_talk;
use crate::repl::game_in_hand::GameInHand;
use crate::repl::reply::{Refusal, Reply, Talk};
use crate::repl::request::Request;

/// A person may say so many lines at once, and then one in each `BETWEEN_LINES`.
const LINES_AT_ONCE: u32 = 5;
const BETWEEN_LINES: Duration = Duration::from_secs(2);
/// The two players and the watchers.
const MOST_SPEAKERS: u32 = 2 + MAX_WATCHERS as u32;
const LINES_KEPT: usize = 8;
const MAX_NAME_CHARS: usize = 30;

fn short_name(name: &str) -> String {
    printable(name).chars().take(MAX_NAME_CHARS).collect()
}

/// Keeps a speaker to the rate.
#[derive(Default)]
struct Allowance {
    /// When all that was said will have been paid for.
    spent_until: Option<Instant>,
}

impl Allowance {
    /// For one's own lines.
    fn take(&mut self, now: Instant) -> bool {
        self.spend(BETWEEN_LINES, LINES_AT_ONCE * BETWEEN_LINES, now)
    }

    /// For those of so many `speakers`, which a slow link may bunch together.
    fn take_heard(&mut self, speakers: u32, now: Instant) -> bool {
        self.spend(
            BETWEEN_LINES / speakers,
            2 * LINES_AT_ONCE * BETWEEN_LINES,
            now,
        )
    }

    fn spend(&mut self, cost: Duration, credit: Duration, now: Instant) -> bool {
        let until = self.spent_until.map_or(now, |until| until.max(now)) + cost;
        let is_allowed = until <= now + credit;
        if is_allowed {
            self.spent_until = Some(until);
        }
        is_allowed
    }
}

struct Watcher {
    id: WatcherId,
    name: String,
    allowance: Allowance,
}

#[derive(Default)]
pub struct Company {
    /// The latest last.
    lines: VecDeque<Talk>,
    is_muted: bool,
    own_allowance: Allowance,
    their_allowance: Allowance,
    watchers: Vec<Watcher>,
    /// Whether they are linked to this machine, which only a host's are.
    is_host: bool,
    is_list_told: bool,
    /// The game as the watchers have it, and whether its clock ran.
    shown: Option<(Record, bool)>,
}

impl Company {
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Talk> {
        self.lines.iter()
    }

    pub fn is_muted(&self) -> bool {
        self.is_muted
    }

    pub fn watchers(&self) -> impl Iterator<Item = &str> {
        self.watchers.iter().map(|watcher| watcher.name.as_str())
    }

    pub(super) fn switch_mute(&mut self) -> Reply {
        self.is_muted = !self.is_muted;
        self.lines.clear();
        Reply::MuteSwitched {
            is_muted: self.is_muted,
        }
    }

    pub(super) fn forget_who_was_told(&mut self) {
        self.is_list_told = false;
    }

    pub(super) fn send(&self, message: &Message, except: Option<WatcherId>, hand: &mut GameInHand) {
        for &Watcher { id, .. } in &self.watchers {
            if self.is_host && Some(id) != except {
                hand.request(Request::SendToWatcher(id, message.clone()));
            }
        }
    }

    pub(super) fn remove_watcher(&mut self, id: WatcherId, hand: &mut GameInHand) {
        if let Some(index) = self.watchers.iter().position(|watcher| watcher.id == id) {
            self.is_list_told = false;
            hand.reply(Reply::WatcherLeft(self.watchers.remove(index).name));
        }
    }

    /// The host's list.
    pub(super) fn take_watchers(
        &mut self,
        mut list: Vec<(WatcherId, String)>,
        hand: &mut GameInHand,
    ) {
        list.truncate(MOST_SPEAKERS as usize);
        let before: Vec<_> = self.watchers.iter().map(|watcher| watcher.id).collect();
        for &id in before
            .iter()
            .filter(|&&id| list.iter().all(|(other, _)| *other != id))
        {
            self.remove_watcher(id, hand);
        }
        for (id, name) in list {
            if self.watchers.iter().all(|watcher| watcher.id != id) {
                self.add_watcher(id, &name, hand);
            }
        }
    }

    fn add_watcher(&mut self, id: WatcherId, name: &str, hand: &mut GameInHand) {
        let (name, allowance) = (short_name(name), Allowance::default());
        hand.reply(Reply::WatcherCame(name.clone()));
        self.watchers.push(Watcher {
            id,
            name,
            allowance,
        });
        (self.is_list_told, self.shown) = (false, None);
    }

    fn show(&mut self, by: &Speaker, text: String, hand: &mut GameInHand) {
        let talk = Talk {
            name: short_name(&by.name),
            is_watcher: by.is_watcher,
            text,
        };
        if self.lines.len() == LINES_KEPT {
            self.lines.pop_front();
        }
        self.lines.push_back(talk.clone());
        hand.reply(Reply::Said(talk));
    }
}

impl Peer {
    pub fn company(&self) -> &Company {
        &self.company
    }

    /// Whether there is anyone to hear.
    pub fn can_talk(&self) -> bool {
        self.is_listening(Feature::Talk) || (self.is_host() && !self.company.watchers.is_empty())
    }

    pub(super) fn say(&mut self, text: String, hand: &mut GameInHand) -> Result<(), Refusal> {
        if !self.can_talk() {
            return Err(if self.can(Feature::Talk) {
                Refusal::NobodyToHear
            } else {
                Refusal::PeerTooOld
            });
        } else if !self.company.own_allowance.take(hand.now) {
            return Err(Refusal::TalkingTooFast);
        }
        let by = match hand.remote() {
            Some(remote) if !self.is_watcher() => player(hand.record().name(remote.side.other())),
            _ => Speaker {
                name: self.name.as_ref().map_or("You".into(), Name::to_string),
                is_watcher: true,
            },
        };
        self.pass_on(&by, &text, None, true, hand);
        self.company.show(&by, text, hand);
        Ok(())
    }

    /// What is too long or too soon is dropped, as an honest machine would not have sent it.
    pub(super) fn hear_line(&mut self, by: Option<Speaker>, text: &str, hand: &mut GameInHand) {
        let speakers = if self.is_host() { 1 } else { MOST_SPEAKERS };
        let (Some(text), Some(remote), Presence::Here) =
            (line_of_talk(text), hand.remote(), self.presence)
        else {
            return;
        };
        if self.company.their_allowance.take_heard(speakers, hand.now) {
            let by = by
                .filter(|_| !self.is_host())
                .unwrap_or(player(hand.record().name(remote.side)));
            self.hear_out(&by, text, None, hand);
        }
    }

    /// A watcher can say hello, and then talk. Anything else but its goodbye gets it dropped.
    pub(super) fn hear_watcher(&mut self, id: WatcherId, bytes: &[u8], hand: &mut GameInHand) {
        let known = self
            .company
            .watchers
            .iter_mut()
            .find(|watcher| watcher.id == id);
        match (Message::decode(bytes), known) {
            (Some(Message::Hello(hello)), None) => {
                let name = hello.name.and_then(|name| Name::new(&name).ok());
                let name = name.map_or(format!("Watcher {}", id.0), |name| name.to_string());
                let hello = Hello {
                    can: Feature::ALL.into(),
                    name: None,
                    evenings: None,
                };
                hand.request(Request::SendToWatcher(id, Message::Hello(hello)));
                self.company.is_host = true;
                self.company.add_watcher(id, &name, hand);
            }
            (Some(Message::Say { text, .. }), Some(watcher)) => {
                if let Some(text) =
                    line_of_talk(&text).filter(|_| watcher.allowance.take_heard(1, hand.now))
                {
                    let by = Speaker {
                        name: watcher.name.clone(),
                        is_watcher: true,
                    };
                    self.hear_out(&by, text, Some(id), hand);
                }
            }
            _ => hand.request(Request::DropWatcher(id)),
        }
    }

    /// Sends the watchers the game, and everyone the list of watchers, if those have changed.
    pub(super) fn tell_company(&mut self, hand: &mut GameInHand) {
        if !self.company.is_host {
            return;
        }
        let clock_runs = hand.timekeeper().running(hand.record()).is_some();
        let mut shown = (hand.record().clone(), clock_runs);
        // Watchers run the clock themselves, and are put right once a second.
        for left in shown.0.clock.iter_mut().flat_map(|clock| &mut clock.left) {
            *left = Duration::from_secs(left.as_secs());
        }
        if !self.company.watchers.is_empty() && self.company.shown.as_ref() != Some(&shown) {
            let game = seating::text_for_guest(hand.record(), true);
            self.company
                .send(&Message::View(View { game, clock_runs }), None, hand);
            self.company.shown = Some(shown);
        }
        if !std::mem::replace(&mut self.company.is_list_told, true) {
            let list = self
                .company
                .watchers
                .iter()
                .map(|watcher| (watcher.id, watcher.name.clone()));
            let message = Message::Watchers(list.collect());
            self.company.send(&message, None, hand);
            if self.is_listening(Feature::Watchers) {
                hand.send(message);
            }
        }
    }

    /// `from` a watcher, or else from the other end of the link.
    fn hear_out(
        &mut self,
        by: &Speaker,
        text: String,
        from: Option<WatcherId>,
        hand: &mut GameInHand,
    ) {
        self.pass_on(by, &text, from, from.is_some(), hand);
        if !self.company.is_muted {
            self.company.show(by, text, hand);
        }
    }

    fn pass_on(
        &self,
        by: &Speaker,
        text: &str,
        from: Option<WatcherId>,
        is_for_the_peer: bool,
        hand: &mut GameInHand,
    ) {
        let message = Message::Say {
            by: self.is_host().then(|| by.clone()),
            text: text.into(),
        };
        self.company.send(&message, from, hand);
        if is_for_the_peer && self.is_listening(Feature::Talk) {
            hand.send(message);
        }
    }

    fn is_listening(&self, feature: Feature) -> bool {
        self.presence == Presence::Here && self.can(feature)
    }
}

fn player(name: &Name) -> Speaker {
    Speaker {
        name: short_name(name.as_str()),
        is_watcher: false,
    }
}

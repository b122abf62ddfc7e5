//! Those who have called the host: who has the seat, who watches, and who has to wait for a yes.

use std::time::{Duration, Instant};

use connect4::record::Name;

use super::company::{Company, Presence};
use super::talk::{Allowance, short_name};
use crate::evening::{Action, Id, Naming, Place};
use crate::net::LinkId;
use crate::net::message::{Hello, Talk, ToGuest, encode};
use crate::repl::game_in_hand::GameInHand;
use crate::repl::reply::Reply;
use crate::repl::request::Request;

pub const MAX_WATCHERS: usize = 8;
/// For a hello, for the host's word to a newcomer, and for the answer to a request.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// A guest whose machine has died keeps the seat until its link is found silent. Whoever comes this
/// soon before that may be the same person.
const SOON: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// It has not said hello.
    Unknown,
    Knocking,
    Guest,
    Watcher,
}

pub struct Caller {
    pub id: LinkId,
    pub part: Part,
    hello: Hello,
    since: Instant,
    pub allowance: Allowance,
    /// The evening that it has been sent the whole of.
    pub has_evening: Option<Id>,
}

impl Caller {
    pub fn is_inside(&self) -> bool {
        matches!(self.part, Part::Guest | Part::Watcher)
    }

    pub fn watchers_name(&self) -> Name {
        let numbered = || Name::known(&format!("Watcher {}", self.id.0));
        self.hello.name.as_ref().map_or_else(numbered, short_name)
    }

    pub fn tell_line(&self, talk: &Talk, is_own: bool, hand: &mut GameInHand) {
        let talk = talk.clone();
        self.send(&ToGuest::Said(Talk { is_own, ..talk }), hand);
    }

    pub fn send(&self, message: &ToGuest, hand: &mut GameInHand) {
        hand.request(Request::Send(self.id, encode(message)));
    }
}

#[derive(Default)]
pub struct Door {
    pub company: Company,
    pub callers: Vec<Caller>,
    /// Where the guest is on the screen.
    pub place: Place,
    /// The token of whoever had the seat last.
    guests_token: Option<Id>,
}

impl Door {
    pub fn new(place: Place) -> Door {
        Door {
            place,
            ..Door::default()
        }
    }

    pub fn find(&self, test: impl Fn(&Caller) -> bool) -> Option<usize> {
        self.callers.iter().position(test)
    }

    /// Who wants the seat, if the host is being asked. They may have given no name.
    pub fn knocker(&self) -> Option<Option<&Name>> {
        let knocker = self.find(|caller| caller.part == Part::Knocking)?;
        Some(self.callers[knocker].hello.name.as_ref())
    }

    pub fn open_to(&mut self, id: LinkId, since: Instant) {
        self.callers.push(Caller {
            id,
            part: Part::Unknown,
            hello: Hello::default(),
            since,
            allowance: Allowance::default(),
            has_evening: None,
        });
    }

    pub fn greet(&mut self, id: LinkId, hello: Hello, hand: &mut GameInHand) {
        let is_same = |token: Option<Id>| token.is_some() && token == hello.token;
        // Its earlier connection is dead, though that has not been noticed here.
        if let Some(earlier) = self.find(|caller| is_same(caller.hello.token)) {
            self.show_out(earlier, Presence::Lost, hand);
        }
        let is_back = is_same(self.guests_token);
        if let Some(knocker) = self.find(|caller| is_back && caller.part == Part::Knocking) {
            self.turn_away(knocker, &ToGuest::Refused, hand);
        }
        let Some(index) = self.find(|caller| caller.id == id) else {
            return;
        };
        let taken = self.find(|caller| matches!(caller.part, Part::Guest | Part::Knocking));
        let wants_seat = !hello.only_to_watch && taken.is_none();
        self.callers[index].hello = hello;
        let is_stranger = !is_back && self.is_a_stranger(index, hand);
        let (evening, place) = (hand.evening(), self.place);
        let is_anothers = evening.at(place).is_remote && evening.has_anything_of(place);
        if wants_seat && is_stranger && is_anothers {
            self.callers[index].part = Part::Knocking;
            self.callers[index].send(&ToGuest::Wait, hand);
            hand.reply(Reply::Knocked);
        } else if wants_seat {
            self.seat(index, is_stranger, hand);
        } else if self.company.watchers.len() < MAX_WATCHERS {
            self.callers[index].part = Part::Watcher;
            self.list_watchers(hand);
        } else {
            self.turn_away(index, &ToGuest::Full, hand);
        }
    }

    fn is_a_stranger(&self, index: usize, hand: &GameInHand) -> bool {
        let Hello { name, evenings, .. } = &self.callers[index].hello;
        (hand.evening()).is_a_stranger(self.place, name.as_ref(), evenings.as_deref())
    }

    fn seat(&mut self, index: usize, is_newcomer: bool, hand: &mut GameInHand) {
        let caller = &mut self.callers[index];
        let token = std::mem::replace(&mut self.guests_token, caller.hello.token);
        // It may have changed its name since it first came.
        let name = caller.hello.name.clone();
        let name = name.filter(|_| token.is_none() || token != self.guests_token);
        (caller.part, caller.has_evening) = (Part::Guest, None);
        let is_back = !is_newcomer && self.company.presence() != Presence::Awaited;
        self.company.set_presence(Presence::Here, hand.now);
        let seat = hand.evening().seat_at(self.place);
        let sat = hand.apply_seat(seat, &Action::Sit { name, is_newcomer });
        debug_assert!(sat.is_ok(), "a guest can always sit down");
        hand.reply(Reply::Arrived { is_back });
        self.list_watchers(hand);
    }

    /// The games of the guest before stay saved.
    pub fn answer_knock(&mut self, is_agreed: bool, hand: &mut GameInHand) {
        match self.find(|caller| caller.part == Part::Knocking) {
            Some(knocker) if is_agreed => self.seat(knocker, true, hand),
            Some(knocker) => self.turn_away(knocker, &ToGuest::Refused, hand),
            None => {}
        }
    }

    fn turn_away(&mut self, index: usize, last_word: &ToGuest, hand: &mut GameInHand) {
        self.callers[index].send(last_word, hand);
        self.show_out(index, Presence::Left, hand);
    }

    /// `how` is what becomes of the guest's presence, if this is the guest.
    pub fn show_out(&mut self, index: usize, how: Presence, hand: &mut GameInHand) {
        let caller = self.callers.remove(index);
        hand.request(Request::HangUp(caller.id));
        match caller.part {
            Part::Unknown => {}
            Part::Knocking => hand.reply(Reply::SeatKept),
            Part::Watcher => self.list_watchers(hand),
            Part::Guest if how == Presence::Lost => {
                self.company.set_presence(how, hand.now);
                // Its clock ran here while the link was silent.
                hand.take_guests_time(Duration::MAX);
                hand.reply(Reply::LinkLost);
            }
            Part::Guest => {
                self.company.set_presence(how, hand.now);
                hand.reply(Reply::Left);
            }
        }
    }

    /// Gives the seat to a watcher who has just come for it, and is the guest started afresh.
    pub fn seat_returner(&mut self, hand: &mut GameInHand) {
        let is_the_guest = |&index: &usize| {
            let (caller, hello) = (&self.callers[index], &self.callers[index].hello);
            let wanted_seat = caller.part == Part::Watcher && !hello.only_to_watch;
            let can_be_known = hello.name.is_some() || hello.evenings.is_some();
            let is_new = hand.now < caller.since + SOON;
            wanted_seat && is_new && can_be_known && !self.is_a_stranger(index, hand)
        };
        let returner = (0..self.callers.len()).find(is_the_guest);
        if let Some(index) = returner.filter(|_| self.company.presence() == Presence::Lost) {
            self.seat(index, false, hand);
        }
    }

    fn list_watchers(&mut self, hand: &mut GameInHand) {
        let is_watcher = |caller: &&Caller| caller.part == Part::Watcher;
        let watchers = self.callers.iter().filter(is_watcher);
        let list = watchers.map(|watcher| (watcher.id.0, watcher.watchers_name()));
        self.company.set_watchers(list.collect(), hand);
    }

    pub fn deadline(&self) -> Option<Instant> {
        let outside = self.callers.iter().filter(|caller| !caller.is_inside());
        outside.map(|caller| caller.since + PATIENCE).min()
    }

    pub fn pass_time(&mut self, hand: &mut GameInHand) {
        let now = hand.now;
        let is_overdue = |caller: &Caller| !caller.is_inside() && now >= caller.since + PATIENCE;
        while let Some(index) = self.find(is_overdue) {
            // One whose hello is only stuck on the way may call again.
            match self.callers[index].part {
                Part::Knocking => self.turn_away(index, &ToGuest::Refused, hand),
                _ => self.show_out(index, Presence::Lost, hand),
            }
        }
        self.company.pass_time(hand);
    }
}

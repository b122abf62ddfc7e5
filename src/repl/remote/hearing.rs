//! What is done about each thing that the other machine says.

use std::time::Duration;

use connect4::record::Name;

use super::door::Entry;
use super::peer::{Peer, Presence};
use super::{merge, proposals, seating, watching};
use crate::net::{Door, Feature, LinkError, LinkEvent, Message, State};
use crate::repl::game_in_hand::GameInHand;
use crate::repl::reply::{Breach, Reply};
use crate::repl::request::Request;

impl Peer {
    pub fn hear(&mut self, event: LinkEvent, hand: &mut GameInHand) {
        match event {
            LinkEvent::Up(admission) => self.greet(admission, hand),
            // They were still on their way when the link was dropped from this end.
            LinkEvent::Message(_) if self.entry == Entry::Closed => {}
            LinkEvent::Message(bytes) => {
                if let Err(breach) = self.receive(&bytes, hand) {
                    self.cut_off(breach, hand);
                }
            }
            LinkEvent::FromWatcher(id, bytes) => self.hear_watcher(id, &bytes, hand),
            LinkEvent::WatcherGone(id) => self.company.remove_watcher(id, hand),
            LinkEvent::Down if !self.is_seated => {
                self.fail(Reply::LinkFailed(LinkError::HungUp), hand)
            }
            LinkEvent::Down => self.lose(Presence::Lost, hand),
            LinkEvent::Failed(error) => self.fail(Reply::LinkFailed(error), hand),
        }
    }

    pub(super) fn is_behind(&self) -> bool {
        self.theirs.is_some() && !self.is_caught_up && self.knocker().is_none()
    }

    /// Takes one step towards their latest state, and says whether there was one to take.
    pub fn catch_up(&mut self, hand: &mut GameInHand) -> bool {
        if self.entry == Entry::Admitted {
            self.send_game(hand);
            return true;
        }
        let Some(theirs) = self.theirs.as_ref().filter(|_| self.is_behind()) else {
            return false;
        };
        if !self.is_host() && take_ids(theirs, hand) {
            return true;
        }
        let is_level = hand
            .remote()
            .is_some_and(|remote| remote.answers == theirs.answers);
        let fresh_id = hand.fresh_number();
        match merge::next_step(hand.record(), theirs, fresh_id) {
            Err(breach) => self.cut_off(breach, hand),
            Ok(Some((_, Reply::Claimed { .. }))) if !self.may_claim => {
                self.cut_off(Breach::FalseResult, hand)
            }
            Ok(_) if self.presence != Presence::Here => self.welcome(hand),
            Ok(Some((record, reply))) => {
                self.aim = None;
                if let (Reply::Rejected { by }, Some(open)) = (&reply, self.asking.open.take()) {
                    self.asking.count(open.proposal, by.other(), &record);
                }
                hand.follow(record, reply);
                // Before anyone is told of the step, and of the time that it left.
                self.take_time(hand);
            }
            Ok(None) => {
                let has_seen_us_lose = is_level
                    && theirs
                        .loss
                        .is_some_and(|loss| !loss.by_sender && !loss.claimed);
                self.is_caught_up = true;
                self.may_claim &= !is_level;
                self.take_time(hand);
                if let Some(setting) = self.take_name(hand) {
                    hand.reply(Reply::Set {
                        setting,
                        is_fresh_board: false,
                    });
                }
                let fresh = hand.fresh_number();
                hand.edit(|record| {
                    self.take_own_name(record, fresh);
                    // Then no yes is coming to an undo that was withdrawn before that.
                    if let Some(remote) = record.remote.as_mut().filter(|_| has_seen_us_lose) {
                        remote.withdrawn_undo = None;
                    }
                });
                self.take_proposal(hand);
            }
        }
        true
    }

    fn welcome(&mut self, hand: &mut GameInHand) {
        let is_someone_else = self.take_name(hand).is_some();
        let is_back = self.presence != Presence::Awaited && !is_someone_else;
        self.presence = Presence::Here;
        self.company.forget_who_was_told();
        hand.request(Request::KeepGuest);
        hand.request(Request::Background);
        hand.reply(Reply::Arrived { is_back });
        let lacks: Vec<_> = Feature::ALL
            .into_iter()
            .filter(|&feature| !self.can(feature))
            .collect();
        if !lacks.is_empty() && !std::mem::replace(&mut self.has_told_of_lack, true) {
            hand.reply(Reply::OlderPeer(lacks));
        }
    }

    fn receive(&mut self, bytes: &[u8], hand: &mut GameInHand) -> Result<(), Breach> {
        match Message::decode(bytes).ok_or(Breach::Unreadable)? {
            Message::Hello(hello) if self.entry == Entry::AwaitingHello => {
                self.take_hello(hello, hand)?
            }
            _ if self.entry == Entry::AwaitingHello => return Err(Breach::Unreadable),
            Message::Goodbye if self.is_seated => {
                self.lose(Presence::Left, hand);
                self.theirs = None;
                proposals::withdraw(hand);
                self.hang_up(hand);
            }
            // Nothing counts until the host has said yes.
            _ if self.knocker().is_some() && self.theirs.is_none() => {}
            Message::Door(Door::Wait) if !self.is_host() => hand.reply(Reply::HostIsAsked),
            Message::Door(Door::Refused) if !self.is_host() => self.fail(Reply::TurnedAway, hand),
            Message::View(view) if self.is_watcher() => {
                let is_back =
                    std::mem::replace(&mut self.presence, Presence::Here) == Presence::Lost;
                self.do_watched_clocks_run = view.clock_runs;
                if watching::see(&view, is_back, hand)? {
                    self.aim = None;
                }
                self.is_seated = true;
            }
            Message::Game(_) | Message::State(_) if self.is_watcher() => {
                return Err(Breach::Unreadable);
            }
            Message::Game(_) if self.is_seated => {}
            Message::Game(text) => {
                let hosts = seating::read_hosts(&text).ok_or(Breach::Unreadable)?;
                hand.request(Request::FindOwnCopy(Box::new(hosts)));
            }
            _ if !self.is_seated => return Err(Breach::Unreadable),
            Message::State(state) => self.take_state(state, hand),
            Message::Aim(column) => {
                let aim = column.filter(|&column| column < hand.record().game.rules().columns());
                if std::mem::replace(&mut self.aim, aim) != aim {
                    self.company.send(&Message::Aim(aim), None, hand);
                }
            }
            Message::Say { by, text } => self.hear_line(by, &text, hand),
            Message::Watchers(list) if !self.is_host() => self.company.take_watchers(list, hand),
            _ => return Err(Breach::Unreadable),
        }
        Ok(())
    }

    fn take_state(&mut self, state: State, hand: &mut GameInHand) {
        if self.entry == Entry::Unnamed {
            self.entry = Entry::Open;
            let name = Name::new(&state.name).ok();
            if self.is_newcomer(name.as_ref(), None, hand.record()) {
                self.knock(name, hand);
            }
        }
        let brings_news = |old: &State| {
            (old.answers, old.moves.len(), old.loss)
                != (state.answers, state.moves.len(), state.loss)
        };
        self.may_gain_time = self.theirs.as_ref().is_none_or(brings_news);
        self.theirs = Some(state);
        self.is_caught_up = false;
    }

    fn lose(&mut self, presence: Presence, hand: &mut GameInHand) {
        if self.knocker().is_some() {
            self.theirs = None;
            hand.reply(Reply::SeatKept);
        }
        (self.entry, self.aim) = (Entry::Closed, None);
        if self.presence == Presence::Here {
            self.presence = presence;
            // Their clock has run on here for as long as the silence went unnoticed.
            self.may_gain_time = true;
            self.take_time(hand);
            hand.reply(if presence == Presence::Left {
                Reply::Left
            } else {
                Reply::LinkLost
            });
        }
    }

    fn fail(&mut self, why: Reply, hand: &mut GameInHand) {
        (self.entry, self.presence) = (Entry::Closed, Presence::Gone);
        hand.request(Request::CloseLink);
        hand.reply(why);
    }

    fn cut_off(&mut self, breach: Breach, hand: &mut GameInHand) {
        (self.entry, self.aim, self.theirs) = (Entry::Closed, None, None);
        if self.presence != Presence::Awaited || !self.is_host() {
            self.presence = Presence::Gone;
        }
        self.hang_up(hand);
        hand.reply(Reply::CutOff(breach));
    }

    /// A host goes on listening.
    fn hang_up(&self, hand: &mut GameInHand) {
        hand.request(if self.is_host() {
            Request::Disconnect
        } else {
            Request::CloseLink
        });
    }

    fn take_time(&mut self, hand: &mut GameInHand) {
        if let (Some(theirs), Some(remote)) = (&self.theirs, hand.remote())
            && let Some(time) = theirs.time_ms
            && theirs.answers == remote.answers
        {
            let may_gain = std::mem::take(&mut self.may_gain_time);
            hand.correct_clock(remote.side, Duration::from_millis(time), may_gain);
        }
    }
}

/// Has a guest's save known for the same game as the host's. Says whether that changed anything.
fn take_ids(hosts: &State, hand: &mut GameInHand) -> bool {
    let mut record = hand.record().clone();
    if let (Some(ids), Some(remote)) = (hosts.ids, record.remote)
        && let (Some(game), Some(series)) = (&mut record.identity, &mut record.series)
        && hosts.answers == remote.answers
    {
        (game.id, series.id) = ids;
    }
    let is_new = record != *hand.record();
    hand.amend(record);
    is_new
}

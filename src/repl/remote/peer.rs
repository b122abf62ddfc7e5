//! The other machine: whether it is there, and what it last said.

use std::time::{Duration, Instant};

use connect4::record::{Name, Proposal, Record};

use super::state::{proposal_in, state_of};
use super::{merge, proposals, seating};
use crate::net::{Invitation, LinkError, LinkEvent, Message, State};
use crate::repl::command::ListenAt;
use crate::repl::configure;
use crate::repl::game_in_hand::GameInHand;
use crate::repl::players::{Place, PlayerKind};
use crate::repl::reply::{Breach, Reply};
use crate::repl::request::{Report, Request, SavedGame};
use crate::repl::setting::{Setting, WhenLinked};

/// Each new name is saved, so a flood of them must not reach the disk.
const BETWEEN_RENAMES: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Nobody has connected yet.
    Awaited,
    Here,
    /// The link has dropped, and may come back.
    Lost,
    /// The other player has quit. A guest can come back.
    Left,
    /// The link has been given up, and a reply has said why.
    Gone,
}

pub struct Peer {
    /// `None` for a guest, which has no invitations either.
    listens_at: Option<ListenAt>,
    invitations: Vec<Invitation>,
    presence: Presence,
    /// Whether the game in hand is the one that the two share. A guest's is not at first.
    is_seated: bool,
    /// Whether a guest may have a copy of the game.
    is_game_shared: bool,
    is_connected: bool,
    /// What a guest wants to be called. It waits while the game is one that someone else finished.
    name: Option<Name>,
    /// Their latest state, and whether the game has caught up with it.
    theirs: Option<State>,
    is_caught_up: bool,
    /// Whether that state brought more than the passing of time, so that their clock may have
    /// fallen behind here by the link's delay.
    may_gain_time: bool,
    sent: Option<State>,
    /// The count of answers at which their proposal was last announced.
    announced: Option<u32>,
    last_rename: Option<Instant>,
    aim: Option<usize>,
}

impl Peer {
    /// Makes the game in hand one for a guest to join.
    pub fn host(
        at: ListenAt,
        invitations: Vec<Invitation>,
        hand: &mut GameInHand,
        now: Instant,
    ) -> Peer {
        let fresh = hand.fresh_number();
        let is_game_shared = hand.last_remote().is_some();
        let record = seating::for_host(hand.record(), hand.last_remote(), fresh);
        if hand.record().bot.is_some() || record.status() != hand.record().status() {
            hand.leave_for(record.clone(), now);
        }
        let is_begun = !record.game.moves().is_empty();
        hand.take_up(record, now);
        hand.coaching = Default::default();
        if is_begun {
            hand.save();
        }
        hand.reply(Reply::Hosting);
        Peer {
            listens_at: Some(at),
            invitations,
            is_seated: true,
            is_game_shared,
            ..Peer::new(None)
        }
    }

    /// The game in hand stays until the host's has come.
    pub fn call(name: Option<Name>, hand: &mut GameInHand) -> Peer {
        hand.unlink();
        Peer::new(name)
    }

    fn new(name: Option<Name>) -> Peer {
        Peer {
            listens_at: None,
            invitations: Vec::new(),
            presence: Presence::Awaited,
            is_seated: false,
            is_game_shared: false,
            is_connected: false,
            name,
            theirs: None,
            is_caught_up: true,
            may_gain_time: false,
            sent: None,
            announced: None,
            last_rename: None,
            aim: None,
        }
    }

    pub fn invitations(&self) -> &[Invitation] {
        &self.invitations
    }

    pub fn is_host(&self) -> bool {
        self.listens_at.is_some()
    }

    pub fn listens_at(&self) -> Option<ListenAt> {
        self.listens_at
    }

    pub fn presence(&self) -> Presence {
        self.presence
    }

    /// Until a guest has seen the game, the host can change it alone.
    pub fn are_settings_open(&self) -> bool {
        self.is_host() && !self.is_game_shared
    }

    pub fn allows(&self, when: WhenLinked, record: &Record) -> bool {
        match when {
            WhenLinked::Always => true,
            WhenLinked::ByOwner(place) => {
                PlayerKind::of(record, place.side(record)) != PlayerKind::Remote
            }
            WhenLinked::WhileAlone => self.presence != Presence::Here,
            WhenLinked::BeforeTheGuest => self.are_settings_open(),
            WhenLinked::Never => false,
        }
    }

    /// Whether the shared game has been left, or the call has come to nothing.
    pub fn is_done(&self, record: &Record) -> bool {
        record.remote.is_none() && (self.is_seated || self.presence == Presence::Gone)
    }

    pub fn lets_clocks_run(&self, record: &Record) -> bool {
        let has_proposed = record
            .remote
            .is_some_and(|remote| remote.proposal.is_some());
        self.presence == Presence::Here && !has_proposed && self.proposal(record).is_none()
    }

    /// Where their disc hovers.
    pub fn aim(&self) -> Option<usize> {
        self.aim
    }

    /// What they are waiting for an answer to. If both propose at once, the host's comes first.
    pub fn proposal(&self, record: &Record) -> Option<Proposal> {
        if !self.is_caught_up || record.remote?.proposal.is_some() {
            return None;
        }
        proposal_in(self.theirs.as_ref()?, record)
    }

    pub fn hear(&mut self, event: LinkEvent, hand: &mut GameInHand) {
        match event {
            LinkEvent::Up => {
                self.is_connected = true;
                self.is_game_shared = true;
                self.sent = None;
                if self.is_host() {
                    hand.request(Request::Send(Message::Game(seating::text_for_guest(
                        hand.record(),
                    ))));
                }
            }
            // They were still on their way when the link was dropped from this end.
            LinkEvent::Message(_) if !self.is_connected => {}
            LinkEvent::Message(bytes) => {
                if let Err(breach) = self.receive(&bytes, hand) {
                    self.cut_off(breach, hand);
                }
            }
            LinkEvent::Down if !self.is_seated => {
                self.hear(LinkEvent::Failed(LinkError::HungUp), hand)
            }
            LinkEvent::Down => self.lose(Presence::Lost, hand),
            LinkEvent::Failed(error) => {
                self.is_connected = false;
                self.presence = Presence::Gone;
                hand.request(Request::CloseLink);
                hand.reply(Reply::LinkFailed(error));
            }
        }
    }

    /// Gives a guest its own save of the host's game if there is one to go on from, and else the host's.
    pub fn take_seat(
        &mut self,
        hosts: &Record,
        saves: Vec<SavedGame>,
        hand: &mut GameInHand,
        now: Instant,
    ) {
        let latest = saves
            .iter()
            .find(|game| seating::is_guests_copy(&game.record, hosts));
        let same = saves
            .iter()
            .find(|game| seating::is_same_result(&game.record, hosts));
        let mut record = seating::for_guest(hosts);
        let own = match (latest, same) {
            (Some(game), _) if seating::can_agree(&game.record, hosts) => {
                record = game.record.clone();
                Some(game)
            }
            (_, Some(game)) => {
                let remote = record.remote;
                record = game.record.clone();
                record.remote = remote;
                Some(game)
            }
            _ => None,
        };
        if let Some(game) = own {
            let (name, in_hand) = (game.name.clone(), Box::new(hand.record().clone()));
            hand.request(Request::GoOnSaving { name, in_hand });
        } else {
            hand.leave_for(hand.record().clone(), now);
            if let Some(game) = latest {
                hand.reply(Reply::Report(Report::LeftBehind(game.name.clone())));
            }
        }
        self.take_own_name(&mut record, hand.fresh_number());
        hand.take_up(record, now);
        hand.coaching = Default::default();
        hand.save();
        self.is_seated = true;
    }

    /// Takes one step towards their latest state, and says whether there was one to take.
    pub fn catch_up(&mut self, hand: &mut GameInHand, now: Instant) -> bool {
        let (Some(theirs), false) = (&self.theirs, self.is_caught_up) else {
            return false;
        };
        if !self.is_host() && take_ids(theirs, hand) {
            return true;
        }
        let fresh_id = hand.fresh_number();
        match merge::next_step(hand.record(), theirs, fresh_id) {
            Err(breach) => self.cut_off(breach, hand),
            Ok(_) if self.presence != Presence::Here => {
                let is_someone_else = self.take_name(hand, now).is_some();
                hand.request(Request::Background);
                hand.reply(Reply::Arrived {
                    is_back: self.presence != Presence::Awaited && !is_someone_else,
                });
                self.presence = Presence::Here;
            }
            Ok(Some((record, reply))) => {
                self.aim = None;
                hand.follow(record, reply, now);
            }
            Ok(None) => {
                self.is_caught_up = true;
                self.take_time(hand);
                if let Some(setting) = self.take_name(hand, now) {
                    hand.reply(Reply::Set {
                        setting,
                        is_fresh_board: false,
                    });
                }
                let mut record = hand.record().clone();
                self.take_own_name(&mut record, hand.fresh_number());
                hand.amend(record);
                self.take_proposal(hand, now);
            }
        }
        true
    }

    /// Sends the state of the game, if they have not had it as it is.
    pub fn tell(&mut self, hand: &mut GameInHand) {
        let Some(remote) = hand.record().remote else {
            return;
        };
        let state = state_of(hand.record(), remote);
        if self.is_connected && self.is_seated && self.sent.as_ref() != Some(&state) {
            self.sent = Some(state.clone());
            hand.request(Request::Send(Message::State(state)));
        }
    }

    fn receive(&mut self, bytes: &[u8], hand: &mut GameInHand) -> Result<(), Breach> {
        match Message::decode(bytes).ok_or(Breach::Unreadable)? {
            Message::Game(_) if self.is_seated => {}
            Message::Game(text) => {
                let hosts = seating::read_hosts(&text).ok_or(Breach::Unreadable)?;
                hand.request(Request::FindOwnCopy(Box::new(hosts)));
            }
            _ if !self.is_seated => return Err(Breach::Unreadable),
            Message::State(state) => {
                let brings_news = |old: &State| {
                    (old.answers, old.moves.len(), old.loss)
                        != (state.answers, state.moves.len(), state.loss)
                };
                self.may_gain_time =
                    self.presence != Presence::Here || self.theirs.as_ref().is_none_or(brings_news);
                self.theirs = Some(state);
                self.is_caught_up = false;
            }
            Message::Aim(column) => {
                self.aim = column.filter(|&column| column < hand.record().game.rules().columns())
            }
            Message::Goodbye => {
                self.lose(Presence::Left, hand);
                self.theirs = None;
                proposals::withdraw(hand);
                hand.request(if self.is_host() {
                    Request::Disconnect
                } else {
                    Request::CloseLink
                });
            }
        }
        Ok(())
    }

    fn lose(&mut self, presence: Presence, hand: &mut GameInHand) {
        self.is_connected = false;
        self.aim = None;
        if self.presence == Presence::Here {
            self.presence = presence;
            hand.reply(if presence == Presence::Left {
                Reply::Left
            } else {
                Reply::LinkLost
            });
        }
    }

    /// A host goes on listening, for a guest that plays fair.
    fn cut_off(&mut self, breach: Breach, hand: &mut GameInHand) {
        self.is_connected = false;
        self.aim = None;
        self.theirs = None;
        if self.presence != Presence::Awaited || !self.is_host() {
            self.presence = Presence::Gone;
        }
        hand.request(if self.is_host() {
            Request::Disconnect
        } else {
            Request::CloseLink
        });
        hand.reply(Reply::CutOff(breach));
    }

    fn take_time(&mut self, hand: &mut GameInHand) {
        if let (Some(theirs), Some(remote)) = (&self.theirs, hand.record().remote)
            && let Some(time) = theirs.time_ms
            && theirs.answers == remote.answers
        {
            hand.correct_clock(remote.side, Duration::from_millis(time), self.may_gain_time);
        }
    }

    /// Their name, if it is new. A newcomer's waits for the next game if this one is over.
    fn take_name(&mut self, hand: &mut GameInHand, now: Instant) -> Option<Setting> {
        let mut record = hand.record().clone();
        let side = record.remote?.side;
        let name = Name::new(&self.theirs.as_ref()?.name).ok()?;
        let is_too_soon = self
            .last_rename
            .is_some_and(|last| now < last + BETWEEN_RENAMES);
        if is_too_soon || !configure::may_rename(&record, side, &name) {
            return None;
        }
        configure::rename(&mut record, side, &name, hand.fresh_number());
        if record == *hand.record() {
            return None;
        }
        let setting = Setting::Name(Place::of(side, &record), record.name(side).clone());
        hand.amend(record);
        self.last_rename = Some(now);
        Some(setting)
    }

    fn take_own_name(&mut self, record: &mut Record, fresh: u32) {
        let Some(side) = record.remote.map(|remote| remote.side.other()) else {
            return;
        };
        if let Some(name) = self
            .name
            .take_if(|name| configure::may_rename(record, side, name))
        {
            configure::rename(record, side, &name, fresh);
        }
    }

    fn take_proposal(&mut self, hand: &mut GameInHand, now: Instant) {
        let mut record = hand.record().clone();
        let Some(proposal) = self
            .theirs
            .as_ref()
            .and_then(|theirs| proposal_in(theirs, &record))
        else {
            return;
        };
        let Some(remote) = &mut record.remote else {
            return;
        };
        match remote.proposal.take() {
            Some(_) if self.is_host() => return,
            Some(Proposal::Rematch) if proposal == Proposal::Rematch => {
                return proposals::answer(hand, proposal, true, now);
            }
            _ => {}
        }
        if proposals::check(hand.record(), proposal, remote.side).is_err() {
            return proposals::answer(hand, proposal, false, now);
        }
        let answers = Some(remote.answers);
        if record != *hand.record() {
            hand.amend(record);
        }
        if self.announced != answers {
            self.announced = answers;
            hand.reply(Reply::TheyPropose(proposal));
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

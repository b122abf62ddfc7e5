//! The other machine: whether it is there, and what it last said.

use std::time::{Duration, Instant};

use connect4::record::{Name, Record};

use super::company::Company;
use super::door::Entry;
use super::proposals::Asking;
use super::seating;
use super::state::state_of;
use crate::net::{Feature, Invitation, Message, State};
use crate::repl::assist;
use crate::repl::command::ListenAt;
use crate::repl::game_in_hand::GameInHand;
use crate::repl::opening;
use crate::repl::players::PlayerKind;
use crate::repl::reply::Reply;
use crate::repl::setting::WhenLinked;
use crate::repl::timekeeper::LEEWAY;

/// After this long without the other player, the ways on are offered.
const LONG_ABSENCE: Duration = Duration::from_secs(60);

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

/// What this machine is to the others.
#[derive(Default, PartialEq)]
pub(super) enum Role {
    Host(ListenAt, Vec<Invitation>),
    #[default]
    Guest,
    Watcher,
}

#[derive(Clone, Copy, PartialEq)]
enum Absence {
    Since(Instant),
    Long,
}

/// More of what it does is in `hearing`, `door`, `proposals` and `company`.
#[derive(Default)]
pub struct Peer {
    pub(super) role: Role,
    pub(super) presence: Presence,
    absence: Option<Absence>,
    pub(super) entry: Entry,
    /// What they can do, and whether the player here has been told that it is less than all.
    pub(super) features: Vec<Feature>,
    pub(super) has_told_of_lack: bool,
    /// Whether the game in hand is the one that the two share. A guest's is not at first.
    pub(super) is_seated: bool,
    /// Whether a guest may have a copy of the game.
    pub(super) is_game_shared: bool,
    /// What a caller wants to be called. It waits while the game is one that someone else finished.
    pub(super) name: Option<Name>,
    /// For its hello.
    pub(super) evenings: Option<Vec<u32>>,
    pub(super) last_rename: Option<Instant>,
    /// Their latest state, and whether the game has caught up with it.
    pub(super) theirs: Option<State>,
    pub(super) is_caught_up: bool,
    /// Whether that state brought more than the passing of time, so that their clock may have
    /// fallen behind here by the link's delay.
    pub(super) may_gain_time: bool,
    /// A claim is made while the link is down, so it can come only as a connection's first news.
    pub(super) may_claim: bool,
    pub(super) sent: Option<State>,
    pub(super) asking: Asking,
    /// A guest drops its own proposal for the host's. So at this count of answers, and until then,
    /// one of a guest's may no longer stand.
    pub(super) doubt: Option<(u32, Instant)>,
    pub(super) aim: Option<usize>,
    pub(super) company: Company,
    /// What a watcher was last told.
    pub(super) do_watched_clocks_run: bool,
}

impl Peer {
    /// Makes the game in hand one for a guest to join.
    pub fn host(at: ListenAt, invitations: Vec<Invitation>, hand: &mut GameInHand) -> Peer {
        let fresh = hand.fresh_number();
        let is_game_shared = hand.last_remote().is_some();
        let record = seating::for_host(hand.record(), hand.last_remote(), fresh);
        if hand.record().bot.is_some() || record.status() != hand.record().status() {
            hand.leave_for(record.clone());
        }
        let is_begun = opening::has_begun(&record);
        hand.take_up(record);
        hand.coaching = Default::default();
        if is_begun {
            hand.save();
        }
        hand.reply(Reply::Hosting);
        Peer {
            role: Role::Host(at, invitations),
            is_seated: true,
            is_game_shared,
            features: Feature::ALL.into(),
            ..Peer::default()
        }
    }

    /// The game in hand stays until the host's has come.
    pub fn call(name: Option<Name>, evenings: Option<Vec<u32>>, hand: &mut GameInHand) -> Peer {
        hand.unlink();
        Peer {
            features: Feature::ALL.into(),
            name,
            evenings,
            ..Peer::default()
        }
    }

    pub fn invitations(&self) -> &[Invitation] {
        match &self.role {
            Role::Host(_, invitations) => invitations,
            _ => &[],
        }
    }

    pub fn is_host(&self) -> bool {
        self.listens_at().is_some()
    }

    pub fn is_watcher(&self) -> bool {
        self.role == Role::Watcher
    }

    pub fn listens_at(&self) -> Option<ListenAt> {
        match self.role {
            Role::Host(at, _) => Some(at),
            _ => None,
        }
    }

    pub fn presence(&self) -> Presence {
        self.presence
    }

    /// And not on their way back in.
    pub fn is_long_gone(&self) -> bool {
        self.absence == Some(Absence::Long) && !self.entry.is_open()
    }

    pub fn can(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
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
        let Some(remote) = record.remote.filter(|_| self.presence == Presence::Here) else {
            return false;
        };
        if self.is_watcher() {
            return self.do_watched_clocks_run;
        }
        let is_held = self.theirs.as_ref().is_some_and(|theirs| theirs.held)
            && assist::of(record).is_some_and(|assist| {
                assist.side == remote.side && assist.side == record.game.turn()
            });
        remote.proposal.is_none() && self.proposal(record).is_none() && !is_held
    }

    /// Where their disc hovers.
    pub fn aim(&self) -> Option<usize> {
        self.aim
    }

    /// Does what time has made due, and sends everyone what they have not had as it is.
    pub fn tell(&mut self, hand: &mut GameInHand) {
        let Some(remote) = hand.remote().filter(|_| !self.is_watcher()) else {
            return;
        };
        self.keep_time(hand);
        self.tell_company(hand);
        let remote = hand.remote().unwrap_or(remote);
        let state = State {
            held: hand.coaching.lookout.is_holding(),
            ..state_of(hand.record(), remote)
        };
        if self.entry.is_open() && self.is_seated && self.sent.as_ref() != Some(&state) {
            if self.is_host() && state.proposal.is_some() {
                self.doubt = Some((state.answers, hand.now + LEEWAY));
            }
            self.sent = Some(state.clone());
            hand.send(Message::State(state));
        }
    }

    /// When [`tell`](Peer::tell) will have something to do.
    pub fn deadline(&self, record: &Record) -> Option<Instant> {
        let absence = match self.absence {
            Some(Absence::Since(since)) => Some(since + LONG_ABSENCE),
            _ => None,
        };
        let proposal = self.proposal_deadline(record.remote?);
        let deadlines = [absence, self.knock_deadline(), proposal];
        deadlines.into_iter().flatten().min()
    }

    /// To the other player if they are there, and from a host to the watchers too.
    pub fn send_to_all(&self, message: Message, hand: &mut GameInHand) {
        self.company.send(&message, None, hand);
        if self.presence == Presence::Here {
            hand.send(message);
        }
    }

    fn keep_time(&mut self, hand: &mut GameInHand) {
        self.absence = match (self.presence, self.absence) {
            (Presence::Here | Presence::Awaited, _) => None,
            (_, None) => Some(Absence::Since(hand.now)),
            (_, Some(Absence::Since(since))) if hand.now >= since + LONG_ABSENCE => {
                hand.reply(Reply::LongGone);
                Some(Absence::Long)
            }
            (_, absence) => absence,
        };
        if self
            .knock_deadline()
            .is_some_and(|deadline| hand.now >= deadline)
        {
            self.answer_knock(false, hand);
        }
        self.keep_proposal(hand);
    }
}

//! Coming in: the hellos, who may have the seat, and under which name.

use std::time::{Duration, Instant};

use connect4::record::{Name, Record};

use super::peer::{Peer, Presence, Role};
use super::proposals::PATIENCE;
use super::seating;
use crate::net::{Admission, Door, Feature, Hello, Message};
use crate::repl::game_in_hand::GameInHand;
use crate::repl::players::{self, Place};
use crate::repl::reply::{Breach, Reply};
use crate::repl::request::{Report, Request, SavedGame};
use crate::repl::setting::Setting;
use crate::repl::{assist, configure};

/// Each new name is saved, so a flood of them must not reach the disk.
const BETWEEN_RENAMES: Duration = Duration::from_secs(1);

/// How far this connection has got.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Entry {
    #[default]
    Closed,
    AwaitingHello,
    /// The host's player is being asked whether this newcomer may have the seat.
    Knocking {
        name: Option<Name>,
        since: Instant,
    },
    /// The host sends its game once it has settled.
    Admitted,
    /// A guest of the first release has the game, and its first state will tell who it is.
    Unnamed,
    Open,
}

impl Entry {
    /// Whether states go to and fro.
    pub fn is_open(&self) -> bool {
        matches!(self, Entry::Open | Entry::Unnamed)
    }
}

impl Peer {
    /// Who wants the seat, if the host is being asked. They may have given no name.
    pub fn knocker(&self) -> Option<Option<&Name>> {
        match &self.entry {
            Entry::Knocking { name, .. } => Some(name.as_ref()),
            _ => None,
        }
    }

    pub(super) fn greet(&mut self, admission: Admission, hand: &mut GameInHand) {
        (self.sent, self.theirs, self.doubt, self.may_claim) = (None, None, None, true);
        if admission == Admission::FirstRelease {
            self.features = Vec::new();
            self.entry = if self.is_host() {
                Entry::Admitted
            } else {
                Entry::Open
            };
            return;
        }
        if admission == Admission::Watcher {
            self.role = Role::Watcher;
        }
        let shared = hand
            .remote()
            .filter(|_| self.is_seated && self.role == Role::Guest);
        let own_name = shared.map(|remote| hand.record().name(remote.side.other()));
        let evenings = shared
            .map(|remote| vec![remote.id])
            .or(self.evenings.clone());
        self.entry = Entry::AwaitingHello;
        hand.send(Message::Hello(Hello {
            can: Feature::ALL.into(),
            name: own_name.or(self.name.as_ref()).map(Name::to_string),
            evenings,
        }));
    }

    pub(super) fn take_hello(&mut self, hello: Hello, hand: &mut GameInHand) -> Result<(), Breach> {
        let name = hello
            .name
            .as_deref()
            .map(Name::new)
            .transpose()
            .map_err(|_| Breach::Unreadable)?;
        self.features = hello.can;
        if !self.is_host() {
            self.entry = Entry::Open;
        } else if self.is_newcomer(name.as_ref(), hello.evenings.as_deref(), hand.record()) {
            hand.send(Message::Door(Door::Wait));
            self.knock(name, hand);
        } else {
            self.entry = Entry::Admitted;
            // The assist goes by what these two have played before.
            if !self.is_game_shared && assist::is_auto(hand.record()) {
                if let Some(name) = &name {
                    self.rename_them(name, hand);
                }
                hand.request(Request::Reseat);
            }
        }
        Ok(())
    }

    /// A guest is known by its name, or with none by its save of this evening. `evenings` is `None`
    /// for one that could have no save.
    pub(super) fn is_newcomer(
        &self,
        name: Option<&Name>,
        evenings: Option<&[u32]>,
        record: &Record,
    ) -> bool {
        let Some(remote) = record
            .remote
            .filter(|_| self.is_game_shared && !seating::is_unused(record))
        else {
            return false;
        };
        let (seated, hosts) = (record.name(remote.side), record.name(remote.side.other()));
        let has_been_here = evenings.map(|evenings| evenings.contains(&remote.id));
        match name {
            None => has_been_here == Some(false),
            Some(_) if players::is_default(seated) && has_been_here == Some(true) => false,
            Some(name) => !players::told_apart(name, hosts).is_same_as(seated),
        }
    }

    pub(super) fn knock(&mut self, name: Option<Name>, hand: &mut GameInHand) {
        self.entry = Entry::Knocking {
            name,
            since: hand.now,
        };
        hand.reply(Reply::Knocked);
    }

    pub(super) fn knock_deadline(&self) -> Option<Instant> {
        match self.entry {
            Entry::Knocking { since, .. } => Some(since + PATIENCE),
            _ => None,
        }
    }

    /// The game of the guest before stays saved, unless the newcomer has the first release and so
    /// holds a copy of it already.
    pub(super) fn answer_knock(&mut self, is_agreed: bool, hand: &mut GameInHand) {
        let Entry::Knocking { name, .. } = std::mem::replace(&mut self.entry, Entry::Closed) else {
            return;
        };
        let has_the_game = self.theirs.is_some();
        if !is_agreed {
            self.theirs = None;
            let refusal = if has_the_game {
                Message::Goodbye
            } else {
                Message::Door(Door::Refused)
            };
            hand.send(refusal);
            hand.request(Request::Disconnect);
            return hand.reply(Reply::SeatKept);
        }
        self.presence = Presence::Awaited;
        if has_the_game {
            self.entry = Entry::Open;
            return;
        }
        let fresh = hand.fresh_number();
        hand.leave_for(seating::for_newcomer(hand.record(), name.as_ref(), fresh));
        hand.request(Request::Reseat);
        (self.entry, self.asking) = (Entry::Admitted, Default::default());
    }

    /// A guest is sent nothing that it could not read.
    pub(super) fn send_game(&mut self, hand: &mut GameInHand) {
        let knows_format_3 = self.can(Feature::Even);
        if !knows_format_3 && let words @ [_, ..] = &hand.edit(seating::make_plain)[..] {
            hand.reply(Reply::TurnedOff(words.to_vec()));
        }
        let text = seating::text_for_guest(hand.record(), knows_format_3);
        hand.send(Message::Game(text));
        let is_unnamed = self.features.is_empty() && self.is_game_shared;
        self.entry = if is_unnamed {
            Entry::Unnamed
        } else {
            Entry::Open
        };
        self.is_game_shared = true;
    }

    /// Gives a guest its own save of the host's game if there is one to go on from, and else the host's.
    pub fn take_seat(&mut self, hosts: &Record, saves: Vec<SavedGame>, hand: &mut GameInHand) {
        let latest = saves
            .iter()
            .find(|game| seating::is_guests_copy(&game.record, hosts));
        let same = saves
            .iter()
            .find(|game| seating::is_same_result(&game.record, hosts));
        let agreed = latest.filter(|game| seating::can_agree(&game.record, hosts));
        let mut record = seating::for_guest(hosts);
        if let Some(game) = agreed.or(same) {
            // An old result knows nothing of what has been proposed since.
            let remote = agreed.map_or(record.remote, |game| game.record.remote);
            record = game.record.clone();
            record.remote = remote;
            let (name, in_hand) = (game.name.clone(), Box::new(hand.record().clone()));
            hand.request(Request::GoOnSaving { name, in_hand });
        } else {
            hand.leave_for(hand.record().clone());
            if let Some(game) = latest {
                hand.reply(Reply::Report(Report::LeftBehind(game.name.clone())));
            }
        }
        self.take_own_name(&mut record, hand.fresh_number());
        hand.take_up(record);
        hand.coaching = Default::default();
        hand.save();
        self.is_seated = true;
    }

    /// Their name, if it is new. A newcomer's waits for the next game if this one is over.
    pub(super) fn take_name(&mut self, hand: &mut GameInHand) -> Option<Setting> {
        let name = Name::new(&self.theirs.as_ref()?.name).ok()?;
        self.rename_them(&name, hand)
    }

    fn rename_them(&mut self, name: &Name, hand: &mut GameInHand) -> Option<Setting> {
        let mut record = hand.record().clone();
        let side = record.remote?.side;
        let is_too_soon = self
            .last_rename
            .is_some_and(|last| hand.now < last + BETWEEN_RENAMES);
        if is_too_soon || !configure::may_rename(&record, side, name) {
            return None;
        }
        configure::rename(&mut record, side, name, hand.fresh_number());
        if record == *hand.record() {
            return None;
        }
        let setting = Setting::Name(Place::of(side, &record), record.name(side).clone());
        hand.amend(record);
        self.last_rename = Some(hand.now);
        Some(setting)
    }

    pub(super) fn take_own_name(&mut self, record: &mut Record, fresh: u32) {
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
}

//! Taking a move back and playing again, which both players must agree to.
//!
//! Every answer, yes or no, is counted, and that count tells each side whether it is the one behind.
//! Whoever proposes does not move until the answer comes, or the proposal is withdrawn.

use std::time::{Duration, Instant};

use connect4::record::{Proposal, Record, Remote};
use connect4::rules::Player;

use super::merge::{check, settle};
use super::peer::{Peer, Presence};
use super::state::proposal_in;
use crate::net::State;
use crate::repl::game_in_hand::GameInHand;
use crate::repl::reply::{Refusal, Reply};
use crate::repl::series;
use crate::repl::timekeeper::LEEWAY;

/// A proposal that has had no answer for this long lapses.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// In one position, the same thing can be turned down or withdrawn this often.
const MOST_TRIES: u8 = 2;

/// What is remembered of the proposals in one position.
#[derive(Default)]
pub struct Asking {
    /// The moves, and the score.
    position: (usize, u32),
    /// By side, for an undo and for a rematch.
    tries: [[u8; 2]; 2],
    pub open: Option<Open>,
}

/// The proposal that is out.
#[derive(Clone, Copy)]
pub struct Open {
    pub proposal: Proposal,
    by: Player,
    since: Instant,
}

impl Open {
    /// Whoever proposes lets it lapse, but the first release never does. So theirs ends here too,
    /// once they have had the time to say so.
    fn lapse(self, remote: Remote) -> Instant {
        let is_theirs = self.by == remote.side;
        self.since + PATIENCE + LEEWAY * u32::from(is_theirs)
    }
}

impl Asking {
    /// Says whether it is another than was out already.
    fn note(&mut self, proposal: Proposal, by: Player, since: Instant) -> bool {
        let is_new = self
            .open
            .is_none_or(|open| (open.proposal, open.by) != (proposal, by));
        if is_new {
            self.open = Some(Open {
                proposal,
                by,
                since,
            });
        }
        is_new
    }

    pub fn count(&mut self, proposal: Proposal, proposer: Player, record: &Record) {
        let tries = self.tries(proposal, proposer, record);
        *tries = tries.saturating_add(1);
    }

    pub fn is_worn_out(&mut self, proposal: Proposal, proposer: Player, record: &Record) -> bool {
        *self.tries(proposal, proposer, record) >= MOST_TRIES
    }

    fn tries(&mut self, proposal: Proposal, proposer: Player, record: &Record) -> &mut u8 {
        let position = (record.game.moves().len(), series::games_scored(record));
        if std::mem::replace(&mut self.position, position) != position {
            self.tries = Default::default();
        }
        &mut self.tries[proposer.index()][usize::from(proposal == Proposal::Rematch)]
    }
}

pub fn propose(
    hand: &mut GameInHand,
    mut remote: Remote,
    proposal: Proposal,
) -> Result<(), Refusal> {
    check(hand.record(), proposal, remote.side.other())?;
    remote.proposal = Some(proposal);
    hand.edit(|record| record.remote = Some(remote));
    hand.reply(Reply::Proposed(proposal));
    Ok(())
}

/// Takes this machine's proposal back, if there is one. A yes that is already on its way stands.
pub fn withdraw(hand: &mut GameInHand) -> Option<Proposal> {
    let mut remote = hand.remote()?;
    let proposal = remote.proposal.take()?;
    if proposal == Proposal::Undo {
        let moves = hand.record().game.moves().len();
        remote.withdrawn_undo.get_or_insert(moves);
    } else {
        remote.has_withdrawn_rematch = true;
    }
    hand.edit(|record| record.remote = Some(remote));
    Some(proposal)
}

/// This machine's answer to the other's proposal.
pub fn answer(hand: &mut GameInHand, proposal: Proposal, is_agreed: bool) {
    let Some(remote) = hand.remote() else {
        return;
    };
    let fresh_id = hand.fresh_number();
    let (record, reply) = settle(hand.record(), proposal, remote.side, is_agreed, fresh_id);
    hand.follow(record, reply);
}

impl Peer {
    /// What they are waiting for an answer to. If both propose at once, the host's comes first.
    pub fn proposal(&self, record: &Record) -> Option<Proposal> {
        let remote = record.remote?;
        let is_in_doubt = self
            .doubt
            .is_some_and(|(answers, _)| answers == remote.answers);
        if !self.is_caught_up || remote.proposal.is_some() || is_in_doubt {
            return None;
        }
        proposal_in(self.theirs.as_ref()?, record)
    }

    pub(super) fn take_proposal(&mut self, hand: &mut GameInHand) {
        let mut record = hand.record().clone();
        let theirs = self
            .theirs
            .as_ref()
            .and_then(|theirs| proposal_in(theirs, &record));
        let (Some(proposal), Some(remote)) = (theirs, &mut record.remote) else {
            return;
        };
        let proposer = remote.side;
        match remote.proposal.take() {
            _ if self.is_host() && self.proposal(hand.record()).is_none() => return,
            Some(Proposal::Rematch) if proposal == Proposal::Rematch => {
                return answer(hand, proposal, true);
            }
            _ => {}
        }
        if check(&record, proposal, proposer).is_err()
            || self.asking.is_worn_out(proposal, proposer, &record)
        {
            return self.refuse_in_silence(proposal, hand);
        }
        hand.amend(record);
        if self.asking.note(proposal, proposer, hand.now) {
            hand.reply(Reply::TheyPropose(proposal));
        }
    }

    fn refuse_in_silence(&mut self, proposal: Proposal, hand: &mut GameInHand) {
        self.asking.open = None;
        if let Some(remote) = hand.remote() {
            hand.amend(settle(hand.record(), proposal, remote.side, false, 0).0);
        }
    }

    /// Notices a proposal that has come or gone, and lets one lapse.
    pub(super) fn keep_proposal(&mut self, hand: &mut GameInHand) {
        let Some(remote) = hand.remote().filter(|_| !self.is_behind()) else {
            return;
        };
        if self.presence == Presence::Here
            && self
                .doubt
                .take_if(|&mut (_, until)| hand.now >= until)
                .is_some()
        {
            self.take_proposal(hand);
        }
        match (self.asking.open, remote.proposal) {
            (Some(open), Some(_)) if open.by != remote.side => {
                if hand.now >= open.lapse(remote) && withdraw(hand).is_some() {
                    self.asking.open = None;
                    hand.reply(Reply::Lapsed);
                }
            }
            (_, Some(own)) => _ = self.asking.note(own, remote.side.other(), hand.now),
            (Some(open), None) if open.by != remote.side => self.asking.open = None,
            (Some(open), None) => {
                if self.proposal(hand.record()) != Some(open.proposal) {
                    self.asking.open = None;
                    // It has gone with no answer from here, and not with the link.
                    if let Some(State { proposal: None, .. }) = self.theirs {
                        hand.reply(Reply::Withdrawn { by: remote.side });
                    }
                } else if hand.now >= open.lapse(remote) {
                    self.refuse_in_silence(open.proposal, hand);
                    hand.reply(Reply::Lapsed);
                }
            }
            (None, None) => {}
        }
    }

    pub(super) fn proposal_deadline(&self, remote: Remote) -> Option<Instant> {
        let lapse = self.asking.open.map(|open| open.lapse(remote));
        let doubt = self.doubt.filter(|_| self.presence == Presence::Here);
        lapse.into_iter().chain(doubt.map(|(_, until)| until)).min()
    }
}

//! Taking a move back and playing again, which both players must agree to.
//!
//! Whoever proposes can do nothing else until the answer comes. Every answer, yes or no, is counted,
//! and that count tells each side whether it is the one behind.

use std::time::Instant;

use connect4::record::{Proposal, Record};
use connect4::rules::{Player, Status};

use crate::repl::game_in_hand::GameInHand;
use crate::repl::reply::{Refusal, Reply};
use crate::repl::{moves, series};

pub fn propose(hand: &mut GameInHand, proposal: Proposal) -> Result<(), Refusal> {
    let mut record = hand.record().clone();
    let Some(mut remote) = record.remote else {
        return Ok(());
    };
    check(&record, proposal, remote.side.other())?;
    remote.proposal = Some(proposal);
    record.remote = Some(remote);
    hand.amend(record);
    hand.reply(Reply::Proposed(proposal));
    Ok(())
}

/// Safe only once the other player has said goodbye, as until then an answer may be on its way.
pub fn withdraw(hand: &mut GameInHand) {
    let mut record = hand.record().clone();
    if record
        .remote
        .as_mut()
        .and_then(|remote| remote.proposal.take())
        .is_some()
    {
        hand.amend(record);
    }
}

/// This machine's answer to the other's proposal.
pub fn answer(hand: &mut GameInHand, proposal: Proposal, is_agreed: bool, now: Instant) {
    let Some(remote) = hand.record().remote else {
        return;
    };
    let fresh_id = hand.fresh_number();
    let (record, reply) = settle(hand.record(), proposal, remote.side, is_agreed, fresh_id);
    hand.follow(record, reply, now);
}

/// Whether the game allows it.
pub fn check(record: &Record, proposal: Proposal, proposer: Player) -> Result<(), Refusal> {
    match proposal {
        Proposal::Undo if record.ending.is_some() => Err(Refusal::GameOver),
        Proposal::Undo => {
            moves::undo_last_by(&mut record.clone(), |side| side == proposer).map(drop)
        }
        _ if record.status() == Status::InProgress => Err(Refusal::StillPlaying),
        _ => Ok(()),
    }
}

/// The game once a proposal has its answer. Both machines work it out alike.
pub fn settle(
    record: &Record,
    proposal: Proposal,
    proposer: Player,
    is_agreed: bool,
    fresh_id: u32,
) -> (Record, Reply) {
    let mut next = record.clone();
    if let Some(remote) = &mut next.remote {
        remote.answers = remote.answers.wrapping_add(1);
        remote.was_agreed = is_agreed;
        remote.proposal = None;
    }
    let reply = match proposal {
        _ if !is_agreed => Reply::Rejected {
            by: proposer.other(),
        },
        Proposal::Undo => {
            moves::undo_last_by(&mut next, |side| side == proposer).unwrap_or_else(Reply::Refused)
        }
        _ => {
            next = series::next_game(&next, fresh_id);
            Reply::Rematch
        }
    };
    (next, reply)
}

//! A player on another machine, and what a command means in a game with them.
//!
//! Each side plays on its own copy of the game and tells the other all of it. `merge` takes from
//! that only what the other player has a right to do. `proposals` are the things that take both,
//! `door` is who may sit down, and `company` is talk and watchers.

mod company;
mod door;
mod hearing;
mod merge;
mod peer;
mod proposals;
mod seating;
mod state;
mod watching;

use connect4::record::{Ending, Proposal, Record};

pub use self::peer::{Peer, Presence};
pub use self::proposals::withdraw;
use self::proposals::{answer, propose};
use crate::net::Feature;
use crate::repl::command::{Command, Nature};
use crate::repl::game_in_hand::GameInHand;
use crate::repl::players::PlayerKind;
use crate::repl::reply::{Refusal, Reply};
use crate::repl::setting::{Setting, WhenLinked};
use crate::repl::{configure, timekeeper};

/// Deals with `command`, or hands it back if it means what it does at one keyboard.
pub fn intercept(
    peer: &mut Peer,
    hand: &mut GameInHand,
    command: Command,
) -> Result<Option<Command>, Refusal> {
    let Some(remote) = hand.remote() else {
        return if command.has(Nature::NeedsNoGame) {
            Ok(Some(command))
        } else {
            Err(Refusal::StillJoining)
        };
    };
    let own_side = remote.side.other();
    match command {
        Command::Say(text) => return peer.say(text, hand).map(|()| None),
        Command::Mute => {
            hand.reply(peer.company.switch_mute());
            return Ok(None);
        }
        _ if peer.is_watcher() && !command.has(Nature::ForWatchers) => {
            return Err(Refusal::OnlyWatching);
        }
        Command::Yes | Command::No if peer.knocker().is_some() => {
            peer.answer_knock(command == Command::Yes, hand);
            return Ok(None);
        }
        Command::Cancel => {
            let proposal = withdraw(hand).ok_or(Refusal::NothingToCancel)?;
            peer.asking.count(proposal, own_side, hand.record());
            hand.reply(Reply::Withdrawn { by: own_side });
            return Ok(None);
        }
        Command::Claim => return claim(peer, hand).map(|()| None),
        _ => {}
    }
    let own_proposal = match command {
        Command::Undo => Some(Proposal::Undo),
        Command::New if !peer.are_settings_open() || hand.record().is_over() => {
            Some(Proposal::Rematch)
        }
        Command::Yes if hand.record().is_over() => Some(Proposal::Rematch),
        _ => None,
    };
    if let Some(theirs) = peer.proposal(hand.record()) {
        let is_rematch_too =
            own_proposal == Some(Proposal::Rematch) && own_proposal == Some(theirs);
        if command == Command::Yes || command == Command::No || is_rematch_too {
            if command == Command::No {
                peer.asking.count(theirs, remote.side, hand.record());
            }
            peer.asking.open = None;
            answer(hand, theirs, command != Command::No);
            return Ok(None);
        }
        if command.has(Nature::ChangesGame) {
            return Err(Refusal::AnswerFirst(theirs));
        }
    }
    if remote.proposal.is_some() && command.has(Nature::ChangesGame) {
        return Err(Refusal::NoAnswerYet);
    }
    if let Some(proposal) = own_proposal {
        if peer.asking.is_worn_out(proposal, own_side, hand.record()) {
            return Err(Refusal::AskedEnough(proposal));
        }
        return propose(hand, remote, proposal).map(|()| None);
    }

    let record = hand.record();
    match &command {
        // Someone whose move has been held back may ask what the question was about.
        Command::Advise(_) if hand.coaching.lookout.is_holding() => Ok(Some(command)),
        Command::Play(_) if PlayerKind::to_move(record) == Some(PlayerKind::Remote) => {
            Err(Refusal::NotYourTurn)
        }
        _ if command.has(Nature::AsksCoach) && !record.is_over() => Err(Refusal::CoachIsSilent),
        Command::Host(_) if peer.is_host() => {
            hand.reply(Reply::Hosting);
            Ok(None)
        }
        _ if !peer.allows(command.when_linked(), record) => Err(match command.when_linked() {
            WhenLinked::ByOwner(_) => Refusal::NotYourName,
            _ => Refusal::NotBetweenMachines,
        }),
        Command::Set(Setting::Name(place, name))
            if !configure::may_rename(record, place.side(record), name) =>
        {
            Err(Refusal::NameOfAFinishedGame)
        }
        _ => Ok(Some(command)),
    }
}

/// Whether the game can be claimed, once the other player has been gone for long enough.
pub fn is_claimable(peer: &Peer, record: &Record) -> bool {
    record.clock.is_some()
        && timekeeper::is_under_way(record)
        && !record.is_over()
        && peer.can(Feature::Claim)
}

fn claim(peer: &Peer, hand: &mut GameInHand) -> Result<(), Refusal> {
    match hand.remote() {
        _ if !peer.can(Feature::Claim) => Err(Refusal::PeerTooOld),
        Some(remote) if peer.is_long_gone() && is_claimable(peer, hand.record()) => {
            withdraw(hand);
            let ending = Ending::Abandoned(remote.side);
            let claim = |record: &mut Record| {
                record.ending = Some(ending);
                Reply::of_ending(ending)
            };
            hand.advance(claim);
            Ok(())
        }
        _ => Err(Refusal::NothingToClaim),
    }
}

//! What a command means when the other player is on another machine.

use std::time::Instant;

use connect4::record::{Proposal, Record};

use super::peer::{Peer, Presence};
use super::proposals::{answer, propose};
use crate::repl::command::Command;
use crate::repl::game_in_hand::GameInHand;
use crate::repl::reply::{Refusal, Reply};
use crate::repl::seat::Seat;
use crate::repl::setting::Setting;

/// Deals with `command`, or hands it back if it means what it does at one keyboard.
pub fn intercept(
    peer: &Peer,
    hand: &mut GameInHand,
    command: Command,
    now: Instant,
) -> Result<Option<Command>, Refusal> {
    let Some(remote) = hand.record().remote else {
        return if is_harmless(&command) {
            Ok(Some(command))
        } else {
            Err(Refusal::StillJoining)
        };
    };
    let own_proposal = match command {
        Command::Undo => Some(Proposal::Undo),
        Command::New if !peer.is_set_up_open() || is_over(hand.record()) => Some(Proposal::Rematch),
        _ => None,
    };
    if let Some(theirs) = peer.proposal(hand.record()) {
        let is_rematch_too =
            own_proposal == Some(Proposal::Rematch) && own_proposal == Some(theirs);
        if command == Command::Yes || command == Command::No || is_rematch_too {
            answer(hand, theirs, command != Command::No, now);
            return Ok(None);
        }
        if changes_the_game(&command) {
            return Err(Refusal::AnswerFirst(theirs));
        }
    }
    if remote.proposal.is_some() && changes_the_game(&command) {
        return Err(Refusal::NoAnswerYet);
    }
    if let Some(proposal) = own_proposal {
        return propose(hand, proposal).map(|()| None);
    }

    let record = hand.record();
    let is_alone = peer.presence() != Presence::Here;
    match &command {
        Command::Play(_) if Seat::to_move(record) == Some(Seat::Remote) => {
            Err(Refusal::NotYourTurn)
        }
        Command::Advise(_) | Command::Threats | Command::Analysis | Command::Review
            if !is_over(record) =>
        {
            Err(Refusal::CoachIsSilent)
        }
        Command::Set(Setting::Name(place, _)) if place.side(record) == remote.side => {
            Err(Refusal::NotYourName)
        }
        Command::Set(Setting::Name(..) | Setting::Discs(_)) => Ok(Some(command)),
        Command::Host(_) if peer.is_host() => {
            hand.reply(Reply::Hosting);
            Ok(None)
        }
        // These leave the shared game, and so end the link.
        Command::Set(Setting::Opponent(_))
        | Command::Resume(_)
        | Command::Branch(_)
        | Command::Host(_)
        | Command::Join { .. }
            if is_alone =>
        {
            Ok(Some(command))
        }
        Command::Set(_) | Command::Setup if peer.is_set_up_open() => Ok(Some(command)),
        Command::Set(_)
        | Command::Resume(_)
        | Command::Branch(_)
        | Command::Host(_)
        | Command::Join { .. }
        | Command::Setup
        | Command::Puzzle(_)
        | Command::Threats
        | Command::Redo
        | Command::Pause
        | Command::Analysis => Err(Refusal::NotBetweenMachines),
        Command::Yes if is_over(record) && remote.proposal.is_none() => {
            propose(hand, Proposal::Rematch).map(|()| None)
        }
        _ => Ok(Some(command)),
    }
}

fn is_over(record: &Record) -> bool {
    Seat::to_move(record).is_none()
}

fn changes_the_game(command: &Command) -> bool {
    matches!(
        command,
        Command::Play(_) | Command::Undo | Command::New | Command::Resign | Command::Yes
    )
}

fn is_harmless(command: &Command) -> bool {
    matches!(
        command,
        Command::Help | Command::Quit | Command::Mistyped(_)
    )
}

//! A player on another machine, and what a command means in a game with them.
//!
//! Each side plays on its own copy of the game and tells the other all of it. `merge` takes from
//! that only what the other player has a right to do. `proposals` are the things that take both.

mod merge;
mod peer;
mod proposals;
mod seating;
mod state;

use std::time::Instant;

use connect4::record::{Proposal, Record};

pub use self::peer::{Peer, Presence};
use self::proposals::{answer, propose};
use crate::repl::command::Command;
use crate::repl::configure;
use crate::repl::game_in_hand::GameInHand;
use crate::repl::players::PlayerKind;
use crate::repl::reply::{Refusal, Reply};
use crate::repl::setting::{Setting, WhenLinked};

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
        Command::New if !peer.are_settings_open() || is_over(hand.record()) => {
            Some(Proposal::Rematch)
        }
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
    match &command {
        Command::Play(_) if PlayerKind::to_move(record) == Some(PlayerKind::Remote) => {
            Err(Refusal::NotYourTurn)
        }
        _ if command.asks_the_coach() && !is_over(record) => Err(Refusal::CoachIsSilent),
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
        Command::Yes if is_over(record) && remote.proposal.is_none() => {
            propose(hand, Proposal::Rematch).map(|()| None)
        }
        _ => Ok(Some(command)),
    }
}

fn is_over(record: &Record) -> bool {
    PlayerKind::to_move(record).is_none()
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

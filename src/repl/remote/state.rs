//! Between a game and the [`State`] that is sent of it.

use connect4::record::{Ending, Proposal, Record, Remote, Start};
use connect4::rules::Player;

use crate::net::{Loss, Opening, Proposed, State};
use crate::repl::opening;

/// What this machine tells the other.
pub fn state_of(record: &Record, remote: Remote) -> State {
    let own = remote.side.other();
    let proposed = |proposal| {
        if proposal == Proposal::Undo {
            Proposed::Undo
        } else {
            Proposed::Rematch
        }
    };
    let loss = |ending: Ending| Loss {
        by_sender: ending.loser() == own,
        on_time: matches!(ending, Ending::OutOfTime(_)),
        claimed: matches!(ending, Ending::Abandoned(_)),
    };
    State {
        name: record.name(own).to_string(),
        answers: remote.answers,
        agreed: remote.was_agreed,
        agreed_to: remote.agreed_to.map(proposed),
        proposal: remote.proposal.map(proposed),
        moves: record.game.moves().to_vec(),
        loss: record.ending.map(loss),
        time_ms: record
            .clock
            .map(|clock| clock.left[own.index()].as_millis() as u64),
        ids: record
            .identity
            .zip(record.series)
            .map(|(game, series)| (game.id, series.id)),
        opening: opening::stage(record).is_none().then_some(Opening {
            discs: record.setup,
            swapped: opening::start(record) == Start::Swap { is_swapped: true },
        }),
        held: false,
    }
}

pub fn ending_in(state: &State, sender: Player) -> Option<Ending> {
    let loss = state.loss?;
    let loser = if loss.by_sender {
        sender
    } else {
        sender.other()
    };
    Some(if loss.on_time {
        Ending::OutOfTime(loser)
    } else if loss.claimed {
        Ending::Abandoned(loser)
    } else {
        Ending::Resigned(loser)
    })
}

/// Their proposal, once both have the same position. Only then does it mean the same to both.
pub fn proposal_in(state: &State, record: &Record) -> Option<Proposal> {
    let remote = record.remote?;
    // The choice of sides adds no move.
    let lacks_the_choice = matches!(opening::start(record), Start::Swap { .. })
        && state.opening.is_some() != opening::stage(record).is_none();
    let is_same_position = state.answers == remote.answers
        && !lacks_the_choice
        && state.moves == record.game.moves()
        && ending_in(state, remote.side) == record.ending;
    match state.proposal? {
        _ if !is_same_position => None,
        Proposed::Undo => Some(Proposal::Undo),
        Proposed::Rematch => Some(Proposal::Rematch),
    }
}

//! Catching up with what the other machine says, one lawful step at a time.

use std::time::Duration;

use connect4::record::{Ending, Record, Remote};

use super::proposals;
use super::state::{ending_in, proposal_in};
use crate::net::State;
use crate::repl::moves;
use crate::repl::reply::{Breach, Reply};

/// The game after the next thing that `theirs` has and `record` lacks, and what that was. `None`
/// if there is nothing, though they may lack something themselves.
pub fn next_step(
    record: &Record,
    theirs: &State,
    fresh_id: u32,
) -> Result<Option<(Record, Reply)>, Breach> {
    let Some(remote) = record.remote else {
        return Ok(None);
    };
    if theirs.answers == remote.answers.wrapping_add(1) {
        let proposal = remote.proposal.ok_or(Breach::UnaskedAnswer)?;
        return Ok(Some(proposals::settle(
            record,
            proposal,
            remote.side.other(),
            theirs.agreed,
            fresh_id,
        )));
    }
    if theirs.answers.wrapping_add(1) == remote.answers {
        return Ok(None);
    }
    if theirs.answers != remote.answers {
        return Err(Breach::UnaskedAnswer);
    }
    let mut next = record.clone();
    let reply = match their_new_move(record, remote, theirs)? {
        Some(column) => Some(play(&mut next, remote, column)?),
        None => end(&mut next, remote, theirs)?,
    };
    // An undo that crossed with a resignation was possible when it was proposed.
    if reply.is_none()
        && record.ending.is_none()
        && let Some(proposal) = proposal_in(theirs, record)
    {
        proposals::check(record, proposal, remote.side).map_err(|_| Breach::ImpossibleProposal)?;
    }
    Ok(reply.map(|reply| (next, reply)))
}

/// Each side can be one move ahead, and only by a move of its own.
fn their_new_move(
    record: &Record,
    remote: Remote,
    theirs: &State,
) -> Result<Option<usize>, Breach> {
    let ours = record.game.moves();
    let is_their_turn = record.game.turn() == remote.side;
    match (
        theirs.moves.strip_prefix(ours),
        ours.strip_prefix(&theirs.moves[..]),
    ) {
        (Some([]), _) => Ok(None),
        (Some(&[column]), _) if is_their_turn => Ok(Some(column)),
        (_, Some([_])) if is_their_turn => Ok(None),
        _ => Err(Breach::OtherMoves),
    }
}

/// A move that crossed with our resignation is still played, and if it ends the game, that stands.
fn play(record: &mut Record, remote: Remote, column: usize) -> Result<Reply, Breach> {
    let resignation = record
        .ending
        .take_if(|ending| *ending == Ending::Resigned(remote.side.other()));
    let reply = moves::play(record, column).map_err(|_| Breach::IllegalMove)?;
    if !record.game.is_over() {
        record.ending = resignation;
    }
    Ok(reply)
}

/// They may give up, but never say that we did. If both gave up at once, the one to move has lost.
fn end(record: &mut Record, remote: Remote, theirs: &State) -> Result<Option<Reply>, Breach> {
    let Some(ending) = ending_in(theirs, remote.side) else {
        return Ok(None);
    };
    if record.game.is_over() || record.ending == Some(ending) {
        return Ok(None);
    }
    if ending.loser() != remote.side || record.forfeit.is_some() {
        return Err(Breach::FalseResult);
    }
    let is_their_turn = record.game.turn() == remote.side;
    if record
        .ending
        .is_some_and(|ours| ours.loser() == remote.side || !is_their_turn)
    {
        return Ok(None);
    }
    record.ending = Some(ending);
    if ending == Ending::Resigned(remote.side) {
        return Ok(Some(Reply::Resigned(remote.side)));
    }
    let clock = record.clock.as_mut().ok_or(Breach::FalseResult)?;
    clock.left[remote.side.index()] = Duration::ZERO;
    Ok(Some(Reply::OutOfTime(remote.side)))
}

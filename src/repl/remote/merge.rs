//! Catching up with what the other machine says, one lawful step at a time.

use std::time::Duration;

use connect4::record::{Ending, Proposal, Record, Remote};
use connect4::rules::{Game, Player};

use super::state::{ending_in, proposal_in};
use crate::net::{Opening, Proposed, State};
use crate::repl::opening::{self, Stage};
use crate::repl::reply::{Breach, Refusal, Reply};
use crate::repl::{moves, sequel};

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
        return answered(record, remote, theirs, fresh_id).map(Some);
    }
    if theirs.answers.wrapping_add(1) == remote.answers {
        return Ok(None);
    }
    if theirs.answers != remote.answers {
        return Err(Breach::UnaskedAnswer);
    }
    let mut next = record.clone();
    match (opening::stage(record), theirs.opening) {
        (Some(stage), Some(opening))
            if stage != Stage::Placing && opening::mover(record) == remote.side =>
        {
            let reply = open(&mut next, stage, opening, theirs)?;
            return Ok(Some((next, reply)));
        }
        _ => {}
    }
    let reply = match their_new_move(record, remote, theirs)? {
        Some(column) => Some(play(&mut next, remote, column)?),
        None => end(&mut next, remote, theirs)?,
    };
    // An undo that crossed with a resignation was possible when it was proposed.
    if reply.is_none()
        && record.ending.is_none()
        && let Some(proposal) = proposal_in(theirs, record)
    {
        check(record, proposal, remote.side).map_err(|_| Breach::ImpossibleProposal)?;
    }
    Ok(reply.map(|reply| (next, reply)))
}

/// Their answer may be to a proposal that was withdrawn while it was on its way. It stands all the
/// same, and takes with it the one move that may have been made here since.
fn answered(
    record: &Record,
    remote: Remote,
    theirs: &State,
    fresh_id: u32,
) -> Result<(Record, Reply), Breach> {
    let is_out = |proposal| remote.proposal == Some(proposal);
    let undo_asked_at = remote
        .withdrawn_undo
        .or(is_out(Proposal::Undo).then_some(record.game.moves().len()));
    let was_rematch_asked = is_out(Proposal::Rematch) || remote.has_withdrawn_rematch;
    let kept = theirs.moves.len();
    let fits_an_undo = undo_asked_at.is_some_and(|moves| moves <= kept + 2)
        && record.game.moves().starts_with(&theirs.moves)
        && (record.setup..record.game.moves().len()).contains(&kept)
        && Player::after(kept) != remote.side;
    let mut record = record.clone();
    let proposal = match theirs.agreed_to {
        _ if !theirs.agreed && (was_rematch_asked || undo_asked_at.is_some()) => Proposal::Undo,
        Some(Proposed::Undo) | None if fits_an_undo => {
            moves::take_back_to(&mut record, kept + 1);
            Proposal::Undo
        }
        Some(Proposed::Rematch) | None if was_rematch_asked => Proposal::Rematch,
        _ => return Err(Breach::UnaskedAnswer),
    };
    Ok(settle(
        &record,
        proposal,
        remote.side.other(),
        theirs.agreed,
        fresh_id,
    ))
}

/// Their deal, or their choice of side.
fn open(
    record: &mut Record,
    stage: Stage,
    opening: Opening,
    theirs: &State,
) -> Result<Reply, Breach> {
    if stage == Stage::Choosing {
        return Ok(moves::choose_side(record, opening.swapped));
    }
    let dealt = theirs
        .moves
        .get(..opening.discs)
        .ok_or(Breach::OtherMoves)?;
    match Game::from_moves(record.game.rules(), dealt.iter().copied()) {
        Ok(_) if dealt.is_empty() => Ok(moves::deal(record, None)),
        Ok(game) if dealt.len() == opening::discs_dealt(game.rules()) && !game.is_over() => {
            Ok(moves::deal(record, Some(game)))
        }
        _ => Err(Breach::IllegalMove),
    }
}

/// Each side can be ahead only by moves of its own: one, or the discs of an opening.
fn their_new_move(
    record: &Record,
    remote: Remote,
    theirs: &State,
) -> Result<Option<usize>, Breach> {
    let (ours, shared) = (
        record.game.moves(),
        record.game.moves().len().min(theirs.moves.len()),
    );
    if ours[..shared] != theirs.moves[..shared] {
        return Err(Breach::OtherMoves);
    }
    let is_dealt = |index| index < record.setup && theirs.opening.is_none();
    let is_theirs = |index| !is_dealt(index) && opening::player_of(record, index) == remote.side;
    if (shared..theirs.moves.len()).all(is_theirs) && !(shared..ours.len()).any(is_theirs) {
        Ok(theirs.moves.get(ours.len()).copied())
    } else {
        Err(Breach::OtherMoves)
    }
}

/// A move that crossed with our resignation or a claim is still played, and if it ends the game,
/// that stands.
fn play(record: &mut Record, remote: Remote, column: usize) -> Result<Reply, Breach> {
    let resignation = record
        .ending
        .take_if(|ending| *ending == Ending::Resigned(remote.side.other()) || is_claim(*ending));
    let reply = moves::play(record, column).map_err(|_| Breach::IllegalMove)?;
    if !record.game.is_over() {
        record.ending = resignation;
    }
    // They have moved on, so no answer is coming.
    if let Some(remote) = &mut record.remote {
        remote.withdrawn_undo = None;
    }
    Ok(reply)
}

fn is_claim(ending: Ending) -> bool {
    matches!(ending, Ending::Abandoned(_))
}

/// They may give up or claim a timed game, but never say that we gave up. Of two endings, a claim
/// gives way, and after that the one to move has lost.
fn end(record: &mut Record, remote: Remote, theirs: &State) -> Result<Option<Reply>, Breach> {
    let Some(ending) = ending_in(theirs, remote.side) else {
        return Ok(None);
    };
    if record.game.is_over() || record.ending == Some(ending) {
        return Ok(None);
    }
    let is_allowed = if is_claim(ending) {
        record.clock.is_some()
    } else {
        ending.loser() == remote.side
    };
    if !is_allowed || record.forfeit.is_some() {
        return Err(Breach::FalseResult);
    }
    let weight = |ending: Ending| (!is_claim(ending), ending.loser() == record.game.turn());
    if record
        .ending
        .is_some_and(|ours| weight(ours) >= weight(ending))
    {
        return Ok(None);
    }
    record.ending = Some(ending);
    if let Ending::OutOfTime(loser) = ending {
        let clock = record.clock.as_mut().ok_or(Breach::FalseResult)?;
        clock.left[loser.index()] = Duration::ZERO;
    }
    Ok(Some(Reply::of_ending(ending)))
}

/// Whether the game allows a proposal.
pub fn check(record: &Record, proposal: Proposal, proposer: Player) -> Result<(), Refusal> {
    match proposal {
        Proposal::Undo if record.ending.is_some() => Err(Refusal::GameOver),
        Proposal::Undo => {
            let kept = moves::last_by(record, |side| side == proposer);
            // An undo of the opening could cross with the choice of sides.
            let kept = kept.filter(|&kept| !opening::is_placed(record, kept));
            kept.map(drop).ok_or(Refusal::NothingToUndo)
        }
        _ if !record.is_over() => Err(Refusal::StillPlaying),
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
        let answers = remote.answers.wrapping_add(1);
        *remote = Remote::new(remote.id, remote.side);
        (remote.answers, remote.was_agreed) = (answers, is_agreed);
        remote.agreed_to = is_agreed.then_some(proposal);
    }
    let reply = match proposal {
        _ if !is_agreed => Reply::Rejected {
            by: proposer.other(),
        },
        Proposal::Undo => {
            moves::undo_last_by(&mut next, |side| side == proposer).unwrap_or_else(Reply::Refused)
        }
        _ => {
            next = sequel::next_game(&next, fresh_id);
            Reply::Rematch
        }
    };
    (next, reply)
}

//! A player on another machine.

use connect4::coach::list;
use connect4::record::{Name, Proposal};

use crate::repl::{Breach, Presence, Repl};

/// The name of whoever is on the other machine.
pub fn friend(repl: &Repl) -> &str {
    let record = repl.record();
    record
        .remote
        .map_or("The host", |remote| Name::as_str(record.name(remote.side)))
}

/// What a host passes on.
pub fn invitation(repl: &Repl) -> Vec<String> {
    let Some([best, others @ ..]) = repl.peer().map(|peer| peer.invitations()) else {
        return Vec::new();
    };
    // Some shells take the brackets of an IPv6 address for a pattern.
    let quote = if best.address().starts_with('[') {
        "\""
    } else {
        ""
    };
    let mut lines = vec![format!(
        "Your friend types: connect4 join {quote}{best}{quote}"
    )];
    if !others.is_empty() {
        let addresses = others.iter().map(|other| other.address());
        lines.push(format!(
            "This machine is also at {}.",
            list(addresses, "and")
        ));
    }
    lines
}

/// What stays true until the link changes or a proposal is answered.
pub fn link_state(repl: &Repl) -> Vec<String> {
    let Some(peer) = repl.peer() else {
        return Vec::new();
    };
    let own_proposal = repl.record().remote.and_then(|remote| remote.proposal);
    let mut lines = Vec::new();
    match peer.presence() {
        Presence::Awaited if !peer.is_host() => lines.push("Calling the host.".into()),
        Presence::Here | Presence::Awaited | Presence::Gone => {}
        Presence::Lost => lines.push(link_lost(repl)),
        Presence::Left => lines.push(left(repl)),
    }
    if peer.presence() != Presence::Here {
        lines.extend(invitation(repl));
    }
    lines.extend(own_proposal.map(|proposal| proposed(proposal, repl)));
    lines.extend(
        peer.proposal(repl.record())
            .map(|proposal| they_propose(proposal, repl)),
    );
    lines
}

pub fn link_lost(repl: &Repl) -> String {
    let clocks = if repl.record().clock.is_some() {
        ", and the clocks are stopped"
    } else {
        ""
    };
    let is_host = repl.peer().is_some_and(|peer| peer.is_host());
    let next = if is_host {
        "Waiting for it to come back."
    } else {
        "Trying again."
    };
    format!("The link to {} is lost{clocks}. {next}", friend(repl))
}

pub fn left(repl: &Repl) -> String {
    format!("{} has left.", friend(repl))
}

pub fn proposed(proposal: Proposal, repl: &Repl) -> String {
    let what = if proposal == Proposal::Undo {
        "to take your move back"
    } else {
        "for a rematch"
    };
    format!(
        "You have asked {} {what}. Waiting for the answer.",
        friend(repl)
    )
}

pub fn they_propose(proposal: Proposal, repl: &Repl) -> String {
    let what = if proposal == Proposal::Undo {
        "to undo a move"
    } else {
        "for a rematch"
    };
    format!("{} asks {what}. Type yes or no.", friend(repl))
}

pub fn cut_off(breach: Breach) -> String {
    let what = match breach {
        Breach::Unreadable => "something that is no message",
        Breach::OtherMoves => "moves that are not this game's",
        Breach::IllegalMove => "a move against the rules",
        Breach::FalseResult => "a result that is not true here",
        Breach::UnaskedAnswer => "an answer to nothing",
        Breach::ImpossibleProposal => "a request that the game does not allow",
    };
    format!("The other machine sent {what}, so the link was cut.")
}

//! A player on another machine.

use connect4::record::{Name, Proposal, Record};

use super::Voice;
use super::people::{SHORT_NAME, by_place, short};
use crate::net::Feature;
use crate::repl::{Breach, Presence, Repl, Talk, is_claimable};
use crate::ui::draw::Line;
use crate::words::list;

/// The name of whoever is on the other machine.
pub fn friend(repl: &Repl) -> &str {
    let record = repl.record();
    record
        .remote
        .filter(|_| !repl.is_watching())
        .map_or("The host", |remote| Name::as_str(record.name(remote.side)))
}

pub fn is_host(repl: &Repl) -> bool {
    repl.peer().is_some_and(|peer| peer.is_host())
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
        _ if peer.knocker().is_some() => return vec![knocked(repl)],
        _ if peer.is_long_gone() => lines.push(long_gone(repl)),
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
    let next = if is_host(repl) {
        "Waiting for it to come back."
    } else {
        "Trying again."
    };
    let friend = if repl.is_watching() {
        "the host"
    } else {
        friend(repl)
    };
    format!("The link to {friend} is lost{clocks}. {next}")
}

pub fn left(repl: &Repl) -> String {
    let next = if is_host(repl) {
        ""
    } else {
        " Type quit, or join and the new line once they host again."
    };
    format!("{} has left.{next}", friend(repl))
}

pub fn long_gone(repl: &Repl) -> String {
    let (record, peer) = (repl.record(), repl.peer());
    let can_return = peer.is_some_and(|peer| peer.is_host() || peer.presence() == Presence::Lost);
    let wait = if can_return {
        "Wait, or"
    } else {
        "Type join and a new line to go on, or"
    };
    let claim = if peer.is_some_and(|peer| is_claimable(peer, record)) {
        ", or claim the win"
    } else {
        ""
    };
    format!(
        "{} has been gone for a minute. {wait} quit to keep the game for another day{claim}.",
        friend(repl)
    )
}

pub fn knocked(repl: &Repl) -> String {
    let name = repl.peer().and_then(|peer| peer.knocker()?);
    format!(
        "{} wants the seat of {}, with a new score. Type yes or no.",
        name.map_or("Someone new".into(), short),
        Line::shortened(friend(repl), SHORT_NAME)
    )
}

pub fn older_peer(lacks: &[Feature], repl: &Repl) -> String {
    let word = |feature: &Feature| match feature {
        Feature::Even => "fair starts or assists",
        Feature::Talk => "talk",
        Feature::Watchers => "word of watchers",
        Feature::Claim | Feature::Unknown => "claims",
    };
    let lacks = list(
        lacks.iter().map(|feature| format!("no {}", word(feature))),
        "and",
    );
    format!("{} has an older connect4, with {lacks}.", friend(repl))
}

pub fn turned_off(words: &[&str]) -> String {
    format!(
        "Your guest has an older connect4, so this is now off: {}.",
        list(words, "and")
    )
}

/// In plain lines it has a start that none of the program's own sentences has.
pub fn talk(talk: &Talk, voice: Voice) -> String {
    let (name, text) = (speaker(talk), &talk.text);
    match voice {
        Voice::Written => format!("Talk from {name}: \"{text}\""),
        Voice::Spoken => format!("Talk from {name}: {text}"),
        Voice::Drawn => format!("{name} says: {text}"),
    }
}

pub fn speaker(talk: &Talk) -> String {
    format!(
        "{}{}",
        talk.name,
        if talk.is_watcher { ", watching" } else { "" }
    )
}

pub fn watching(record: &Record) -> String {
    let [first, second] = by_place(record);
    format!("You are watching {first} and {second}. Type say and a line to talk.")
}

pub fn proposed(proposal: Proposal, repl: &Repl) -> String {
    format!(
        "You have asked {} {}. Wait for the answer, or type cancel.",
        friend(repl),
        asked_for(proposal, true, repl)
    )
}

pub fn they_propose(proposal: Proposal, repl: &Repl) -> String {
    format!(
        "{} asks {}. Type yes or no.",
        friend(repl),
        asked_for(proposal, false, repl)
    )
}

/// An undo goes back to before the asker's last move.
fn asked_for(proposal: Proposal, is_own: bool, repl: &Repl) -> String {
    let is_askers_turn =
        (repl.record().remote.map(|remote| remote.side) == Some(repl.game().turn())) != is_own;
    let number = |&column: &usize| repl.numbering().number(column);
    match (proposal, repl.game().moves()) {
        (Proposal::Undo, [.., first, second]) if is_askers_turn => {
            format!(
                "to undo two moves, in columns {} and {}",
                number(first),
                number(second)
            )
        }
        (Proposal::Undo, [.., last]) => format!("to undo a move, in column {}", number(last)),
        _ => "for a rematch".into(),
    }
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

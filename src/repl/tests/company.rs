//! Between two machines: talk, requests that come to nothing, absences and newcomers.

use std::time::Duration;

use connect4::record::{Ending, Proposal};
use connect4::rules::{Player, Status};

use super::machine_pair::{GUEST, HOST, Pair, WATCHER};
use super::two_machines::{guests_state, play, shared};
use crate::net::{LinkEvent, Loss, Message, State};
use crate::repl::*;

fn refused(refusal: Refusal) -> Option<Reply> {
    Some(Reply::Refused(refusal))
}

fn last(pair: &mut Pair, end: usize, lines: &str) -> Option<Reply> {
    pair.type_in(end, lines);
    pair.machines[end].replies.pop()
}

fn heard(pair: &Pair, end: usize) -> Vec<String> {
    let lines = pair.machines[end]
        .replies
        .iter()
        .filter_map(|reply| match reply {
            Reply::Said(talk) => Some(format!("{}: {}", talk.name, talk.text)),
            _ => None,
        });
    lines.collect()
}

fn lose_the_link(pair: &mut Pair) {
    pair.cut();
    pair.notice_cut(HOST);
    pair.notice_cut(GUEST);
}

#[test]
fn everyone_hears_each_line_once_unless_muted() {
    let mut pair = Pair::new("clock off");
    pair.watch();
    pair.heal();
    for (end, line) in [
        (HOST, "say one"),
        (GUEST, "say two"),
        (WATCHER, "say three"),
    ] {
        pair.type_in(end, line);
        pair.heal();
    }
    pair.type_in(HOST, "mute");
    pair.type_in(GUEST, "say four");
    pair.heal();
    let all = ["Ada: one", "Bo: two", "Cy: three", "Bo: four"];
    assert_eq!(heard(&pair, HOST), all[..3]);
    assert_eq!(heard(&pair, GUEST), all);
    assert_eq!(heard(&pair, WATCHER), all);
}

#[test]
fn talk_is_kept_to_its_rate_at_both_ends() {
    let mut pair = Pair::new("clock off");
    assert_eq!(
        last(&mut pair, GUEST, &["say a"; 6].join(",")),
        refused(Refusal::TalkingTooFast)
    );
    pair.wait(2000);
    assert!(matches!(
        last(&mut pair, GUEST, "say a"),
        Some(Reply::Said(_))
    ));
    let line = Message::Say {
        by: None,
        text: "a".into(),
    };
    (0..50).for_each(|_| pair.send(HOST, Event::Link(LinkEvent::Message(line.encode()))));
    assert_eq!(heard(&pair, HOST).len(), 10);
}

#[test]
fn a_request_can_be_withdrawn_and_a_yes_that_crossed_with_that_stands() {
    for (answer, moves) in [("help", &[3, 4, 0][..]), ("no", &[3, 4, 0]), ("yes", &[])] {
        let mut pair = Pair::new("clock off");
        play(&mut pair, "45");
        pair.type_in(HOST, "undo");
        pair.heal();
        pair.type_in(GUEST, answer);
        assert_eq!(
            last(&mut pair, HOST, "cancel,1"),
            Some(Reply::Moved { discs: 1 })
        );
        pair.heal();
        assert_eq!(pair.record(HOST).game.moves(), moves);
        assert!(shared(pair.record(HOST)) == shared(pair.record(GUEST)));
        assert!(!pair.machines[GUEST].repl.is_asking());
    }
}

#[test]
fn either_side_can_resign_while_a_request_is_out() {
    for (end, loser) in [(HOST, Player::One), (GUEST, Player::Two)] {
        let mut pair = Pair::new("clock off");
        play(&mut pair, "45");
        pair.type_in(HOST, "undo");
        pair.heal();
        pair.type_in(end, "resign,yes");
        pair.heal();
        for end in [HOST, GUEST] {
            assert_eq!(pair.record(end).ending, Some(Ending::Resigned(loser)));
            assert_eq!(pair.record(end).remote.unwrap().proposal, None);
        }
    }
}

#[test]
fn a_request_lapses_and_is_not_refused_more_than_twice() {
    let mut pair = Pair::new("clock off");
    play(&mut pair, "45");
    pair.type_in(GUEST, "undo");
    pair.heal();
    pair.wait(60_000);
    assert_eq!(pair.machines[GUEST].replies.pop(), Some(Reply::Lapsed));
    pair.heal();
    assert_eq!(
        pair.machines[HOST].replies.pop(),
        Some(Reply::Withdrawn { by: Player::Two })
    );
    for _ in 0..2 {
        pair.type_in(GUEST, "undo");
        pair.heal();
        pair.type_in(HOST, "no");
        pair.heal();
    }
    assert_eq!(
        last(&mut pair, GUEST, "undo"),
        refused(Refusal::AskedEnough(Proposal::Undo))
    );
    play(&mut pair, "1");
    assert_eq!(
        last(&mut pair, GUEST, "undo"),
        Some(Reply::Proposed(Proposal::Undo))
    );
}

#[test]
fn a_timed_game_can_be_claimed_after_a_minute_and_both_saves_agree() {
    for (claimers, loser) in [
        (&[HOST][..], Player::Two),
        (&[GUEST], Player::One),
        (&[HOST, GUEST], Player::Two),
    ] {
        let mut pair = Pair::new("clock 5");
        play(&mut pair, "445");
        lose_the_link(&mut pair);
        pair.wait(59_000);
        assert_eq!(
            last(&mut pair, HOST, "claim"),
            refused(Refusal::NothingToClaim)
        );
        pair.wait(1000);
        for &end in claimers {
            assert_eq!(pair.machines[end].replies.pop(), Some(Reply::LongGone));
            pair.type_in(end, "claim");
        }
        pair.kill_and_restart(GUEST);
        pair.heal();
        for machine in &pair.machines[..2] {
            assert_eq!(machine.saved(0).ending, Some(Ending::Abandoned(loser)));
        }
    }
}

#[test]
fn a_claim_from_a_machine_that_was_never_away_is_a_lie() {
    let mut pair = Pair::new("clock 5");
    play(&mut pair, "445");
    let loss = Some(Loss {
        by_sender: false,
        on_time: false,
        claimed: true,
    });
    let claim = Message::State(State {
        loss,
        ..guests_state(&[3, 3, 4])
    });
    pair.send(HOST, Event::Link(LinkEvent::Message(claim.encode())));
    assert_eq!(
        pair.machines[HOST].replies.pop(),
        Some(Reply::CutOff(Breach::FalseResult))
    );
    assert_eq!(pair.record(HOST).status(), Status::InProgress);
}

#[test]
fn time_that_ran_out_only_in_a_silence_is_given_back() {
    let mut pair = Pair::new("clock 0:05");
    play(&mut pair, "44");
    pair.cut();
    pair.wait(1000);
    pair.type_in(HOST, "4");
    pair.notice_cut(HOST);
    pair.wait(5000);
    pair.notice_cut(GUEST);
    let adas = |pair: &Pair| pair.record(GUEST).clock.unwrap().left[0];
    assert_eq!(adas(&pair), Duration::from_secs(5));
    pair.heal();
    assert_eq!(adas(&pair), Duration::from_secs(4));
}

#[test]
fn a_move_that_is_held_back_stops_the_clock_on_both_machines() {
    let mut pair = Pair::new("clock 0:05,assist p2");
    play(&mut pair, "4");
    let mut columns = (1..=7).map(|column| column.to_string());
    while !matches!(
        pair.type_in(GUEST, &columns.next().unwrap()),
        Some(Reply::HeldBack(_))
    ) {
        pair.heal();
        play(&mut pair, "4");
    }
    pair.heal();
    pair.wait(600_000);
    for end in [HOST, GUEST] {
        assert_eq!(
            pair.record(end).clock.unwrap().left,
            [Duration::from_secs(5); 2]
        );
    }
}

use std::time::{Duration, Instant};

use connect4::record::{Ending, Proposal, Record};
use connect4::rules::{Player, Status};

use super::machine_pair::{GUEST, HOST, Pair};
use crate::net::{LinkEvent, Loss, Message, Proposed, State};
use crate::repl::*;

/// What both machines must have alike.
fn shared(record: &Record) -> impl PartialEq + std::fmt::Debug + use<> {
    let score = Player::BOTH.map(|player| record.wins(player));
    (
        record.game.moves().to_vec(),
        record.status(),
        record.ending,
        score,
        record.draws(),
        record.players.clone(),
    )
}

fn play(pair: &mut Pair, moves: &str) {
    for digit in moves.chars() {
        let end = usize::from(pair.machines[GUEST].repl.wants_a_move());
        pair.type_in(end, &digit.to_string());
        pair.heal();
    }
}

/// One thing that a player, the link or a `kill` might do.
fn meddle(pair: &mut Pair, rng: &mut fastrand::Rng) {
    let end = rng.usize(..2);
    match rng.u32(..200) {
        0..60 => _ = pair.type_in(end, &rng.u32(1..=4).to_string()),
        60..66 => _ = pair.type_in(end, "undo"),
        66..76 => _ = pair.type_in(end, "rematch"),
        76..84 => _ = pair.type_in(end, "yes"),
        84..88 => _ = pair.type_in(end, "no"),
        88..92 => _ = pair.type_in(end, "resign,yes"),
        92..132 => pair.deliver(end, |all| all),
        132..172 => pair.deliver(end, |all| rng.usize(..=all)),
        172..184 => {
            pair.wait(rng.u64(..1500));
            pair.drop_if_silent();
        }
        184..187 => pair.cut(),
        187..191 => pair.notice_cut(end),
        191..199 => pair.reconnect(),
        _ => pair.kill_and_restart(end),
    }
}

#[test]
#[ignore = "slow"]
fn both_ends_agree_whatever_the_link_does() {
    let mut games = 0;
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let clock = ["off", "0:02", "0:01+1"][seed as usize % 3];
        let mut pair = Pair::new(&format!("connect 3,size 4x3,first-to 3,clock {clock}"));
        // The moves that both screens have shown, since the last answer.
        let mut seen_by_both = (0, Vec::new());
        for _ in 0..2500 {
            meddle(&mut pair, &mut rng);
            let views = [HOST, GUEST].map(|end| {
                Some((
                    pair.record(end).remote?.answers,
                    pair.record(end).game.moves(),
                ))
            });
            for (answers, moves) in views.into_iter().flatten() {
                assert!(
                    answers > seen_by_both.0 || moves.starts_with(&seen_by_both.1),
                    "seed {seed} went from {seen_by_both:?} to {views:?}"
                );
            }
            if let [Some(host), Some(guest)] = views
                && host == guest
            {
                seen_by_both = (host.0, host.1.to_vec());
            }
            for reply in pair
                .machines
                .iter_mut()
                .flat_map(|machine| machine.replies.drain(..))
            {
                assert!(
                    !matches!(
                        reply,
                        Reply::CutOff(_) | Reply::Report(Report::LeftBehind(_))
                    ),
                    "seed {seed}: {reply:?}"
                );
            }
        }
        pair.heal();
        let [hosts, guests] = pair.machines.each_ref().map(|machine| {
            (0..machine.disk.len())
                .map(|index| shared(&machine.saved(index)))
                .collect::<Vec<_>>()
        });
        assert_eq!(hosts, guests, "seed {seed}");
        assert_eq!(
            shared(pair.record(HOST)),
            shared(pair.record(GUEST)),
            "seed {seed}"
        );
        games += hosts.len();
    }
    assert!(games > 2000, "only {games} games");
}

#[test]
fn a_move_typed_early_is_refused_and_not_kept() {
    let mut pair = Pair::new("clock off");
    assert_eq!(
        pair.type_in(GUEST, "1"),
        Some(&Reply::Refused(Refusal::NotYourTurn))
    );
    play(&mut pair, "4");
    assert_eq!(pair.record(HOST).game.moves(), [3]);
    assert_eq!(
        pair.type_in(GUEST, "hint"),
        Some(&Reply::Refused(Refusal::CoachIsSilent))
    );
}

#[test]
fn undo_takes_the_others_yes() {
    let mut pair = Pair::new("clock off");
    play(&mut pair, "45");
    for (answer, moves) in [("no", &[3, 4][..]), ("yes", &[])] {
        pair.type_in(HOST, "undo");
        assert_eq!(
            pair.type_in(HOST, "1"),
            Some(&Reply::Refused(Refusal::NoAnswerYet))
        );
        pair.heal();
        assert_eq!(
            pair.machines[GUEST].replies.last(),
            Some(&Reply::TheyPropose(Proposal::Undo))
        );
        pair.type_in(GUEST, answer);
        pair.heal();
        assert_eq!(pair.record(HOST).game.moves(), moves);
    }
}

#[test]
fn the_clocks_stop_while_the_link_is_down_but_not_for_a_menu() {
    let mut pair = Pair::new("clock 1");
    play(&mut pair, "4");
    pair.send(GUEST, Event::Away);
    pair.wait(3000);
    pair.cut();
    pair.notice_cut(HOST);
    pair.notice_cut(GUEST);
    pair.wait(600_000);
    pair.heal();
    pair.wait(1000);
    for end in [HOST, GUEST] {
        assert_eq!(
            pair.record(end).clock.unwrap().left,
            [60, 56].map(Duration::from_secs)
        );
    }
}

#[test]
fn a_machine_that_never_admits_to_running_out_loses_all_the_same() {
    let mut pair = Pair::new("clock 0:05");
    play(&mut pair, "4");
    for _ in 0..21 {
        assert_eq!(pair.record(HOST).status(), Status::InProgress);
        tell_host(
            &mut pair,
            State {
                time_ms: Some(5000),
                ..guests_state(&[3])
            },
        );
        pair.wait(1000);
    }
    assert_eq!(
        pair.record(HOST).ending,
        Some(Ending::OutOfTime(Player::Two))
    );
}

fn guests_state(moves: &[usize]) -> State {
    State {
        name: "Bo".into(),
        answers: 0,
        agreed: false,
        proposal: None,
        moves: moves.to_vec(),
        loss: None,
        time_ms: None,
        ids: None,
    }
}

fn tell_host(pair: &mut Pair, state: State) {
    pair.send(
        HOST,
        Event::Link(LinkEvent::Message(Message::State(state).encode())),
    );
}

#[test]
fn each_lie_cuts_the_link_and_changes_nothing() {
    let true_state = guests_state(&[3, 3, 3]);
    let loss = |by_sender, on_time| Some(Loss { by_sender, on_time });
    for (lie, breach) in [
        (guests_state(&[3, 3, 3, 0, 0]), Breach::OtherMoves),
        (guests_state(&[3, 0, 3, 0]), Breach::OtherMoves),
        (guests_state(&[3]), Breach::OtherMoves),
        (guests_state(&[3, 3, 3, 7]), Breach::IllegalMove),
        (
            State {
                loss: loss(false, false),
                ..true_state.clone()
            },
            Breach::FalseResult,
        ),
        (
            State {
                loss: loss(true, true),
                ..true_state.clone()
            },
            Breach::FalseResult,
        ),
        (
            State {
                answers: 1,
                agreed: true,
                ..true_state.clone()
            },
            Breach::UnaskedAnswer,
        ),
        (
            State {
                proposal: Some(Proposed::Rematch),
                ..true_state.clone()
            },
            Breach::ImpossibleProposal,
        ),
    ] {
        let mut pair = Pair::new("clock off");
        play(&mut pair, "444");
        let before = pair.record(HOST).clone();
        tell_host(&mut pair, lie);
        assert_eq!(
            pair.machines[HOST].replies.last(),
            Some(&Reply::CutOff(breach))
        );
        assert_eq!(pair.record(HOST), &before);
    }
}

/// `CONNECT4_FUZZ_SECONDS` makes it go on for that long.
#[test]
fn no_message_panics_or_moves_for_the_other_side() {
    let seconds = std::env::var("CONNECT4_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let scraps = [
        "0",
        "1",
        "3",
        "-1",
        "4294967295",
        "1e99",
        "null",
        "true",
        "\"undo\"",
        "\"rematch\"",
        ",",
        "[",
        "\\u001b",
        "\\n",
        "bot: x",
        "é",
    ];
    let mut accepted = 0;
    for seed in (0..).take_while(|&seed| seed < 300 || Instant::now() < end) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut pair = Pair::new(["clock off", "clock 1+1"][seed as usize % 2]);
        play(&mut pair, &"444"[..rng.usize(..=3)]);
        let game = Message::Game(pair.record(HOST).to_text());
        let target = if rng.u8(..4) == 0 { GUEST } else { HOST };
        if target == GUEST {
            pair.kill_and_restart(GUEST);
        }
        let own_moves = pair.record(HOST).game.moves().len().div_ceil(2);
        for _ in 0..20 {
            let mut state = guests_state(pair.record(HOST).game.moves());
            state
                .moves
                .extend((0..rng.usize(..3)).map(|_| rng.usize(..8)));
            state.loss = (rng.u8(..4) == 0).then(|| Loss {
                by_sender: rng.bool(),
                on_time: rng.bool(),
            });
            state.time_ms = Some(rng.u64(..) >> rng.u32(..64));
            let aim = Message::Aim(Some(rng.usize(..)));
            let mut bytes = rng
                .choice([Message::State(state), game.clone(), aim])
                .unwrap()
                .encode();
            for _ in 0..rng.usize(..3) {
                let start = rng.usize(..=bytes.len());
                bytes.splice(
                    start..bytes.len().min(start + rng.usize(..5)),
                    rng.choice(scraps).unwrap().bytes(),
                );
            }
            pair.send(target, Event::Link(LinkEvent::Up));
            pair.send(target, Event::Link(LinkEvent::Message(bytes)));
            accepted += usize::from(!matches!(
                pair.machines[target].replies.pop(),
                Some(Reply::CutOff(_))
            ));
            assert_eq!(
                pair.record(HOST).game.moves().len().div_ceil(2),
                own_moves,
                "seed {seed}"
            );
            assert_ne!(
                pair.record(HOST).status(),
                Status::Won(Player::Two),
                "seed {seed}"
            );
            assert!(
                !pair.record(target).to_text().contains('\x1b'),
                "seed {seed}"
            );
        }
        let machine = &pair.machines[target];
        machine.saved(machine.disk.len() - 1);
    }
    assert!(accepted > 500, "only {accepted} were accepted");
}

#[test]
fn a_proposal_lapses_when_the_other_player_leaves() {
    let mut pair = Pair::new("clock off");
    play(&mut pair, "44");
    pair.type_in(HOST, "undo");
    pair.send(GUEST, Event::Leaving);
    pair.deliver(HOST, |all| all);
    assert_eq!(pair.type_in(HOST, "5"), Some(&Reply::Moved { discs: 1 }));
}

#[test]
fn a_guest_gets_no_result_that_it_did_not_play_for() {
    let pair = Pair::new("vs easy,resign,yes");
    assert_eq!(series::games_scored(pair.record(GUEST)), 0);
    assert!(pair.machines[HOST].repl.wants_a_move());
}

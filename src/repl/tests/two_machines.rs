use std::time::Duration;

use connect4::record::{Ending, Proposal, Record};
use connect4::rules::{Player, Status};

use super::machine_pair::{GUEST, HOST, Pair, WATCHER};
use crate::net::{LinkEvent, Loss, Message, Proposed, State};
use crate::repl::*;

/// What both machines must have alike.
pub fn shared(record: &Record) -> impl PartialEq + std::fmt::Debug + use<> {
    let score = Player::BOTH.map(|player| record.wins(player));
    (
        record.game.moves().to_vec(),
        record.status(),
        record.ending,
        score,
        record.draws(),
        record.players.clone(),
        (
            record.setup,
            record.assisted,
            assist::of(record),
            opening::start(record),
        ),
    )
}

pub fn play(pair: &mut Pair, moves: &str) {
    for digit in moves.chars() {
        let end = usize::from(pair.machines[GUEST].repl.wants_a_move());
        pair.type_in(end, &digit.to_string());
        pair.heal();
    }
}

/// One thing that a player, the link or a `kill` might do.
fn meddle(pair: &mut Pair, rng: &mut fastrand::Rng) {
    let end = rng.usize(..2);
    match rng.u32(..290) {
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
        199 => pair.kill_and_restart(end),
        200..210 => _ = pair.type_in(end, "cancel"),
        210..216 => _ = pair.type_in(end, ["swap", "keep"][rng.usize(..2)]),
        216..222 => _ = pair.type_in(rng.usize(..3), "say Ada wins!"),
        222..226 => _ = pair.type_in(WATCHER, ["1", "undo", "resign", "yes"][rng.usize(..4)]),
        226..246 => pair.think(end),
        246..280 => _ = pair.deliver_watchers(rng.u8(..4) == 0),
        280..282 => pair.watch(),
        282 => pair.cut_watcher(),
        283..289 => _ = pair.type_in(end, "claim"),
        _ => {
            pair.cut();
            pair.notice_cut(HOST);
            pair.notice_cut(GUEST);
            pair.wait(rng.u64(30_000..120_000));
            pair.type_in(end, "claim");
        }
    }
}

#[test]
#[ignore = "slow"]
fn both_ends_agree_whatever_the_link_does() {
    let mut games = 0;
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let clock = ["off", "0:02", "0:01+1", "0:03/0:01+1"][seed as usize % 4];
        let start = ["turns", "swap", "fair", "p2", "turns"][seed as usize % 5];
        let assist = ["off", "auto", "p2 1"][seed as usize % 3];
        let mut pair = Pair::new(&format!(
            "connect 3,size 4x3,first-to 3,clock {clock},start {start},assist {assist}"
        ));
        // The moves that both screens have shown, since the last answer.
        let mut seen_by_both = (0, Vec::new());
        for _ in 0..3500 {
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
            let replies = pair
                .machines
                .each_mut()
                .map(|machine| std::mem::take(&mut machine.replies));
            for reply in replies.into_iter().flatten() {
                let is_at_odds = matches!(
                    reply,
                    Reply::CutOff(_) | Reply::Knocked | Reply::Report(Report::LeftBehind(_))
                );
                let saves = || {
                    [HOST, GUEST]
                        .map(|end| pair.record(end).to_text())
                        .join("\n")
                };
                assert!(!is_at_odds, "seed {seed}: {reply:?}\n{}", saves());
            }
        }
        pair.watch();
        pair.heal();
        assert_eq!(
            shared(pair.record(HOST)),
            shared(pair.record(WATCHER)),
            "seed {seed}"
        );
        let [hosts, guests, watchers] = pair.machines.each_ref().map(|machine| {
            (0..machine.disk.len())
                .map(|index| shared(&machine.saved(index)))
                .collect::<Vec<_>>()
        });
        assert_eq!((&hosts, watchers.len()), (&guests, 0), "seed {seed}");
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

pub fn guests_state(moves: &[usize]) -> State {
    State {
        name: "Bo".into(),
        answers: 0,
        agreed: false,
        agreed_to: None,
        proposal: None,
        moves: moves.to_vec(),
        loss: None,
        time_ms: None,
        ids: None,
        opening: None,
        held: false,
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
    let loss = |by_sender, on_time| {
        Some(Loss {
            by_sender,
            on_time,
            claimed: false,
        })
    };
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

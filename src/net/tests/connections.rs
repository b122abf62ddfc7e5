//! Two players, and what can come between them.

use std::io::{Read, Write};
use std::time::Duration;

use super::endpoint::{
    Endpoint, PATIENCE, UNHURRIED, UP, at_port, both_see, call, can_talk, message, seated_pair,
};
use super::proxy::Proxy;
use crate::net::LinkEvent::{Down, Failed, FromWatcher, Message, Up, WatcherGone};
use crate::net::frame::Ticket;
use crate::net::limits::MAX_MESSAGE_BYTES;
use crate::net::limits::{MAX_UNREAD_EVENTS, Timing};
use crate::net::{Admission, LinkError, WatcherId};

const QUICK_PULSE: Timing = Timing {
    heartbeat: Duration::from_millis(30),
    silence: Duration::from_secs(1),
    ..UNHURRIED
};

fn pair_through_proxy(timing: Timing) -> (Endpoint, Endpoint, Proxy) {
    let (mut host, invitation) = Endpoint::host(timing);
    let proxy = Proxy::to(invitation.port);
    let mut guest = Endpoint::join(&at_port(&invitation, proxy.port()), timing);
    both_see(UP, &mut host, &mut guest);
    (host, guest, proxy)
}

#[test]
fn messages_of_every_size_arrive_in_order() {
    let (mut host, guest, _) = seated_pair(UNHURRIED);
    let sizes = [0, 1, 4096, MAX_MESSAGE_BYTES, 2];
    for size in sizes {
        guest.link.send(vec![7; size]);
    }
    for size in sizes {
        assert_eq!(host.next(), Message(vec![7; size]));
    }
}

#[test]
fn a_message_over_the_limit_fails_the_link() {
    let (_host, mut guest, _) = seated_pair(UNHURRIED);
    guest.link.send(vec![0; MAX_MESSAGE_BYTES + 1]);
    assert_eq!(guest.next(), Down);
    assert_eq!(
        guest.next(),
        Failed(LinkError::MessageTooLong(MAX_MESSAGE_BYTES + 1))
    );
}

#[test]
fn the_last_words_of_either_side_arrive() {
    for does_host_leave in [true, false] {
        let (host, guest, _) = seated_pair(UNHURRIED);
        let (leaver, mut stayer) = if does_host_leave {
            (host, guest)
        } else {
            (guest, host)
        };
        stayer.link.send("your turn".into());
        leaver.link.send("goodbye".into());
        drop(leaver);
        assert_eq!(stayer.next(), message("goodbye"));
        assert_eq!(stayer.next(), Down);
    }
}

#[test]
fn the_guest_comes_back_after_a_cut_even_a_byte_at_a_time() {
    let (mut host, mut guest, proxy) = pair_through_proxy(UNHURRIED);
    proxy.set_splitting(true);
    for _ in 0..3 {
        proxy.cut();
        both_see(Down, &mut host, &mut guest);
        both_see(UP, &mut host, &mut guest);
        can_talk(&mut host, &mut guest);
    }
}

#[test]
fn heartbeats_wake_nobody_and_silence_is_noticed() {
    let (mut host, mut guest, proxy) = pair_through_proxy(QUICK_PULSE);
    assert!(
        host.wake_ups
            .recv_timeout(QUICK_PULSE.silence * 3 / 2)
            .is_err()
    );
    assert!(guest.wake_ups.try_recv().is_err());
    proxy.set_silent(true);
    both_see(Down, &mut host, &mut guest);
    proxy.set_silent(false);
    both_see(UP, &mut host, &mut guest);
    can_talk(&mut host, &mut guest);
}

#[test]
fn what_is_meant_for_one_connection_does_not_reach_the_next() {
    let (mut host, mut guest, proxy) = pair_through_proxy(UNHURRIED);
    proxy.cut();
    // The host is up again, but has not read so.
    for _ in [Down, UP] {
        host.wake_ups.recv_timeout(PATIENCE).unwrap();
    }
    host.link.send("stale".into());
    host.link.disconnect();
    for event in [Down, UP] {
        assert_eq!(guest.next(), event);
        assert_eq!(host.link.next_event(), Some(event));
    }
    can_talk(&mut host, &mut guest);
}

#[test]
fn disconnecting_drops_unread_messages_and_the_guest_calls_again() {
    let (mut host, mut guest, _) = seated_pair(UNHURRIED);
    guest.link.send("a lie".into());
    host.wake_ups.recv_timeout(PATIENCE).unwrap();
    host.link.disconnect();
    both_see(Down, &mut host, &mut guest);
    both_see(UP, &mut host, &mut guest);
    can_talk(&mut host, &mut guest);
}

#[test]
fn whoever_comes_third_watches_or_is_refused_and_displaces_nobody() {
    let (mut host, mut guest, invitation) = seated_pair(Timing {
        silence: PATIENCE,
        ..QUICK_PULSE
    });
    let mut released = Endpoint::join_as(Ticket::NONE, &invitation, UNHURRIED);
    assert_eq!(released.next(), Failed(LinkError::Displaced));
    let mut watchers = Vec::new();
    for id in (1..=8).map(WatcherId) {
        let mut watcher = Endpoint::join(&invitation, UNHURRIED);
        assert_eq!(watcher.next(), Up(Admission::Watcher));
        watcher.link.send("hello".into());
        assert_eq!(host.next(), FromWatcher(id, "hello".into()));
        host.link.send_to_watcher(id, "a board".into());
        assert_eq!(watcher.next(), message("a board"));
        watchers.push(watcher);
    }
    assert_eq!(
        Endpoint::join(&invitation, UNHURRIED).next(),
        Failed(LinkError::Full)
    );
    can_talk(&mut host, &mut guest);
    watchers.pop();
    assert_eq!(host.next(), WatcherGone(WatcherId(8)));
}

#[test]
fn a_newcomer_gets_the_seat_of_a_guest_that_has_fallen_silent() {
    let (mut host, invitation) = Endpoint::host(QUICK_PULSE);
    let proxy = Proxy::to(invitation.port);
    let mut first = Endpoint::join(&at_port(&invitation, proxy.port()), QUICK_PULSE);
    both_see(UP, &mut host, &mut first);
    proxy.set_silent(true);
    // What was under way must not pass for a sign of life.
    std::thread::sleep(5 * QUICK_PULSE.heartbeat);
    let mut second = Endpoint::join(&invitation, QUICK_PULSE);
    assert_eq!(host.next(), Down);
    both_see(UP, &mut host, &mut second);
    can_talk(&mut host, &mut second);
}

#[test]
fn a_watcher_that_floods_and_never_reads_is_dropped_and_holds_nobody_up() {
    let (mut host, guest, invitation) = seated_pair(UNHURRIED);
    let mut watcher = Endpoint::join_as(
        Ticket::WATCHER,
        &invitation,
        Timing {
            retry: PATIENCE,
            ..UNHURRIED
        },
    );
    assert_eq!(watcher.next(), Up(Admission::Watcher));
    let mut is_dropped = false;
    for _ in 0..500 {
        for _ in 0..16 {
            watcher.link.send("noise".into());
            host.link
                .send_to_watcher(WatcherId(1), vec![0; MAX_MESSAGE_BYTES]);
        }
        guest.link.send("a move".into());
        loop {
            match host.next() {
                FromWatcher(..) => {}
                WatcherGone(_) => is_dropped = true,
                event => break assert_eq!(event, message("a move")),
            }
        }
        if is_dropped {
            return;
        }
    }
    panic!("the watcher was never dropped");
}

#[test]
fn a_restarted_host_has_its_port_back_and_a_new_code() {
    let (host, mut guest, invitation) = seated_pair(UNHURRIED);
    drop(host);
    assert_eq!(guest.next(), Down);
    // Several attempts find nobody listening.
    assert!(guest.wake_ups.recv_timeout(5 * UNHURRIED.retry).is_err());
    let _host = Endpoint::host_at(invitation.port, UNHURRIED);
    assert_eq!(guest.next(), Failed(LinkError::WrongCode));
}

#[test]
fn a_flood_waits_for_the_game_to_read_it() {
    let (host, guest, _) = seated_pair(UNHURRIED);
    let count = MAX_UNREAD_EVENTS + 60;
    for number in 0..count {
        guest.link.send(number.to_string().into());
    }
    for _ in 0..MAX_UNREAD_EVENTS {
        host.wake_ups.recv_timeout(PATIENCE).unwrap();
    }
    assert!(
        host.wake_ups
            .recv_timeout(Duration::from_millis(300))
            .is_err()
    );
    for number in 0..count {
        if number >= MAX_UNREAD_EVENTS {
            host.wake_ups.recv_timeout(PATIENCE).unwrap();
        }
        assert_eq!(host.link.next_event(), Some(message(&number.to_string())));
    }
}

#[test]
fn a_guest_that_does_not_read_is_dropped() {
    let (host, _guest, _) = seated_pair(UNHURRIED);
    // Far more than the operating system holds. Each batch alone is within the limit.
    for _ in 0..500 {
        for _ in 0..16 {
            host.link.send(vec![0; MAX_MESSAGE_BYTES]);
        }
        if host
            .wake_ups
            .recv_timeout(Duration::from_millis(10))
            .is_ok()
        {
            break;
        }
    }
    assert_eq!(host.link.next_event(), Some(Down));
}

#[test]
fn a_recording_shows_nothing_and_displaces_nobody() {
    let (mut host, invitation) = Endpoint::host(UNHURRIED);
    let proxy = Proxy::to(invitation.port);
    let mut guest = Endpoint::join(&at_port(&invitation, proxy.port()), UNHURRIED);
    both_see(UP, &mut host, &mut guest);
    can_talk(&mut host, &mut guest);

    let (to_host, to_guest) = proxy.recording();
    for recording in [&to_host, &to_guest] {
        let text = String::from_utf8_lossy(recording);
        assert!(text.starts_with("connect4"));
        assert!(!text.contains("plays"));
        assert!(
            !recording
                .windows(12)
                .any(|bytes| invitation.code.key().starts_with(bytes))
        );
    }
    let mut replay = call(&invitation);
    replay.write_all(&to_host).unwrap();
    assert_eq!(replay.read(&mut [0]).unwrap(), 0);
    can_talk(&mut host, &mut guest);
}

use std::collections::HashSet;

use crate::net::invitation::{Code, Invitation, InvitationError};

#[test]
fn every_way_to_write_an_address_is_read() {
    for (typed, shown) in [
        ("192.168.1.20:5000", "192.168.1.20:5000"),
        ("192.168.1.20", "192.168.1.20:4744"),
        (" ada-pc.local", "ada-pc.local:4744"),
        ("[::1]:5000", "[::1]:5000"),
        ("[FD00::20]", "[fd00::20]:4744"),
        ("fd00::20", "[fd00::20]:4744"),
    ] {
        let invitation: Invitation = format!("{typed}/k7mq-3xw9-d2hf\n").parse().unwrap();
        assert_eq!(invitation.to_string(), format!("{shown}/k7mq-3xw9-d2hf"));
        assert_eq!(invitation.to_string().parse(), Ok(invitation));
    }
}

#[test]
fn the_part_that_is_wrong_is_named() {
    for (typed, error) in [
        ("", InvitationError::Shape),
        ("ada:4744", InvitationError::Shape),
        ("/k7mq-3xw9-d2hf", InvitationError::Host),
        ("a\x1b[2J/k7mq-3xw9-d2hf", InvitationError::Host),
        ("[ada]:1/k7mq-3xw9-d2hf", InvitationError::Host),
        ("[::1/k7mq-3xw9-d2hf", InvitationError::Host),
        ("ada:/k7mq-3xw9-d2hf", InvitationError::Port),
        ("ada:0/k7mq-3xw9-d2hf", InvitationError::Port),
        ("ada:65536/k7mq-3xw9-d2hf", InvitationError::Port),
        ("ada/k7mq-3xw9-d2h", InvitationError::Code),
        ("ada/k7mq-3xw9-d2hff", InvitationError::Code),
        ("ada/k7mq-3xw9-d2é", InvitationError::Code),
    ] {
        assert_eq!(typed.parse::<Invitation>(), Err(error), "{typed:?}");
    }
}

#[test]
fn a_code_forgives_case_look_alikes_and_hyphens() {
    let code = Code::parse("OoIi Ll-uUK7MQ").unwrap();
    assert_eq!(code.to_string(), "0011-11vv-k7mq");
}

#[test]
fn each_of_a_codes_twelve_characters_has_five_bits() {
    let keys: Vec<_> = (0..2000).map(|_| Code::random().unwrap().key()).collect();
    for place in 0..12 {
        let seen: HashSet<u8> = keys.iter().map(|key| key[place]).collect();
        assert_eq!(seen.len(), 32);
    }
}

#[test]
fn debugging_shows_no_code() {
    let invitation: Invitation = "ada/k7mq-3xw9-d2hf".parse().unwrap();
    assert_eq!(
        format!("{invitation:?}"),
        r#"Invitation { host: "ada", port: 4744, code: Code(..) }"#
    );
}

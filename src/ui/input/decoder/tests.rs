use super::*;
use crate::ui::picture::{Pixels, Rgb};

/// There is a silence after each piece.
fn decode(pieces: &[&[u8]]) -> Vec<Input> {
    let mut decoder = Decoder::default();
    for piece in pieces {
        decoder.feed(piece, Instant::now());
        if decoder.deadline().is_some() {
            decoder.give_up();
        }
    }
    decoder.ready.into()
}

fn typed(text: &str) -> Vec<Input> {
    text.chars().map(|c| Input::Key(Key::Char(c))).collect()
}

#[test]
fn each_terminals_spelling_gives_the_same_input() {
    let click = Input::Click(Point { x: 6, y: 9 });
    for (spellings, input) in [
        (
            &["\x1b[D", "\x1bOD", "\x1b[1;5D"][..],
            Input::Key(Key::Left),
        ),
        (
            &["\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~"],
            Input::Key(Key::Home),
        ),
        (&["\r", "\n", "\r\n", "\x1bOM"], Input::Key(Key::Enter)),
        (
            &["\x1b[<0;7;10M\x1b[<0;7;10m", "\x1b[32;7;10M", "\x1b[M '*"],
            click,
        ),
    ] {
        for spelling in spellings {
            assert_eq!(decode(&[spelling.as_bytes()]), [input], "{spelling:?}");
        }
    }
}

#[test]
fn what_is_split_is_put_together() {
    assert_eq!(decode(&[b"\xe5", b"\xb1", b"\xb1"]), typed("山"));
    assert_eq!(
        decode(&[b"\x1b", b"[C"]),
        [Key::Esc, Key::Right].map(Input::Key)
    );
}

#[test]
fn typing_works_after_any_broken_sequence() {
    for broken in [
        "\x1b[1",
        "\x1b[<35;10",
        "\x1b[200~",
        "\x1b[M",
        "\x1bO",
        "\x1b[?",
    ] {
        assert_eq!(decode(&[format!("{broken}quit").as_bytes()]), typed("quit"));
        assert_eq!(decode(&[broken.as_bytes(), b"4"]), typed("4"));
    }
}

#[test]
fn ctrl_c_arrives_after_any_bytes() {
    let mut rng = fastrand::Rng::with_seed(1);
    let scraps = b"\x1b\x1b[[OM<?;0129~_P]G11;c\\ \xe5\xb1\xff\r";
    for _ in 0..20_000 {
        let mut bytes: Vec<_> = (0..rng.usize(..9))
            .map(|_| *rng.choice(scraps).unwrap())
            .collect();
        bytes.push(3);
        assert_eq!(
            decode(&[&bytes]).pop(),
            Some(Input::Key(Key::Ctrl('c'))),
            "{bytes:?}"
        );
    }
}

#[test]
fn answers_split_anywhere_never_become_typing() {
    let bytes = b"4\x1b_Gi=31;OK\x1b\\\x1b]11;rgb:1616/18/f\x07\x1b[6;19;10t\x1b[?62;4;22c5";
    let answers = [
        TerminalAnswer::Kitty,
        TerminalAnswer::Background(Rgb([0x16, 0x18, 0xff])),
        TerminalAnswer::CharacterSize(Pixels {
            width: 10,
            height: 19,
        }),
        TerminalAnswer::Attributes { has_sixel: true },
    ];
    for split in 0..bytes.len() {
        let asked = Instant::now();
        let later = asked + Duration::from_millis(400);
        let mut decoder = Decoder::default();
        decoder.expect_answers(asked);
        decoder.feed(&bytes[..split], asked);
        while decoder.deadline().is_some_and(|deadline| deadline < later) {
            decoder.give_up();
        }
        decoder.feed(&bytes[split..], later);
        assert_eq!(decoder.ready, typed("45"), "split at {split}");
        assert_eq!(decoder.answers, answers, "split at {split}");
        assert!(!decoder.expects_answers());
    }
}

#[test]
fn a_refusal_is_neither_typing_nor_a_yes() {
    let mut decoder = Decoder::default();
    decoder.feed(b"\x1b_Gi=31;EINVAL:not OK\x1b\\\x1b[?4;6c", Instant::now());
    assert_eq!(decoder.ready, []);
    assert_eq!(
        decoder.answers,
        [TerminalAnswer::Attributes { has_sixel: false }]
    );
}

#[test]
fn esc_is_still_a_key_while_an_answer_is_due() {
    let mut decoder = Decoder::default();
    decoder.expect_answers(Instant::now());
    decoder.feed(b"\x1b", Instant::now());
    decoder.give_up();
    decoder.feed(b"4", Instant::now());
    assert_eq!(decoder.ready, [Key::Esc, Key::Char('4')].map(Input::Key));
}

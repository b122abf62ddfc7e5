//! Each kind of terminal, and the picture that it would show.

use crate::support::board::Numbers;
use crate::support::emulator::{BACKGROUND, Emulator, Kind};
use crate::support::pty::{Pty, RIGHT};
use crate::support::{PROGRAM, Sandbox};

const WITH_PICTURES: [Kind; 3] = [Kind::Kitty, Kind::Sixel, Kind::SecretiveSixel];
/// The two lowest rows after 4453. A small letter is a faint disc.
const AFTER_4453: [&str; 2] = ["...Y...", "..YRR.."];

fn open(sandbox: &Sandbox, kind: Kind, args: &[&str]) -> Pty {
    sandbox.start(kind, PROGRAM, args, &[], (80, 24))
}

/// The rows of a standard board from the top, read from the pixels above its numbers.
fn discs_in_picture(terminal: &Emulator) -> Option<Vec<String>> {
    let numbers = Numbers::find(terminal.parser.screen())?;
    let (width, height) = terminal.character;
    let is_frame =
        |[red, green, blue]: [u8; 3]| blue > 75 && blue / 2 > red && blue / 3 * 2 > green;
    let mut rows = vec![String::new(); 6];
    for x in numbers.xs {
        let x = usize::from(x) * width + width / 2;
        let ys: Vec<_> = (0..usize::from(numbers.y) * height).collect();
        let is_frame_at = |y: usize| is_frame(terminal.colour_at(x, y));
        // Between the sky above the frame and its foot, all that is not frame is a hole.
        let holes: Vec<_> = ys
            .chunk_by(|&y, &next| is_frame_at(y) == is_frame_at(next))
            .skip(1)
            .filter(|run| !is_frame_at(run[0]) && run.len() > height / 2)
            .collect();
        if holes.len() != rows.len() {
            return None;
        }
        for (row, hole) in rows.iter_mut().zip(holes) {
            // The rim is flat where it is level with the centre.
            let on_rim = x - hole.len() * 43 / 100;
            row.push(letter(terminal.colour_at(on_rim, hole[hole.len() / 2])));
        }
    }
    Some(rows)
}

fn letter([red, green, _]: [u8; 3]) -> char {
    match (red, green) {
        (..20, _) => '.',
        (170.., 140..) => 'Y',
        (170.., _) => 'R',
        (_, 70..) => 'y',
        _ => 'r',
    }
}

/// All rows above `lowest` are to be empty.
#[track_caller]
fn expect_picture<'a>(pty: &'a mut Pty, lowest: &[&str]) -> &'a mut Pty {
    let mut rows = vec!["......."; 6 - lowest.len()];
    rows.extend(lowest);
    pty.wait_for_terminal(&format!("a picture of {lowest:?}"), |terminal| {
        discs_in_picture(terminal).is_some_and(|seen| seen == rows)
    })
}

#[track_caller]
fn expect_no_picture(pty: &mut Pty) -> &mut Pty {
    pty.wait_for_terminal("the end of the picture", |terminal| !terminal.has_picture())
}

#[test]
fn the_picture_shows_moves_aims_and_a_win() {
    for kind in WITH_PICTURES {
        let sandbox = Sandbox::new();
        let mut pty = open(&sandbox, kind, &[]);
        expect_picture(&mut pty, &[]).play("4453");
        expect_picture(&mut pty, &AFTER_4453).send("undo\r");
        expect_picture(&mut pty, &["...Y...", "...RR.."]).click_column('5');
        expect_picture(&mut pty, &["...YY..", "...RR.."]).play("667");
        expect_picture(&mut pty, &["...yyy.", "...RRRR"]).expect("wins");
    }
}

#[test]
fn a_faint_disc_follows_the_aim() {
    for kind in [Kind::Kitty, Kind::Sixel] {
        let sandbox = Sandbox::new();
        let mut pty = open(&sandbox, kind, &[]);
        pty.play("4").send("4");
        expect_picture(&mut pty, &["...y...", "...R..."]).send(RIGHT);
        expect_picture(&mut pty, &["...Ry.."]).send("\x1b");
        expect_picture(&mut pty, &["...R..."]);
    }
}

#[test]
fn the_background_shows_through_the_holes() {
    for kind in WITH_PICTURES {
        let sandbox = Sandbox::new();
        let mut pty = open(&sandbox, kind, &[]);
        let terminal = expect_picture(pty.play("4"), &["...R..."]).terminal();
        let numbers = Numbers::find(terminal.parser.screen()).unwrap();
        let x = usize::from(numbers.xs[3]) * terminal.character.0;
        let ys = 0..usize::from(numbers.y) * terminal.character.1;
        let clear = ys
            .clone()
            .filter(|&y| terminal.colour_at(x, y) == BACKGROUND);
        assert!(clear.count() > ys.len() / 2, "{kind:?}");
    }
}

#[test]
fn a_move_takes_less_than_100_kilobytes() {
    for kind in [Kind::Kitty, Kind::Sixel] {
        let sandbox = Sandbox::new();
        let mut pty = open(&sandbox, kind, &[]);
        let before = expect_picture(&mut pty, &[]).bytes.len();
        // The next faint disc waits for the falling one to settle.
        expect_picture(pty.play("4").send("1"), &["y..R..."]);
        let bytes = pty.bytes.len() - before;
        assert!(bytes < 100_000, "{kind:?} took {bytes}");
    }
}

#[test]
fn the_picture_follows_the_window_and_the_font() {
    for kind in WITH_PICTURES {
        let sandbox = Sandbox::new();
        let mut pty = open(&sandbox, kind, &["--no-animation"]);
        expect_picture(pty.play("4453"), &AFTER_4453);
        for (character, columns, rows) in
            [((10, 20), 190, 60), ((7, 15), 100, 30), ((16, 34), 40, 20)]
        {
            pty.terminal().character = character;
            expect_picture(pty.resize(columns, rows), &AFTER_4453);
        }
        expect_no_picture(pty.resize(14, 6).expect("Too small"));
    }
}

#[test]
fn every_size_of_window_and_board_gets_a_picture_that_fits() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (columns, rows) in [("20", "20"), ("3", "20"), ("20", "3")] {
        for kind in [Kind::Kitty, Kind::Sixel] {
            let sandbox = Sandbox::new();
            let args = ["--no-animation", "--columns", columns, "--rows", rows];
            let mut pty = open(&sandbox, kind, &args);
            pty.wait_for_terminal("a picture", Emulator::has_picture);
            pty.send("1\r2").expect("> 2");
            for _ in 0..12 {
                pty.resize(rng.u16(2..120), rng.u16(2..45));
            }
            pty.leave_with("\x03");
        }
    }
}

#[test]
fn help_ctrl_z_and_every_way_out_leave_no_picture_behind() {
    for kind in [Kind::Kitty, Kind::Sixel] {
        let sandbox = Sandbox::new();
        let script = format!("set -m; '{PROGRAM}'; echo stopped; read line; fg");
        let mut pty = sandbox.start(kind, "sh", &["-c", &script], &[], (80, 24));
        expect_picture(&mut pty, &[]).play("4453").send("help\r");
        expect_no_picture(&mut pty).send("\x1b");
        expect_picture(&mut pty, &AFTER_4453)
            .send("\x1a")
            .expect("stopped");
        expect_no_picture(&mut pty).send("\r");
        expect_picture(&mut pty, &AFTER_4453).leave_with("quit\r");
        expect_no_picture(&mut pty);

        let mut pty = open(&sandbox, kind, &[]);
        expect_picture(&mut pty, &[])
            .signal(libc::SIGTERM)
            .wait_for_exit();
        expect_no_picture(&mut pty);
    }
}

#[test]
fn sixels_are_sent_again_when_the_window_regains_the_focus() {
    let sandbox = Sandbox::new();
    let mut pty = open(&sandbox, Kind::Sixel, &["--no-animation"]);
    expect_picture(pty.play("4453"), &AFTER_4453)
        .terminal()
        .process(b"\x1b[2J");
    assert!(pty.bytes.windows(6).any(|code| code == b"?1004h"));
    expect_picture(pty.send("\x1b[I"), &AFTER_4453).leave_with("quit\r");
    assert!(pty.bytes.windows(6).any(|code| code == b"?1004l"));
}

#[test]
fn flags_and_doubts_mean_text() {
    for (kind, args, env) in [
        (Kind::Text, &[][..], &[("TERM", "xterm-kitty")][..]),
        (Kind::Kitty, &["--graphics", "text"], &[]),
        (Kind::Kitty, &["--graphics", "kitty", "--ascii"], &[]),
        (Kind::Kitty, &[], &[("NO_COLOR", "1")]),
        (Kind::Sixel, &[], &[("TERM", "tmux-256color")]),
    ] {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.start(kind, PROGRAM, args, env, (80, 24));
        pty.expect("to move").play("4453").expect_discs(2, 2);
        assert!(!pty.terminal().has_picture(), "{args:?} {env:?}");
    }
}

#[test]
fn a_protocol_can_be_demanded_of_a_terminal_that_does_not_offer_it() {
    for protocol in ["kitty", "sixel"] {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.terminal(&["--graphics", protocol]);
        expect_picture(pty.play("4453"), &AFTER_4453);
        assert_eq!(pty.terminal().kitty.has_placements(), protocol == "kitty");
    }
}

#[test]
fn a_silent_terminal_gets_text_and_is_asked_once() {
    let sandbox = Sandbox::new();
    let mut pty = open(&sandbox, Kind::Kitty, &[]);
    pty.is_silent = true;
    pty.expect("to move").play("4453").expect_discs(2, 2);
    pty.resize(81, 24).expect_discs(2, 2).leave_with("quit\r");
    assert_eq!(
        pty.bytes
            .windows(3)
            .filter(|code| code == b"\x1b[c")
            .count(),
        1
    );
}

#[test]
fn a_late_answer_in_pieces_is_not_typing_and_brings_the_picture() {
    for kind in [Kind::Kitty, Kind::Sixel] {
        let sandbox = Sandbox::new();
        let mut pty = open(&sandbox, kind, &[]);
        pty.is_silent = true;
        pty.expect("to move")
            .play("445")
            .expect_discs(2, 1)
            .send("3");
        let answers = std::mem::take(&mut pty.terminal().answers);
        // Each ESC arrives alone, and for longer than it takes to pass for the Esc key.
        for piece in answers.split_inclusive(|&byte| byte == 0x1b || byte == b'?') {
            pty.send(piece);
            std::thread::sleep(std::time::Duration::from_millis(40));
        }
        expect_picture(pty.send("\r"), &AFTER_4453);
    }
}

#[test]
fn ctrl_c_works_inside_an_unfinished_answer() {
    for unfinished in ["\x1b_Gi=31;O", "\x1b]11;rgb:00", "\x1b[?62;"] {
        let sandbox = Sandbox::new();
        let mut pty = open(&sandbox, Kind::Kitty, &[]);
        pty.is_silent = true;
        pty.expect("to move").send(unfinished).leave_with("\x03");
    }
}

#[test]
fn solve_prints_the_same_picture() {
    for kind in WITH_PICTURES {
        let sandbox = Sandbox::new();
        // Asked for by name, so that a slow answer on a busy machine does not mean text.
        let protocol = if kind == Kind::Kitty {
            "kitty"
        } else {
            "sixel"
        };
        let mut pty = open(&sandbox, kind, &["solve", "4453", "--graphics", protocol]);
        assert!(pty.wait_for_exit().success());
        expect_picture(&mut pty, &AFTER_4453)
            .expect("Best: column")
            .assert_restored();
    }
}

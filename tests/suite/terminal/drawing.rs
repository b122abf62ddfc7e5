//! The board in characters.

use vt100::{Color, Screen};

use crate::support::board::{Numbers, TextBoard};
use crate::support::{PROGRAM, Sandbox};

const RED: Color = Color::Idx(196);

/// The background colours behind each `symbol` on the screen's board, from the top left.
fn papers(screen: &Screen, symbol: &str) -> Vec<Color> {
    let Some(numbers) = Numbers::find(screen) else {
        return Vec::new();
    };
    let cells =
        (0..numbers.y).flat_map(|y| numbers.xs.iter().filter_map(move |&x| screen.cell(y, x)));
    let cells = cells.filter(|cell| cell.contents() == symbol);
    cells.map(vt100::Cell::bgcolor).collect()
}

#[test]
fn discs_can_be_told_apart_from_the_smallest_window_up() {
    for args in [&[][..], &["--color", "never"], &["--ascii"]] {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.terminal(args);
        pty.play("44535").expect_discs(3, 2);
        for (columns, rows) in [(24, 10), (40, 12), (40, 20), (60, 24)] {
            pty.resize(columns, rows)
                .wait_until("five discs", |screen| {
                    TextBoard::find(screen).is_some_and(|board| board.discs() == (3, 2))
                });
        }
    }
}

#[test]
fn the_board_grows_with_the_window() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&[]);
    for (columns, rows) in [(81, 24), (120, 36), (200, 60), (320, 90)] {
        pty.resize(columns, rows)
            .wait_until("a tall board", |screen| {
                let height = TextBoard::find(screen).map(|board| board.text().lines().count());
                height >= Some(usize::from(rows) * 2 / 3)
            });
    }
}

#[test]
fn a_dot_shows_where_the_aimed_disc_would_land() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&[]);
    pty.play("4").expect_discs(1, 0).send("4");
    pty.wait_until("a dot in the hole above the disc", |screen| {
        let Some(Numbers { y, xs }) = Numbers::find(screen) else {
            return false;
        };
        screen
            .cell(y - 5, xs[3])
            .is_some_and(|cell| cell.contents() == "●")
    });
}

#[test]
fn the_last_move_alone_is_marked() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&[]);
    let screen = pty.play("4453").expect_discs(2, 2).screen();
    let Numbers { y, xs } = Numbers::find(screen).unwrap();
    assert_eq!(screen.cell(y - 2, xs[2]).unwrap().contents(), "◉");
    assert_eq!(papers(screen, "◉").len(), 1);
}

#[test]
fn a_win_dims_all_but_its_line() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&["--no-animation"]);
    let before = papers(pty.play("14455667").expect_discs(4, 4).screen(), "◆");
    // The second player has won along the bottom, so all that is red is dim.
    assert!(before.len() == 4 && !before.contains(&RED));
    assert_eq!(papers(pty.screen(), "◉").len(), 4);
    pty.send("undo\r")
        .wait_until("bright discs", |screen| papers(screen, "◆") == [RED; 4]);
}

#[test]
fn a_locale_or_terminal_without_unicode_gets_ascii_and_no_questions() {
    for env in [
        &[("LC_ALL", "C")][..],
        &[
            ("LC_ALL", ""),
            ("LC_CTYPE", "en_US.ISO-8859-1"),
            ("LANG", "en_US.UTF-8"),
        ],
        &[("TERM", "vt100")],
        &[("TERM", "linux")],
    ] {
        let sandbox = Sandbox::new();
        let mut pty = sandbox.terminal_with(PROGRAM, &[], env, (80, 24));
        let bytes = &pty.play("4453").expect_discs(2, 2).bytes;
        assert!(bytes.is_ascii(), "{env:?}");
        assert!(
            !bytes
                .windows(2)
                .any(|code| code == b"\x1b_" || code == b"\x1b]")
        );
    }
}

#[test]
fn solve_draws_the_board_of_the_game() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.terminal(&[]);
    let mut solve = sandbox.terminal(&["solve", "4453"]);
    let boards = [game.play("4453"), solve.expect("Best")].map(|pty| {
        TextBoard::find(pty.expect_discs(2, 2).screen())
            .unwrap()
            .text()
    });
    assert_eq!(boards[0], boards[1]);
}

//! Positions as grids, in every form.

use connect4::record::{Assumption, ReadError, Reader, Record, move_string};
use connect4::rules::{Board, Cell, Game, Numbering, Rules};

use super::refusal;
use crate::notation::resaved;
use crate::support::{
    Sandbox, assert_fails, assert_has, game, output, play_at_random, random_rules,
};

/// An empty cell, the first player's disc and the second's.
type Marks = [&'static str; 3];
const LETTERS: Marks = [".", "X", "O"];
const NUMBERS: Marks = ["0", "1", "2"];

/// From the top.
pub fn rows(board: &Board, marks: Marks) -> Vec<Vec<&'static str>> {
    let rules = board.rules();
    let mark = |column, row| {
        marks[board
            .get(Cell { column, row })
            .map_or(0, |side| side.index() + 1)]
    };
    let row = |row| {
        (0..rules.columns())
            .map(|column| mark(column, row))
            .collect()
    };
    (0..rules.rows()).rev().map(row).collect()
}

/// Each from the bottom.
pub fn columns(board: &Board, marks: Marks) -> Vec<Vec<&'static str>> {
    let rows = rows(board, marks);
    let column = |column: usize| rows.iter().rev().map(|row| row[column]).collect();
    (0..board.rules().columns()).map(column).collect()
}

/// `pattern` is a line, with `*` for its cells and `@` for its number.
pub fn lines(rows: &[Vec<&str>], pattern: &str, separator: &str) -> String {
    let line = |(index, row): (usize, &Vec<&str>)| {
        let number = (rows.len() - index).to_string();
        pattern
            .replace('@', &number)
            .replace('*', &row.join(separator))
            + "\n"
    };
    rows.iter().enumerate().map(line).collect()
}

/// Forms that show which way is up.
pub fn pictures(board: &Board) -> Vec<String> {
    let draw = |marks, pattern, separator| lines(&rows(board, marks), pattern, separator);
    let width = board.rules().columns();
    let labels: Vec<_> = (1..=width).map(|number| number.to_string()).collect();
    let labels = labels.join(" ");
    let rule = "+---".repeat(width) + "+";
    let mut bottom_first = rows(board, ["\".\"", "\"x\"", "\"o\""]);
    bottom_first.reverse();
    let open_spiel = lines(&bottom_first, "[*],", ",").replace('\n', "");
    let mover = ["x", "o"][board.to_string().matches(['X', 'O']).count() % 2];
    let mut fen = draw([".", "x", "o"], "*/", "").replace('\n', "");
    for empty in (1..=width).rev() {
        fen = fen.replace(&".".repeat(empty), &empty.to_string());
    }
    vec![
        draw(LETTERS, "*", " ") + &labels,
        draw([".", "x", "o"], "*", ""),
        draw(["_", "X", "O"], "  *  ", "  "),
        draw(["-", "R", "Y"], "*", " "),
        draw(["⚪", "🔴", "🟡"], "*", ""),
        draw(
            [":black_circle:", ":red_circle:", ":yellow_circle:"],
            "*",
            "",
        ),
        draw(["·", "●", "○"], "@ │ * │", " "),
        draw([" ", "X", "O"], "[*]", "]["),
        draw(LETTERS, "*", ";"),
        format!(
            " {labels}\n{}{}",
            draw([" ", "X", "O"], "|*|", "|"),
            "-".repeat(2 * width + 1)
        ),
        format!(
            "{rule}\n{}",
            draw(NUMBERS, &format!("| * |\n{rule}"), " | ")
        ),
        fen.trim_end_matches('/').to_owned(),
        format!(
            r#"{{"board": [{open_spiel}], "current_player": "{mover}", "is_terminal": false}}"#
        ),
    ]
}

/// Forms in which only gravity tells.
pub fn arrays(board: &Board) -> Vec<String> {
    let mut upside_down = rows(board, NUMBERS);
    upside_down.reverse();
    let numpy = lines(&rows(board, ["0.", "1.", "2."]), " [*]", " ");
    vec![
        format!("[{}]", numpy.trim()),
        format!("array([{}], dtype=int8)", lines(&upside_down, "[*],", ", ")),
        lines(&rows(board, ["0", "1", "-1"]), "*", ","),
        lines(&upside_down, "*", "\t"),
        lines(&rows(board, ["None", "'R'", "'Y'"]), "[*]", ", "),
    ]
}

/// Forms that need the board's size from elsewhere.
pub fn sizeless(board: &Board) -> Vec<String> {
    let flat = rows(board, NUMBERS).concat().join(", ");
    let mark = board.to_string().matches(['X', 'O']).count() % 2 + 1;
    vec![
        format!("[{flat}]"),
        format!(r#"{{"board": [{flat}], "mark": {mark}}}"#),
        format!("{{'remainingOverageTime': 60, 'board': [{flat}], 'mark': 1}}"),
        columns(board, ["b", "x", "o"]).concat().join(",") + ",win",
        format!(
            "[{}]",
            lines(&columns(board, NUMBERS), "[*],", ", ").replace('\n', " ")
        ),
    ]
}

fn read(text: &str) -> Record {
    Reader::default().parse(text).unwrap()
}

#[test]
fn any_played_position_comes_back_the_same_in_any_form() {
    let mut rng = fastrand::Rng::with_seed(13);
    for round in 0..400 {
        let rules = if round % 2 == 0 {
            Rules::STANDARD
        } else {
            random_rules(&mut rng)
        };
        let mut game = Game::new(rules);
        play_at_random(&mut game, [0, 1, 2, 7, 20, 400][rng.usize(..6)], &mut rng);
        let board = game.board();
        let reader = Reader::new(rules, Numbering::FromOne);
        let is_level = (0..rules.columns())
            .all(|column| board.next_available_row(column).is_none_or(|row| row == 0));
        let could_be_turned = is_level || rules.columns() == rules.rows();
        let pictures = pictures(board);
        for text in [pictures.clone(), arrays(board), sizeless(board)].concat() {
            match reader.parse(&text) {
                Ok(record) => assert_eq!(record.game.board(), board, "\n{text}"),
                Err(error) => {
                    assert!(
                        could_be_turned && !pictures.contains(&text),
                        "{error}\n{text}"
                    );
                    // Without a 0, the rows of a full board are also games in columns 1 and 2.
                    let is_moves_too =
                        board.is_full() && matches!(error, ReadError::SeveralGames(_));
                    assert!(
                        is_moves_too || error.to_string().contains("two ways"),
                        "{error}\n{text}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_grid_gives_its_own_size() {
    let rules = Rules::new(9, 7, 4).unwrap();
    let game = Game::from_moves(rules, [4, 4, 8, 0, 4]).unwrap();
    for text in [pictures(game.board()), arrays(game.board())].concat() {
        assert_eq!(read(&text).game.board(), game.board(), "\n{text}");
    }
}

#[test]
fn every_form_survives_being_resaved() {
    let game = game("44536");
    let board = game.board();
    for text in [pictures(board), arrays(board), sizeless(board)].concat() {
        let mut variants = resaved(&text);
        if !text.contains('{') {
            variants.extend([text.to_uppercase().into(), text.to_lowercase().into()]);
        }
        for bytes in variants {
            let record = Reader::default().read(&bytes[..]);
            let read = record.map(|record| (record.game.board().clone(), record.setup));
            let text = String::from_utf8_lossy(&bytes);
            assert_eq!(
                read.map_err(|error| error.to_string()),
                Ok((board.clone(), 5)),
                "\n{text}"
            );
        }
    }
}

#[test]
fn blank_cells_are_read_on_the_usual_board() {
    let game = game("44536");
    let draw = |marks, pattern, separator| lines(&rows(game.board(), marks), pattern, separator);
    for text in [
        draw(["", "R", "Y"], "*", ","),
        draw([" ", "X", "O"], "|*|", ""),
        draw([" ", "X", "O"], "| * |", " "),
        draw([" ", "X", "O"], " * ", " | "),
    ] {
        assert_eq!(read(&text).game.board(), game.board(), "\n{text}");
    }
}

#[test]
fn words_beside_a_grid_are_heeded() {
    let grid = ". . . .\n. . . .\n. X O .\n";
    assert_eq!(move_string(&read(grid).game), "23");
    for words in ["O to move", "It is O's turn.", "O moved first"] {
        assert_eq!(move_string(&read(&format!("{grid}{words}")).game), "32");
    }
    assert_eq!(
        read(&format!("Connect 3\n{grid}")).game.rules().connect(),
        3
    );
    assert_eq!(read(&format!("{grid}Moves: 23")).setup, 0);
    assert_has(
        &refusal(&format!("{grid}Moves: 24")),
        "by this line it is 24, and by the grid it is 23",
    );
}

#[test]
fn what_was_assumed_is_said_once() {
    let emoji = output(&["export", "43", "--format", "emoji"], "");
    let ran = Sandbox::new().run(&["export", "-"], format!("{emoji}\n{emoji}"));
    assert_eq!(ran.out, "43\n43\n");
    assert_eq!(ran.err.matches("assumed that red moved first").count(), 1);
    let assumed = |text: &str| read(text).assumptions;
    assert_eq!(
        assumed("7/7/7/7/3r3/3y3"),
        [Assumption::MovedFirst("yellow".into())]
    );
    assert_eq!(assumed("7/7/7/7/3y3/2rr3"), []);
    assert_eq!(assumed("7/7/7/7/7/2xo3"), []);
    assert_eq!(
        assumed(&sizeless(game("1").board())[4]),
        [Assumption::ListsAreColumns]
    );
    assert_eq!(assumed(&sizeless(game("4").board())[4]), []);
}

#[test]
fn an_impossible_or_doubtful_grid_is_refused_with_the_cause() {
    for (text, message) in [
        (
            "0 0 0 0\n0 1 0 0\n0 0 0 0\n0 2 0 0",
            "the disc in column 2, row 3 has a gap",
        ),
        ("7/7/7/7/rr5/rrryy2", "red has 5 discs and yellow has 2"),
        ("7/7/xo5/xo5/xo5/xo5", "both sides have a winning line"),
        ("7/7/o6/o6/x6/x6", "no game reaches this position"),
        ("7/7/7/7/6/x6", "row 5 of the board has 6 cells"),
        ("7/7/7/7/7/x6 x", "`x to move` cannot be so"),
        (
            ". . . .\n. . . . .\n. . . .\n. X . .",
            "line 2: this row has 5 cells, where the others have 4",
        ),
        (
            ". . X? . .\n. . O . .\n. . X . .\n. O X . .",
            "line 1: `. . X? . .` is not a row",
        ),
        ("....\n....\n.XOZ", "more than two kinds of disc: X, O, Z"),
        (
            ". . . .\n. . . .\n. X . .\n1 2 3 4 5",
            "5 columns are labelled",
        ),
        (
            "1 2 0 0\n1 2 0 0\n2 1 0 0",
            "with the top row first it is 211212, and with the bottom row first it is 121221",
        ),
        (
            &"0,".repeat(41),
            "there are 41 cells, where the board has 42",
        ),
    ] {
        assert_fails(&["replay", text], 1, message);
    }
    let zero_based = Reader::new(Rules::STANDARD, Numbering::FromZero);
    let error = zero_based.parse("0 0 0 0\n0 0 0 0\n0 1 2 0").unwrap_err();
    assert_has(
        &error.to_string(),
        "two ways: as a grid it is 23, and as moves it is 1111",
    );
}

#[test]
fn the_exports_read_back() {
    let grid = output(&["export", "443", "--format", "grid"], "");
    assert!(grid.ends_with(". . . O . . .\n. . X X . . .\n1 2 3 4 5 6 7\n"));
    let emoji = output(&["export", "443", "--format", "emoji"], "");
    assert!(emoji.ends_with("⚪⚪⚪🟡⚪⚪⚪\n⚪⚪🔴🔴⚪⚪⚪\n"));
    let link = output(&["export", "443", "--format", "link"], "");
    assert_eq!(link, "https://connect4.gamesolver.org/en/?pos=443\n");
    assert_fails(
        &["export", "4", "--format", "link", "--rows", "7"],
        1,
        "only the standard game",
    );

    let other = ["--columns", "11", "--rows", "4", "--connect", "5"];
    for (format, flags) in [
        ("grid", &[][..]),
        ("emoji", &[]),
        ("link", &[]),
        ("grid", &other),
        ("emoji", &other),
    ] {
        let export = |format| {
            output(
                &[&["export", "", "4,4,3", "", "7", "--format", format], flags].concat(),
                "",
            )
        };
        let json = output(&["export", "-", "--format", "json"], export(format));
        let without_setup = json
            .replace(r#""setup":3,"#, "")
            .replace(r#""setup":1,"#, "");
        assert_eq!(without_setup, export("json"), "{format} {flags:?}");
    }
}

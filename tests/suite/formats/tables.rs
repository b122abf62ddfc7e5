//! Spreadsheets with a header.

use super::refusal;
use crate::support::{assert_has, output};

#[test]
fn a_table_may_hold_many_games() {
    let cells: Vec<_> = ('a'..='g')
        .flat_map(|column| (1..=6).map(move |row| format!("{column}{row}")))
        .collect();
    let by_column = format!(
        "id,{},class\n9,{}1{},2\n",
        cells.join(","),
        "0,".repeat(36),
        ",0".repeat(5)
    );
    for (table, games) in [
        ("game,player,column\n1,R,4\n1,Y,4\n2,Y,3\n", "44\n3\n"),
        (
            "| Moves | Winner |\n|---|---|\n| 1212121 | Ada |\n| 4453 | |\n",
            "1212121\n4453\n",
        ),
        (
            "columns\trows\tmoves\n12\t6\t11,2\n7\t6\t112\n",
            "11,2\n112\n",
        ),
        ("#,player,column\n-,-,-\n1,1,4\n2,2,5\n", "45\n"),
        (&by_column, "7\n"),
    ] {
        assert_eq!(output(&["export", "-"], table), games);
    }
}

#[test]
fn a_doubtful_table_is_refused_with_the_cause() {
    for (table, message) in [
        (
            "player,column\n1,4\n1,5",
            "line 3: move 2 is played out of turn",
        ),
        (
            "player,column\n1,4\n2,45",
            "line 3: move 2: `45` is not one column",
        ),
        (
            "player,slot\n1,4\n2,4",
            "the header names no field with moves",
        ),
        (
            "player,column\n1,4\n#N/A,4\n1,5\n2,5",
            "the players are given as `#n/a`, `1` and `2`",
        ),
        ("player\n1\n2\n1", "the header names no field with moves"),
        ("ply,column\n1,4\n3,4", "line 3: expected the move number 2"),
        ("move,Ada,Bo\n1,4,4\n2,5,3", "moves or move numbers?"),
        (
            "game,moves,winner\n1,23,red",
            "a whole game, one move or a number of moves?",
        ),
        (
            "game,moves\n1,4,4,5",
            "line 2: this row has 4 fields, where the header has 2",
        ),
        ("game,moves,result\n1,,draw", "this row has no moves"),
    ] {
        assert_has(&refusal(table), message);
    }
}

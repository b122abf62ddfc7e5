//! The lessons, held to the solver and to plain play on a `Game`.

use connect4::coach::{Aim, Attempt, Coach, Exercise, LESSONS, threats};
use connect4::rules::{Cell, Game, Numbering, Player};
use connect4::solver::{Outcome, Score, Solver};

use super::reasons::after;
use crate::support::{assert_fails, assert_has, game, output};

fn answers(exercise: &Exercise) -> Vec<usize> {
    exercise
        .answers
        .bytes()
        .map(|digit| usize::from(digit - b'1'))
        .collect()
}

/// Each `your threat in column {4}, row 2`: whether it is the learner's, and the cell.
fn threats_named(text: &str) -> Vec<(bool, Cell)> {
    let digit = |text: &str, index: usize| usize::from(text.as_bytes()[index] - b'1');
    let claims = text
        .match_indices(" threat in column {")
        .map(|(at, words)| {
            let rest = &text[at + words.len()..];
            assert!(rest[1..].starts_with("}, row "), "{text}");
            let cell = Cell {
                column: digit(rest, 0),
                row: digit(rest, 8),
            };
            (text[..at].to_lowercase().ends_with("your"), cell)
        });
    claims.collect()
}

#[test]
fn lessons_hold() {
    let (mut coach, mut solver) = (Coach::default(), Solver::default());
    let mut claims = 0;
    for exercise in LESSONS.iter().flat_map(|lesson| lesson.exercises) {
        let (start, context) = (exercise.game(), exercise.task);
        let scores = solver.scores_by_column(&start).unwrap();
        let best = *scores.iter().flatten().max().unwrap();
        let outcome = |score: Score| score.outcome(start.moves().len());
        let is_right = |&column: &usize| match (exercise.goal.aim, scores[column].unwrap()) {
            (Aim::QuickestWin, score) => score == best && best > Score::DRAW,
            (Aim::KeepResult, score) => score.weak() == best.weak(),
            (Aim::Survive, score) => outcome(score) != Outcome::Loss(1),
        };
        let right: Vec<_> = start.valid_moves().filter(is_right).collect();
        assert_eq!(right, answers(exercise), "{context}");
        assert!(right.len() < start.valid_moves().count(), "{context}");

        let puzzle = coach.puzzle_at(&start, exercise.goal).unwrap();
        for column in right
            .iter()
            .copied()
            .chain(start.valid_moves().find(|column| !right.contains(column)))
        {
            let is_refused = matches!(coach.attempt(&puzzle, column).unwrap(), Attempt::Wrong(_));
            assert_eq!(is_refused, !right.contains(&column), "{context}");
        }

        for (text, position) in [
            (exercise.task, start.clone()),
            (exercise.then, after(&start, &right[..1])),
        ] {
            for (is_own, cell) in threats_named(text) {
                let mut all = threats(&position).into_iter();
                assert!(
                    all.any(
                        |threat| threat.cell == cell && (threat.player == start.turn()) == is_own
                    ),
                    "{text}"
                );
                claims += 1;
            }
        }
        if let Some((_, rest)) = context.split_once("win in ") {
            assert_eq!(
                outcome(best),
                Outcome::Win(rest[..1].parse().unwrap()),
                "{context}"
            );
        }
        for (words, side) in [
            ("You moved first", Player::One),
            ("You moved second", Player::Two),
        ] {
            assert!(
                !context.contains(words) || start.turn() == side,
                "{context}"
            );
        }
    }
    assert!(claims >= 15, "only {claims}");
}

/// What the lessons say in other words.
#[test]
fn the_other_claims_hold() {
    let mut solver = Solver::default();
    let signs = solver.weak_scores_by_column(&Game::default()).unwrap();
    assert_eq!(
        signs
            .iter()
            .map(|sign| sign.unwrap().value())
            .collect::<Vec<_>>(),
        [-1, -1, 0, 1, 0, -1, -1]
    );
    assert_eq!(solver.score(&game("3")), Ok(Score::DRAW));
    assert_eq!(
        Coach::default().best_line(&Game::default()).unwrap()[..5],
        [3; 5]
    );

    let lines_through = |cell| {
        let starts = (0..7).flat_map(|x| (0..6).map(move |y| (x, y)));
        let lines =
            starts.flat_map(|start| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|step| (start, step)));
        let cells = |((x, y), (dx, dy)): ((i32, i32), (i32, i32))| {
            [0, 1, 2, 3].map(|i| (x + i * dx, y + i * dy))
        };
        let on_board = lines.map(cells).filter(|line| {
            line.iter()
                .all(|(x, y)| (0..7).contains(x) && (0..6).contains(y))
        });
        on_board.filter(|line| line.contains(&cell)).count()
    };
    assert_eq!([(3, 0), (0, 0), (3, 2)].map(lines_through), [7, 3, 13]);

    let even = threats(&game("3515355233442"));
    assert!(
        even.iter()
            .all(|threat| threat.player == Player::One && !threat.is_odd())
            && !even.is_empty()
    );

    fn following_up_wins(game: &Game) -> bool {
        let next = after(game, &[game.last_move().unwrap().column]);
        let survives = |column| {
            let reply = after(&next, &[column]);
            !reply.is_over() && following_up_wins(&reply)
        };
        next.winner() == Some(Player::Two) || (!next.is_over() && next.valid_moves().all(survives))
    }
    assert!(following_up_wins(&LESSONS[7].exercises[2].game()));
}

#[test]
fn every_lesson_can_be_done_by_ear_and_ends_in_play() {
    let mut coach = Coach::default();
    for lesson in LESSONS {
        let mut input = String::new();
        for exercise in lesson.exercises {
            let puzzle = coach.puzzle_at(&exercise.game(), exercise.goal).unwrap();
            let own = puzzle.solution().iter().step_by(2);
            input.extend(own.map(|&column| format!("{}\n", Numbering::FromOne.number(column))));
            input += "\n";
        }
        let last = lesson.exercises.last().unwrap();
        assert!(last.goal.moves.is_none_or(|moves| moves.get() > 1));
        let out = output(&["learn", lesson.name, "--spoken"], input);
        assert_eq!(
            out.matches("Right. ").count(),
            lesson.exercises.len(),
            "{out}"
        );
        assert_has(&out, &format!("{}. Done.\n", lesson.title));
        assert!(
            out.contains(lesson.idea) && !out.contains(['{', '(']),
            "{out}"
        );
    }
}

#[test]
fn a_wrong_move_gets_its_reason_and_why_does_not_undo_a_solve() {
    let out = output(&["learn", "7"], "7\n1\nwhy\n\n");
    assert_has(&out, "had a threat just above that disc");
    assert_has(&out, LESSONS[6].reminder);
    assert_has(&out, "Position 2 of 3");
    assert_has(&output(&["learn", "8"], ""), "You play as Player 2");
}

#[test]
fn an_unknown_lesson_or_theme_gets_the_list() {
    assert_fails(&["learn", "eleven"], 2, "win-and-block, open-three");
    assert_fails(
        &["puzzle", "--theme", "forks"],
        2,
        "double-threat, stacked-threats, odd-even, defence and opening",
    );
    assert_has(&output(&[], "learn 0\n"), "from 1 to 10");
    assert_has(&output(&["learn"], ""), "Lesson 7: Odd and even rows.");
}

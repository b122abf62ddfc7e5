//! A whole evening without the shell.

use crate::support::pty::{DOWN, END, RIGHT};
use crate::support::{PROGRAM, Sandbox, assert_has, scripted};

const STARTER_WINS: &str = "1212121";

/// The word after `text` on the screen.
fn word_after(screen: &str, text: &str) -> String {
    screen
        .split_once(text)
        .unwrap()
        .1
        .split_whitespace()
        .next()
        .unwrap()
        .to_owned()
}

#[test]
fn an_evening_with_keys() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&[]);
    pty.expect("names, bots, saved games")
        .send("\t")
        .expect("MENU");
    pty.send("Ada\rBo\r").expect("The second player is Bo.");
    pty.send(format!("{DOWN}{DOWN}{RIGHT}\t"))
        .expect("First to 2.");
    pty.play(STARTER_WINS)
        .expect("Ada wins!")
        .expect("Ada has match point.");
    pty.send("rematc\r")
        .expect("Did you mean rematch?")
        .send("rematch\r")
        .expect("Bo to move");

    let screen = pty
        .play("44")
        .send("size 8x7\r")
        .expect("type resume ")
        .text();
    assert!(
        screen.find("Ada") < screen.find("Bo "),
        "the places have changed:\n{screen}"
    );
    let name = word_after(&screen, "type resume ");
    pty.send(format!("resume {name}\r"))
        .expect("played on 20")
        .expect_discs(1, 1);
    pty.send("resign\r")
        .expect("Does Bo resign?")
        .send("yes\r")
        .expect("Ada wins the series, 2 to 0!");

    pty.send("vs easy\r")
        .play("4")
        .expect_discs(1, 1)
        .send("games\r")
        .expect("SAVED GAMES");
    pty.send(format!("{END}\r"))
        .expect("Ada wins!")
        .leave_with("q\r");
    assert_eq!(sandbox.record(), ["Ada 2-0 Bo"]);
    assert_eq!(sandbox.saved_moves().len(), 3);
}

#[test]
fn an_evening_with_only_the_mouse() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&[]);
    pty.click("menu").click("classic").expect("Player 2 is sky");
    pty.click_in_row("First to", "off")
        .click_in_row("Clock", "‹")
        .expect("first to 2")
        .expect("1/5+2");
    pty.click("back to the game").expect("1:00").expect("5:00");
    for (index, column) in STARTER_WINS.chars().enumerate() {
        pty.click_column(column)
            .expect_discs(index / 2 + 1, index.div_ceil(2));
    }
    pty.expect("Player 1 wins!")
        .click("review")
        .expect("decided")
        .click("close");
    pty.click("rematch")
        .expect("Player 2 to move")
        .click_column('4')
        .expect("Player 1 to move");
    pty.click("pause")
        .expect("PAUSED")
        .click("resume")
        .click("resign")
        .expect("Does")
        .click("yes");
    pty.expect("Both have match point.");

    pty.click("CONNECT 4")
        .click_in_row("Opponent", "›")
        .click_in_row("Opponent", "auto")
        .expect("random")
        .click("Saved games");
    pty.click("Player 2 wins").expect("Resumed").click("quit");
    assert!(pty.wait_for_exit().success());
    assert_has(&pty.text(), "Score: Player 2 has 1, Player 1 has 1.");
}

#[test]
fn a_series_survives_a_kill_in_a_game_and_between_two() {
    let sandbox = Sandbox::new();
    let flags = [
        "--p1",
        "Ada",
        "--p2",
        "Bo",
        "--first-to",
        "2",
        "--discs",
        "green,pink",
    ];
    sandbox
        .terminal(&flags)
        .play(STARTER_WINS)
        .expect("Ada wins!")
        .signal(libc::SIGKILL)
        .wait_for_exit();
    let mut pty = sandbox.terminal(&["resume"]);
    pty.expect("The next game after")
        .expect("Ada has match point.")
        .expect("Bo to move");
    pty.play("31")
        .expect("Ada plays")
        .signal(libc::SIGKILL)
        .wait_for_exit();
    let mut pty = sandbox.terminal(&["resume"]);
    pty.expect("Resumed")
        .play("212121")
        .expect("Ada wins the series")
        .leave_with("q\r")
        .expect("connect4 rematch");
    assert_has(
        &sandbox.output(&["export", "last", "--format", "text"], ""),
        "player1-colour: pink",
    );
    assert_has(
        &sandbox.run(&["resume"], "").err,
        "there is no unfinished game",
    );
    sandbox
        .terminal(&["rematch"])
        .expect("Score: Ada has 0")
        .expect("First to 2.")
        .expect("Ada to move");
}

#[test]
fn rematch_goes_on_with_the_score_and_a_retry_is_never_the_last_game() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&["--p1", "Ada"]);
    pty.play("1212131")
        .send("review\r")
        .expect("decided")
        .send("t")
        .expect("A retry")
        .play("1")
        .leave_with("q\r");
    sandbox.terminal(&["export"]).expect("1212131");
    sandbox.terminal(&["replay"]).expect("Move 0 of 7");
    sandbox.terminal(&["review"]).expect("Move 6 decided");
    sandbox
        .terminal(&["rematch", "--connect", "5"])
        .expect("Ada has 1")
        .expect("CONNECT 5");
}

#[test]
fn the_first_screen_leads_to_yesterdays_game() {
    let sandbox = Sandbox::new();
    sandbox.terminal(&[]).play("445").leave_with("q\r");
    let mut pty = sandbox.terminal(&[]);
    pty.expect("Continue the last game")
        .send("resume\r")
        .expect_discs(2, 1)
        .play("5")
        .leave_with("q\r");
    assert_eq!(sandbox.saved_moves(), ["4455"]);
}

#[test]
fn a_program_can_be_named_at_the_prompt() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.terminal(&[]);
    pty.send("4\rvs cmd:/no/such/bot\r")
        .expect("Cannot start")
        .expect_discs(1, 0);
    pty.send(format!("vs {}\r4\r", scripted("fair", "")))
        .expect("fair plays column 1.");
}

#[test]
fn the_list_of_games_fits_40_columns() {
    let sandbox = Sandbox::new();
    sandbox
        .terminal(&["--p1", &"Ada".repeat(20), "--size", "12x8"])
        .play("44")
        .leave_with("q\r");
    let mut pty = sandbox.terminal_with(PROGRAM, &["games"], &[], (40, 24));
    pty.wait_for_exit();
    let listed = String::from_utf8_lossy(&pty.bytes);
    assert!(
        listed.contains("12x8") && listed.lines().all(|line| line.len() <= 40),
        "{listed}"
    );
}

#[test]
fn every_view_fits_every_size() {
    let sandbox = Sandbox::new();
    sandbox
        .terminal(&["--size", "20x20"])
        .send("20\r")
        .leave_with("q\r");
    let mut rng = fastrand::Rng::with_seed(1);
    for (keys, title) in [
        ("menu\r\r", "MENU"),
        ("help\r", "HELP"),
        ("games\r", "SAVED"),
        ("4\rpause\r", "PAUSED"),
        ("4\rboard\r", "The board has"),
    ] {
        let mut pty = sandbox.terminal(&["--clock", "5", "--p1", &"山田".repeat(30)]);
        pty.send(keys).expect(title);
        for _ in 0..30 {
            pty.resize(rng.u16(4..90), rng.u16(2..30));
        }
        pty.resize(80, 24).expect(title).leave_with("\x03");
    }
}

//! The folder of saved games.

use connect4::record::{Ending, Reader, Record, Store};
use connect4::rules::Player;

use super::{FORFEIT_SAMPLE, SERIES_SAMPLE};
use crate::support::{Sandbox, assert_has, game};

#[test]
fn two_sittings_of_one_save_never_overwrite_each_other() {
    let sandbox = Sandbox::new();
    let store = Store::new(sandbox.home());
    let mut slot = store.new_slot();
    slot.save(&Record::new(game("44"))).unwrap();
    let opened: Vec<_> = (0..4)
        .map(|_| store.open(slot.name().unwrap()).unwrap())
        .collect();
    std::thread::scope(|scope| {
        for (column, (mut record, mut slot)) in opened.into_iter().enumerate() {
            scope.spawn(move || {
                for _ in 0..3 {
                    record.game.make_move(column).unwrap();
                    slot.save(&record).unwrap();
                }
            });
        }
    });
    assert_eq!(sandbox.saved_moves(), ["44111", "44222", "44333", "44444"]);
}

#[test]
fn games_and_resume_serve_the_others_when_one_is_damaged() {
    let sandbox = Sandbox::new();
    let dated = |date: &str, moves: &str| {
        FORFEIT_SAMPLE
            .replace("forfeit: timeout", &format!("date: {date}"))
            .replace("4453", moves)
    };
    sandbox.write(
        "home/newest.c4",
        dated("2020-01-03T10:00:00+01:00", "1212121"),
    );
    sandbox.write("home/oldest.c4", dated("2020-01-01", "1"));
    sandbox.write("home/middle.c4", dated("2020-01-02", "22"));
    sandbox.write("home/broken.c4", dated("2020-01-04", "9"));
    let listed = sandbox.run(&["games"], "");
    let rows: Vec<_> = listed
        .out
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(rows[1], "newest 2020-01-03 10:00 mine vs rocky 7 mine wins");
    assert!(rows[2].starts_with("middle") && rows[3].starts_with("oldest") && rows.len() == 4);
    assert_has(
        &listed.err,
        "broken.c4: line 7: move 1: there is no column 9",
    );
    assert!(sandbox.output(&["resume"], "3\n").ends_with("Moves: 223\n"));
    assert_eq!(
        sandbox.output(&["export", "last", "middle"], ""),
        "1212121\n22\n"
    );
    assert_eq!(sandbox.run(&["resume", "broken"], "").code, Some(1));
    assert_eq!(sandbox.read("home/broken.c4"), dated("2020-01-04", "9"));
}

#[cfg(unix)]
#[test]
fn odd_files_in_the_folder_neither_hang_nor_split_a_game() {
    use std::os::unix::fs::symlink;
    use std::path::Path;

    let makers: [fn(&Path); 5] = [
        |path| std::fs::create_dir(path).unwrap(),
        |path| {
            let made = std::process::Command::new("mkfifo").arg(path).status();
            assert!(made.unwrap().success());
        },
        |path| symlink("/dev/zero", path).unwrap(),
        |path| symlink("gone/too", path).unwrap(),
        |path| symlink(path, path).unwrap(),
    ];
    for make in makers {
        let sandbox = Sandbox::new();
        std::fs::create_dir(sandbox.home()).unwrap();
        for name in [".lock", ".recent", "odd.c4"] {
            make(&sandbox.home().join(name));
        }
        let store = Store::new(sandbox.home());
        let worker = std::thread::spawn(move || {
            assert!(store.recently_unfinished().is_none() && store.open("odd").is_err());
            let mut slot = store.new_slot();
            for moves in ["4", "44", "445"] {
                slot.save(&Record::new(game(moves))).unwrap();
            }
            let listed = store.list().unwrap();
            slot.discard().unwrap();
            (listed, store.list().unwrap().len())
        });
        assert!(crate::support::eventually(|| worker.is_finished()));
        let (listed, left) = worker.join().unwrap();
        assert_eq!((listed.len(), left), (2, 1));
        for file in listed {
            let moves = file
                .record
                .ok()
                .map(|record| connect4::record::move_string(&record.game));
            assert_eq!(moves.as_deref(), (file.name != "odd").then_some("445"));
        }
    }
}

#[test]
fn a_stuck_lock_moves_a_game_only_once() {
    let sandbox = Sandbox::new();
    let mut slot = Store::new(sandbox.home()).new_slot();
    slot.save(&Record::new(game("4"))).unwrap();
    let lock = std::fs::File::open(sandbox.path("home/.lock")).unwrap();
    lock.lock().unwrap();
    for moves in ["44", "445", "4453"] {
        slot.save(&Record::new(game(moves))).unwrap();
    }
    assert_eq!(sandbox.saved_moves(), ["4", "4453"]);
}

#[test]
fn a_retry_is_never_the_unfinished_game_on_offer() {
    let sandbox = Sandbox::new();
    let store = Store::new(sandbox.home());
    let mut record = Reader::default().parse(SERIES_SAMPLE).unwrap();
    let mut original = store.new_slot();
    original.save(&record).unwrap();
    let mut becomes_a_retry = store.new_slot();
    becomes_a_retry.save(&record).unwrap();
    record.series.as_mut().unwrap().is_retry = true;
    becomes_a_retry.save(&record).unwrap();
    for _ in 0..25 {
        store.new_slot().save(&record).unwrap();
    }
    let (offered, _) = store.recently_unfinished().unwrap();
    assert_eq!(Some(offered.as_str()), original.name());
}

#[test]
fn a_record_that_would_not_open_never_replaces_a_save() {
    let sandbox = Sandbox::new();
    let mut slot = Store::new(sandbox.home()).new_slot();
    slot.save(&Record::new(game("121212"))).unwrap();
    let mut record = Record::new(game("1212121"));
    record.ending = Some(Ending::Resigned(Player::One));
    let error = slot.save(&record).unwrap_err();
    assert_has(&error.to_string(), "played to its end");
    assert_eq!(sandbox.saved_moves(), ["121212"]);
}

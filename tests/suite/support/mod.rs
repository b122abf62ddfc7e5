//! Runs the real program, always in a folder of its own and away from the user's saved games.

#[cfg(unix)]
pub mod board;
#[cfg(unix)]
pub mod emulator;
#[cfg(unix)]
mod images;
#[cfg(unix)]
pub mod proxy;
#[cfg(unix)]
pub mod pty;
#[cfg(unix)]
pub mod window;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
#[cfg(unix)]
use std::time::{Duration, Instant};

use connect4::rules::{Game, Rules};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_connect4");
pub const DRAWN: &str = "752436771776622631125614515126755442344333";

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn home(&self) -> PathBuf {
        self.path("home")
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(args)
            .current_dir(self.0.path())
            .env("CONNECT4_HOME", self.home());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(args).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let ran = Ran {
            code: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        };
        let has_control_codes = ran
            .out
            .chars()
            .chain(ran.err.chars())
            .any(|c| c.is_control() && c != '\n');
        assert!(!has_control_codes, "{ran:?}");
        ran
    }

    /// The output of a run that must succeed.
    #[track_caller]
    pub fn output(&self, args: &[&str], input: impl AsRef<[u8]>) -> String {
        let ran = self.run(args, input);
        assert_eq!(ran.code, Some(0), "{args:?}: {ran:?}");
        ran.out
    }

    /// Runs a command on the saved games, with the build that the record's tests are for.
    pub fn ask(&self, args: &[&str]) -> String {
        let mut command = Command::new(under_test());
        let output = command
            .args(args)
            .env("CONNECT4_HOME", self.home())
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    fn names_listed(&self, args: &[&str]) -> Vec<String> {
        let name = |row: &str| row.split("  ").next().unwrap().to_owned();
        self.ask(args).lines().skip(1).map(name).collect()
    }

    /// The names of the saved games, newest first.
    pub fn saved_names(&self) -> Vec<String> {
        self.names_listed(&["games"])
    }

    /// The moves of each saved game and retry, sorted.
    #[cfg(unix)]
    pub fn saved_moves(&self) -> Vec<String> {
        let names = self.names_listed(&["games", "--all"]);
        let args: Vec<_> = ["export", "--"]
            .into_iter()
            .chain(names.iter().map(String::as_str))
            .collect();
        let mut moves: Vec<_> = self.ask(&args).lines().map(String::from).collect();
        moves.sort();
        moves
    }

    /// From `stats --json`.
    pub fn pairs(&self) -> Vec<serde_json::Value> {
        serde_json::from_str(&self.ask(&["stats", "--json"])).unwrap()
    }

    /// Each pair's record as `Ada 2-1 Bo`, the latest first.
    pub fn record(&self) -> Vec<String> {
        let line = |pair: &serde_json::Value| {
            let [first, second] = [0, 1].map(|place| pair["players"][place].as_str().unwrap());
            format!("{first} {}-{} {second}", pair["wins"][0], pair["wins"][1])
        };
        self.pairs().iter().map(line).collect()
    }
}

/// `CONNECT4_UNDER_TEST` names another build for the tests of the record, to see that they fail on one
/// that was wrong.
pub fn under_test() -> String {
    std::env::var("CONNECT4_UNDER_TEST").unwrap_or(PROGRAM.into())
}

/// As `cp -r from/. to`.
pub fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            std::fs::copy(entry.path(), copy).unwrap();
        }
    }
}

#[track_caller]
pub fn output(args: &[&str], input: impl AsRef<[u8]>) -> String {
    Sandbox::new().output(args, input)
}

#[track_caller]
pub fn assert_fails(args: &[&str], code: i32, message: &str) {
    let ran = Sandbox::new().run(args, "");
    assert_eq!(
        (ran.code, ran.out.as_str()),
        (Some(code), ""),
        "{args:?}: {ran:?}"
    );
    assert_has(&ran.err, message);
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// `453` as the lines `4`, `5` and `3`.
pub fn lines(moves: &str) -> String {
    moves.chars().flat_map(|digit| [digit, '\n']).collect()
}

pub fn game(moves: &str) -> Game {
    moves.parse().unwrap()
}

pub fn random_rules(rng: &mut fastrand::Rng) -> Rules {
    let (columns, rows) = (rng.usize(3..=20), rng.usize(3..=20));
    let longest = if rng.bool() {
        columns.max(rows)
    } else {
        columns.max(rows).min(5)
    };
    Rules::new(columns, rows, rng.usize(3..=longest)).unwrap()
}

pub fn play_at_random(game: &mut Game, moves: usize, rng: &mut fastrand::Rng) {
    for _ in 0..moves {
        let Some(column) = rng.choice(game.valid_moves().collect::<Vec<_>>()) else {
            return;
        };
        game.make_move(column).unwrap();
    }
}

/// Waits, for longer than any healthy run needs, until `condition` holds.
#[cfg(unix)]
pub fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > Duration::from_secs(20) {
            return false;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    true
}

/// The contender `manner=cmd:... manner extra`, which runs `tests/programs/scripted.rs`.
pub fn scripted(manner: &str, extra: &str) -> String {
    let program = scripted_program().display();
    format!("{manner}=cmd:\"{program}\" {manner} {extra}")
}

pub fn scripted_program() -> &'static Path {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    BUILT.get_or_init(|| built("scripted", "bin", std::env::consts::EXE_SUFFIX))
}

/// Compiles one of `tests/programs`.
pub fn built(name: &str, kind: &str, suffix: &str) -> PathBuf {
    let file = format!("{name}{suffix}");
    let workshop = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let source = format!("{}/tests/programs/{name}.rs", env!("CARGO_MANIFEST_DIR"));
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition=2024", "--crate-type", kind, &source, "-o"])
        .arg(workshop.path().join(&file));
    assert!(rustc.status().unwrap().success());
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&file);
    std::fs::rename(workshop.path().join(file), &program).unwrap();
    program
}

#[cfg(unix)]
pub fn send_signal(pid: u32, signal: i32) {
    // SAFETY: `kill` touches no memory.
    assert_eq!(unsafe { libc::kill(pid as i32, signal) }, 0);
}

/// Checks that none of the processes listed in `pids` is still running.
#[cfg(unix)]
#[track_caller]
pub fn assert_all_gone(pids: &str) {
    let is_gone = |pid: &str| {
        let is_zombie = std::fs::read_to_string(format!("/proc/{pid}/stat"))
            .is_ok_and(|stat| stat.contains(") Z "));
        // SAFETY: `kill` touches no memory, and signal 0 only asks.
        is_zombie || unsafe { libc::kill(pid.parse().unwrap(), 0) } != 0
    };
    assert!(
        !pids.is_empty() && eventually(|| pids.lines().all(is_gone)),
        "one of {pids:?} is left"
    );
}

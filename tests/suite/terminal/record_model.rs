//! Random days of play through the real program, held to a plain list of who won what.

use std::collections::{BTreeMap, HashMap};

use connect4::record::Store;
use fastrand::Rng;

use crate::support::window::Window;
use crate::support::{DRAWN, Sandbox};

const PEOPLE: [&str; 4] = ["ada", "bo", "cy", "åsa"];

#[derive(Clone)]
struct ModelGame {
    series: usize,
    /// By place.
    players: [&'static str; 2],
    moves: usize,
    loser: Option<String>,
}

struct Model {
    sandbox: Sandbox,
    rng: Rng,
    games: Vec<ModelGame>,
    /// The game that each file holds.
    files: HashMap<String, usize>,
    /// The file that each game was last played in.
    played_in: BTreeMap<usize, String>,
    copies: Vec<(String, usize)>,
    diary: Vec<String>,
}

impl Model {
    fn someone_but(&mut self, others: &[&str]) -> &'static str {
        let rest: Vec<_> = PEOPLE
            .into_iter()
            .filter(|name| !others.contains(name))
            .collect();
        self.rng.choice(rest).unwrap()
    }

    fn spelt(&mut self, name: &str) -> String {
        if self.rng.bool() {
            name.to_uppercase()
        } else {
            name.to_owned()
        }
    }

    fn add(&mut self, series: Option<usize>, players: [&'static str; 2], moves: usize) -> usize {
        let number = self.games.len();
        let (series, loser) = (series.unwrap_or(number), None);
        self.games.push(ModelGame {
            series,
            players,
            moves,
            loser,
        });
        number
    }

    /// The game with a newcomer in the first place, and their name as typed.
    fn with_newcomer(&mut self, game: usize) -> (usize, String) {
        let ModelGame {
            players,
            moves,
            loser,
            ..
        } = self.games[game].clone();
        let newcomer = self.someone_but(&players);
        let moves = if loser.is_some() { 0 } else { moves };
        (
            self.add(None, [newcomer, players[1]], moves),
            self.spelt(newcomer),
        )
    }

    fn open(&mut self, line: &str) -> Window {
        self.diary.push(format!("connect4 {line}"));
        self.sandbox.window(line)
    }

    /// Types lines that change `game`.
    fn write(&mut self, window: &mut Window, lines: &str, game: usize) {
        self.diary.push(lines.to_owned());
        window.say(lines);
        let newest = self.sandbox.saved_names().remove(0);
        self.played_in.retain(|_, file| *file != newest);
        self.played_in.insert(game, newest.clone());
        self.files.insert(newest, game);
    }

    fn play(&mut self, window: &mut Window, game: usize) {
        let moves = self.games[game].moves;
        self.games[game].moves += 1;
        self.write(window, &DRAWN[moves..=moves], game);
    }

    /// The score that is shown must be that of the series.
    fn resign(&mut self, window: &mut Window, game: usize) {
        self.games[game].loser = Some(window.mover().to_lowercase());
        self.write(window, "resign|yes", game);
        let ModelGame {
            series, players, ..
        } = self.games[game].clone();
        let said = window.said.to_lowercase();
        for [name, other] in [players, [players[1], players[0]]] {
            let games = self.games.iter().filter(|game| game.series == series);
            let wins = games
                .filter(|game| game.loser.as_deref() == Some(other))
                .count();
            assert!(
                said.contains(&format!("{name} has {wins}")),
                "{name} has {wins}, but:\n{said}\n{:#?}",
                self.diary
            );
        }
    }

    fn start(&mut self) -> (Window, usize) {
        let saved = self.rng.choice(self.played_in.clone());
        let (line, game) = match (self.rng.u8(..6), saved) {
            (0 | 1, Some((game, file))) => return (self.open(&format!("resume {file}")), game),
            (2, Some((game, file))) => {
                let (game, name) = self.with_newcomer(game);
                (format!("resume {file} --p1 {name}"), game)
            }
            (3 | 4, Some(_)) => {
                let files = Store::new(self.sandbox.home()).list().unwrap();
                let mut counted = files
                    .iter()
                    .filter(|file| !file.record.as_ref().unwrap().series.unwrap().is_retry);
                let last = self.games[self.files[&counted.next().unwrap().name]].clone();
                (
                    "rematch".into(),
                    self.add(Some(last.series), last.players, 0),
                )
            }
            _ => {
                let first = self.someone_but(&[]);
                let second = self.someone_but(&[first]);
                let line = format!("--p1 {} --p2 {}", self.spelt(first), self.spelt(second));
                (line, self.add(None, [first, second], 0))
            }
        };
        let mut window = self.open(&line);
        self.play(&mut window, game);
        (window, game)
    }

    fn an_evening(&mut self) {
        let (mut window, mut game) = self.start();
        for _ in 0..self.rng.usize(..6) {
            let ModelGame {
                series,
                players,
                loser,
                ..
            } = self.games[game].clone();
            match (self.rng.u8(..8), loser) {
                (0, _) => {
                    let (next, name) = self.with_newcomer(game);
                    self.diary.push(format!("p1 {name}"));
                    window.say(&format!("p1 {name}"));
                    game = next;
                    self.play(&mut window, game);
                }
                (1, None) | (1..=3, Some(_)) => {
                    game = self.add(Some(series), players, 0);
                    self.diary.push("rematch".into());
                    window.say("rematch");
                    self.play(&mut window, game);
                }
                (2, None) => {
                    let mut other = self.open(&format!("resume {}", self.played_in[&game]));
                    self.resign(&mut other, game);
                    self.resign(&mut window, game);
                }
                (_, None) => self.resign(&mut window, game),
                (4 | 5, Some(_)) => {
                    self.games[game].loser = None;
                    self.write(&mut window, "undo", game);
                }
                (_, Some(_)) => {
                    let copy = format!("copy-{}.c4", self.copies.len());
                    self.diary.push(format!("save {copy}"));
                    window.say(&format!("save {copy}"));
                    self.copies.push((copy, game));
                }
            }
        }
        if self.rng.bool() {
            window.quit()
        } else {
            window.kill()
        }
    }

    fn look_at_a_copy(&mut self) {
        if let Some((copy, game)) = self.rng.choice(self.copies.clone()) {
            self.open(&format!("resume {copy}"))
                .say("discs safe|discs green pink")
                .quit();
            self.files
                .insert(self.sandbox.saved_names().remove(0), game);
        }
    }

    fn play_on_two_machines(&mut self) {
        let first = self.someone_but(&[]);
        let second = self.someone_but(&[first]);
        let game = self.add(None, [first, second], 1);
        self.games[game].loser = Some(second.into());
        for hosted in ["", "last"] {
            self.diary
                .push(format!("host {hosted}, {first} against {second}"));
            let names = (
                format!("{hosted} --name {first}"),
                format!("--name {second}"),
            );
            let [mut host, mut guest] = self.sandbox.two_machines(&names.0, &names.1);
            if hosted.is_empty() {
                host.say(&DRAWN[..1]);
                guest.hear("plays column").say("resign|yes");
                host.hear("resigns");
            }
            host.quit();
            guest.quit();
        }
        for file in self.sandbox.saved_names() {
            if !self.files.contains_key(&file) {
                self.played_in.insert(game, file.clone());
                self.files.insert(file, game);
            }
        }
    }

    /// Each winner's wins against each loser.
    fn check(&self) {
        let mut expected = BTreeMap::new();
        for ModelGame { players, loser, .. } in &self.games {
            if let Some(loser) = loser {
                let winner = players.iter().find(|name| *name != loser).unwrap();
                *expected
                    .entry((winner.to_string(), loser.clone()))
                    .or_insert(0) += 1;
            }
        }
        let mut found = BTreeMap::new();
        for line in self.sandbox.record() {
            let words: Vec<_> = line.split([' ', '-']).map(str::to_lowercase).collect();
            for [winner, wins, loser] in [[0, 1, 3], [3, 2, 0]] {
                if words[wins] != "0" {
                    found.insert(
                        (words[winner].clone(), words[loser].clone()),
                        words[wins].parse().unwrap(),
                    );
                }
            }
        }
        assert_eq!(found, expected, "{:#?}", self.diary);
    }
}

fn days_of_play(seeds: std::ops::Range<u64>) {
    let mut results = 0;
    for seed in seeds.clone() {
        let mut model = Model {
            sandbox: Sandbox::new(),
            rng: Rng::with_seed(seed),
            games: Vec::new(),
            files: HashMap::new(),
            played_in: BTreeMap::new(),
            copies: Vec::new(),
            diary: vec![format!("seed {seed}")],
        };
        for _ in 0..20 {
            match model.rng.u8(..10) {
                0 => model.play_on_two_machines(),
                1 | 2 => model.look_at_a_copy(),
                _ => model.an_evening(),
            }
            model.check();
        }
        results += model
            .games
            .iter()
            .filter(|game| game.loser.is_some())
            .count();
    }
    assert!(results > 5 * seeds.count(), "only {results} results");
}

#[test]
fn the_record_is_right_through_restarts_flags_copies_windows_and_machines() {
    days_of_play(0..2);
}

#[test]
#[ignore = "slow"]
fn the_record_is_right_on_many_more_days() {
    days_of_play(2..20);
}

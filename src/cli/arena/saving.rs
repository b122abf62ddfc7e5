//! `--save DIR` and `--resume`: a file for each game, and one by which the run is known again.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::store::TOURNAMENT_PREFIX as PREFIX;
use crate::store::files::{create_atomically, read_ordinary};
use anyhow::{Context, Result, bail, ensure};
use connect4::arena::{Contender, Played, Settings, Tournament};
use connect4::record::{Name, Reader, Timestamp, move_string};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::notices::Notices;
use crate::cli::errors::usage;
use crate::cli::source::shown;

/// Each earlier run may have taken one of a game's names, and its file may be gone since. So a
/// name that is free does not end the search, unless there were more runs than this.
const MOST_GAPS: u32 = 100;

const FORMAT: u64 = 1;
const SUFFIX: &str = ".json";

pub struct GameFiles {
    folder: PathBuf,
    run: SavedRun,
    /// How many games have been found again; `None` unless resuming.
    recalled: Option<AtomicU64>,
}

impl GameFiles {
    pub fn new(folder: &Path, run: SavedRun, is_resuming: bool) -> GameFiles {
        GameFiles {
            folder: folder.to_owned(),
            run,
            recalled: is_resuming.then(AtomicU64::default),
        }
    }

    /// Under a name like `007-ada-vs-bo.c4`, and never over an earlier file.
    pub fn save(&self, tournament: &Tournament, played: &Played) -> Result<()> {
        let mut record = tournament.record(played);
        record.date = Some(Timestamp::now());
        let text = format!("{}{}\n", record.to_text(), self.stamp(played));
        for path in self.paths(tournament, played) {
            let is_saved = create_atomically(&path, text.as_bytes())
                .with_context(|| format!("cannot save a game to {}", shown(&self.folder)))?;
            if is_saved {
                break;
            }
        }
        Ok(())
    }

    /// The game that begins as `start`, if this tournament has saved it. Looking each up by its name
    /// needs no list of them in memory.
    pub fn recall(
        &self,
        tournament: &Tournament,
        start: &Played,
        notices: &Notices,
    ) -> Option<Played> {
        let recalled = self.recalled.as_ref()?;
        for (copy, path) in (1..).zip(self.paths(tournament, start)) {
            if path.symlink_metadata().is_ok() {
                match self.read(&path, start) {
                    Ok(None) => {}
                    Ok(played) => {
                        recalled.fetch_add(1, Relaxed);
                        return played;
                    }
                    Err(error) => {
                        notices.warn(format_args!("{} is not counted: {error}", shown(&path)))
                    }
                }
            } else if copy >= self.run.number.min(MOST_GAPS) {
                break;
            }
        }
        None
    }

    /// How many games were found again, if resuming.
    pub fn recalled(&self) -> Option<u64> {
        Some(self.recalled.as_ref()?.load(Relaxed))
    }

    /// `None` if the file is from another run.
    fn read(&self, path: &Path, start: &Played) -> Result<Option<Played>> {
        let text = read_ordinary(path)?;
        let record = Reader::default().read(text.as_bytes())?;
        let stamp = self.stamp(start);
        if !text.lines().any(|line| line.trim() == stamp) {
            return Ok(None);
        }
        let played = start.ended_as(&record);
        played
            .context("it is unfinished, or does not begin as that game does")
            .map(Some)
    }

    /// A comment, so that the file opens like any other.
    fn stamp(&self, played: &Played) -> String {
        format!("# Tournament: {}, game {}", self.run.id, played.index + 1)
    }

    fn paths(&self, tournament: &Tournament, played: &Played) -> impl Iterator<Item = PathBuf> {
        let name = |place: usize| in_a_file_name(tournament.contenders()[place].name());
        let [first, second] = played.contenders.map(name);
        let digits = tournament.total_games().to_string().len();
        let stem = format!("{:0digits$}-{first}-vs-{second}", played.index + 1);
        numbered_paths(&self.folder, stem, "c4")
    }
}

/// Each run into a folder leaves its own.
#[derive(Serialize, Deserialize)]
pub struct SavedRun {
    format: u64,
    /// Its games carry this too.
    id: String,
    pub terms: RunTerms,
    /// The one in its file's name.
    #[serde(skip)]
    number: u32,
}

impl SavedRun {
    /// Makes the folder if need be.
    pub fn begin(folder: &Path, terms: RunTerms) -> io::Result<SavedRun> {
        fs::create_dir_all(folder)?;
        let mut run = SavedRun {
            format: FORMAT,
            id: format!("{:016x}", fastrand::u64(..)),
            terms,
            number: 0,
        };
        let text = serde_json::to_string_pretty(&run)? + "\n";
        run.number = newest_first(folder)?.first().copied().unwrap_or(0);
        loop {
            run.number = run.number.wrapping_add(1);
            if create_atomically(&path(folder, run.number), text.as_bytes())? {
                return Ok(run);
            }
        }
    }

    /// The newest run with these terms. With `any_seed`, its seed may be another.
    pub fn find(folder: &Path, terms: &RunTerms, any_seed: bool) -> Result<SavedRun> {
        let cannot = format!("cannot resume from {}", shown(folder));
        let mut differences = None;
        for number in newest_first(folder).context(cannot.clone())? {
            let path = path(folder, number);
            let mut run = SavedRun::read(&path).with_context(|| shown(&path))?;
            run.number = number;
            let mut wanted = terms.clone();
            if any_seed {
                wanted.seed = run.terms.seed;
            }
            if run.terms == wanted {
                return Ok(run);
            }
            differences.get_or_insert(run.terms.differences(&wanted)?);
        }
        let Some(differences) = differences else {
            bail!("{cannot}: no tournament was begun there; leave out --resume to begin one");
        };
        let refusal = format!("{cannot}, as the settings differ: {differences}");
        Err(usage(refusal))
    }

    fn read(path: &Path) -> Result<SavedRun> {
        let value: Value = serde_json::from_str(&read_ordinary(path)?).context("it is damaged")?;
        ensure!(
            value["format"].as_u64() <= Some(FORMAT),
            "it is from a newer version of connect4"
        );
        serde_json::from_value(value).context("it is damaged")
    }
}

/// All that decides the games, under the names of the flags.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct RunTerms {
    bots: Vec<String>,
    columns: usize,
    rows: usize,
    connect: usize,
    from: String,
    games: u64,
    pub seed: u64,
    time_ms: u64,
    overage_ms: u64,
    opening: usize,
    gauntlet: bool,
}

impl RunTerms {
    pub fn of(entries: &[Contender], settings: &Settings) -> RunTerms {
        // A command may hold a secret, so it is never saved.
        let bot = |entry: &Contender| match entry.level() {
            Some(level) => format!("{}={}", entry.name(), level.name()),
            None => {
                let words = entry.command().unwrap_or_default();
                format!("{}=program {}", entry.name(), checksum(words))
            }
        };
        RunTerms {
            bots: entries.iter().map(bot).collect(),
            columns: settings.rules.columns(),
            rows: settings.rules.rows(),
            connect: settings.rules.connect(),
            from: match &settings.from[..] {
                [] => "none".into(),
                [game] => move_string(game),
                games => {
                    let sum = checksum(games.iter().map(move_string));
                    format!("{} positions {sum}", games.len())
                }
            },
            games: settings.games,
            seed: settings.seed,
            time_ms: settings.time.as_millis() as u64,
            overage_ms: settings.overage.as_millis() as u64,
            opening: settings.opening,
            gauntlet: settings.gauntlet,
        }
    }

    /// `--games was 20, not 30`, for each that is not as in `now`.
    fn differences(&self, now: &RunTerms) -> Result<String> {
        let (then, now) = (serde_json::to_value(self)?, serde_json::to_value(now)?);
        let describe = |(key, was): (&String, &Value)| {
            let is = &now[key];
            (was != is).then(|| match key.as_str() {
                "bots" => format!("the bots were {was}, not {is}"),
                _ => format!("--{key} was {was}, not {is}"),
            })
        };
        let terms = then.as_object().into_iter().flatten();
        Ok(Vec::from_iter(terms.filter_map(describe)).join("; "))
    }
}

fn path(folder: &Path, number: u32) -> PathBuf {
    folder.join(format!("{PREFIX}{number}{SUFFIX}"))
}

fn newest_first(folder: &Path) -> io::Result<Vec<u32>> {
    let number = |name: &str| -> Option<u32> {
        name.strip_prefix(PREFIX)?
            .strip_suffix(SUFFIX)?
            .parse()
            .ok()
    };
    let mut numbers = Vec::new();
    if !folder.try_exists()? {
        return Ok(numbers);
    }
    for entry in fs::read_dir(folder)? {
        numbers.extend(entry?.file_name().to_str().and_then(number));
    }
    numbers.sort_unstable_by(|a, b| b.cmp(a));
    Ok(numbers)
}

/// The CRC-32 of the texts, each with a zero byte after it.
fn checksum(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut crc = flate2::Crc::new();
    for text in texts {
        crc.update(text.as_ref().as_bytes());
        crc.update(&[0]);
    }
    format!("{:08x}", crc.sum())
}

pub fn in_a_file_name(name: &Name) -> String {
    let safe = |c: char| if c.is_alphanumeric() { c } else { '_' };
    name.as_str().chars().take(20).map(safe).collect()
}

/// `stem.c4`, `stem-2.c4` and so on without end, for a file that must not replace an earlier one.
pub fn numbered_paths(
    folder: &Path,
    stem: String,
    extension: &str,
) -> impl Iterator<Item = PathBuf> {
    (1u64..).map(move |copy| match copy {
        1 => folder.join(format!("{stem}.{extension}")),
        _ => folder.join(format!("{stem}-{copy}.{extension}")),
    })
}

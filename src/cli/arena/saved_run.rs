//! The file by which `--resume` knows a tournament again. Each run into a folder leaves its own.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use connect4::arena::{Contender, Settings};
use connect4::record::{create_atomically, move_string, read_text};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::cli::errors::usage;
use crate::cli::source::shown;

const FORMAT: u64 = 1;
const PREFIX: &str = ".tournament-";
const SUFFIX: &str = ".json";

#[derive(Serialize, Deserialize)]
pub struct SavedRun {
    format: u64,
    /// Its games carry this too.
    pub id: String,
    pub terms: Terms,
    /// The one in its file's name.
    #[serde(skip)]
    pub number: u32,
}

/// All that decides the games, under the names of the flags.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Terms {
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

impl Terms {
    pub fn of(entries: &[Contender], settings: &Settings) -> Terms {
        // A command may hold a secret, so it is never saved.
        let bot = |entry: &Contender| match entry.level() {
            Some(level) => format!("{}={}", entry.name(), level.name()),
            None => {
                let words = entry.command().unwrap_or_default();
                format!("{}=program {}", entry.name(), checksum(words))
            }
        };
        Terms {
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
    fn differences(&self, now: &Terms) -> Result<Vec<String>> {
        let (then, now) = (serde_json::to_value(self)?, serde_json::to_value(now)?);
        let describe = |(key, was): (&String, &Value)| {
            let is = &now[key];
            (was != is).then(|| match key.as_str() {
                "bots" => format!("the bots were {was}, not {is}"),
                _ => format!("--{key} was {was}, not {is}"),
            })
        };
        Ok(then
            .as_object()
            .into_iter()
            .flatten()
            .filter_map(describe)
            .collect())
    }
}

impl SavedRun {
    /// Makes the folder if need be.
    pub fn begin(folder: &Path, terms: Terms) -> io::Result<SavedRun> {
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
    pub fn find(folder: &Path, terms: &Terms, any_seed: bool) -> Result<SavedRun> {
        let cannot = || format!("cannot resume from {}", shown(folder));
        let mut differences = None;
        for number in newest_first(folder).with_context(cannot)? {
            let path = path(folder, number);
            let mut run = SavedRun::read(&path).with_context(|| shown(&path))?;
            run.number = number;
            let seed = if any_seed { run.terms.seed } else { terms.seed };
            let wanted = Terms {
                seed,
                ..terms.clone()
            };
            if run.terms == wanted {
                return Ok(run);
            }
            differences.get_or_insert(run.terms.differences(&wanted)?);
        }
        let Some(differences) = differences else {
            bail!(
                "{}: no tournament was begun there; leave out --resume to begin one",
                cannot()
            );
        };
        let differences = differences.join("; ");
        Err(usage(format_args!(
            "{}, as the settings differ: {differences}",
            cannot()
        )))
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

/// Opening a pipe would wait for its other end.
pub fn read_ordinary(path: &Path) -> Result<String> {
    ensure!(
        fs::metadata(path)?.is_file(),
        "this is not an ordinary file"
    );
    Ok(read_text(File::open(path)?)?)
}

fn path(folder: &Path, number: u32) -> PathBuf {
    folder.join(format!("{PREFIX}{number}{SUFFIX}"))
}

fn newest_first(folder: &Path) -> io::Result<Vec<u32>> {
    let number = |name: &str| {
        name.strip_prefix(PREFIX)?
            .strip_suffix(SUFFIX)?
            .parse::<u32>()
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

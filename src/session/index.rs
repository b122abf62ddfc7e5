//! Keeps the [`Results`] in step with the folder, and reads no file twice.
//!
//! A large folder has them written down in `.index/games`. That file holds nothing of its own: it
//! is checked against the games' sizes and times, and made again if it is damaged.

use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use connect4::record::{
    Name, ReadError, Reader, Record, Store, Timestamp, clear_abandoned_drafts, read_ordinary,
    write_cache,
};
use serde::{Deserialize, Serialize};

use super::results::Results;
use super::summary::{FileNote, Summary, checksum, identified};
use crate::repl::Failure;

/// Fewer games are read about as quickly as an index.
const WRITTEN_FROM: usize = 100;
/// With this many, looking at every file would be felt, so the folder's own time has to tell
/// whether any came or went. An edit in place does not show there.
const TRUSTED_FROM: usize = 2000;
/// So many of the latest games are looked at all the same, as edits are likeliest there.
const ALWAYS_CHECKED: usize = 20;

/// It changes with [`Summary`], and with what any of its fields means.
const HEADING: &[u8] = b"connect4 index, format 1\n";
const GAMES_IN_A_BLOCK: usize = 512;
/// No name of a file has this in it.
const END_OF_NAME: char = '/';

#[derive(Default)]
pub struct Index {
    pub results: Results,
    /// Of the files that `results` has.
    names: String,
    /// The files that hold no game.
    pub damaged: Vec<String>,
    /// The folder's time when this last agreed with it.
    folder_time: Option<SystemTime>,
    is_loaded: bool,
    pub is_unwritten: bool,
    pub trouble: Option<Failure>,
}

/// What this program has done to the folder, which is no reason to look at all of it again.
#[derive(Default)]
pub struct OwnChanges {
    names: Vec<String>,
    /// The folder's times before the first and after the last, if nobody else came between.
    times: Option<[Option<SystemTime>; 2]>,
}

impl OwnChanges {
    /// `times` are the folder's, before and after the change to these games.
    pub fn note(
        &mut self,
        names: impl IntoIterator<Item = String>,
        times: [Option<SystemTime>; 2],
    ) {
        self.names.extend(names);
        self.names.sort_unstable();
        self.names.dedup();
        self.times = match self.times {
            Some([first, last]) if last == times[0] => Some([first, times[1]]),
            _ => Some(times),
        };
    }

    pub fn is_empty(&self) -> bool {
        self.times.is_none()
    }
}

pub fn folder_time(store: &Store) -> Option<SystemTime> {
    store
        .folder()
        .metadata()
        .and_then(|folder| folder.modified())
        .ok()
}

/// How far to go to be sure that nothing has changed.
#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    /// If it would take looking at every file, the index is left for the next time.
    OnlyIfQuick,
    Usual,
    EveryFile,
}

impl Index {
    pub fn name(&self, game: &Summary) -> &str {
        let rest = self
            .names
            .get(game.file.name as usize..)
            .unwrap_or_default();
        rest.split(END_OF_NAME).next().unwrap_or_default()
    }

    pub fn refresh(&mut self, store: &Store, own: OwnChanges, care: Care) -> io::Result<()> {
        if !self.is_loaded {
            self.load(store);
        }
        if let Some([before, after]) = own.times
            && before == self.folder_time
        {
            self.folder_time = after;
        }
        let now = folder_time(store);
        let is_large = self.results.games.len() >= TRUSTED_FROM;
        let is_trusted =
            is_large && now.is_some() && now == self.folder_time && care != Care::EveryFile;
        if !is_trusted && care == Care::OnlyIfQuick {
            self.is_unwritten = false;
            return Ok(());
        }
        self.is_unwritten |= is_large && (now != self.folder_time || own.times.is_some());
        let differences = if is_trusted {
            self.look_at_latest(store, &own.names)
        } else {
            self.look_at_all(store, &own.names)?
        };
        self.folder_time = now;
        self.take_in(store, differences);
        // After a few moves of its own it can wait until the program ends.
        if !is_trusted || care == Care::OnlyIfQuick {
            self.write_if_changed(store);
        }
        Ok(())
    }

    fn look_at_latest(&mut self, store: &Store, touched: &[String]) -> Differences {
        let mut differences = Differences::new(self.results.games.len(), true);
        for (place, game) in self.results.games.iter().enumerate() {
            if place >= ALWAYS_CHECKED && touched.is_empty() {
                break;
            }
            let name = self.name(game);
            if touched.iter().any(|touched| touched == name) {
                differences.is_kept[place] = false;
            } else if place < ALWAYS_CHECKED && !is_unchanged(game, store.path_of(name).metadata())
            {
                differences.is_kept[place] = false;
                differences.add(name);
            }
        }
        let damaged = self.damaged.iter().filter(|name| !touched.contains(name));
        touched
            .iter()
            .chain(damaged)
            .for_each(|name| differences.add(name));
        differences
    }

    fn look_at_all(&self, store: &Store, touched: &[String]) -> io::Result<Differences> {
        let games = &self.results.games;
        let mut differences = Differences::new(games.len(), false);
        let places: HashMap<_, u32> = games.iter().map(|game| self.name(game)).zip(0..).collect();
        store.for_each_file(|name, file| {
            let found = || match file.metadata() {
                Ok(found) if found.is_symlink() => file.path().metadata(),
                found => found,
            };
            let is_touched = touched.iter().any(|touched| touched == name);
            match places.get(name).map(|&place| place as usize) {
                Some(place) if !is_touched && is_unchanged(&games[place], found()) => {
                    differences.is_kept[place] = true
                }
                _ => differences.add(name),
            }
        })?;
        Ok(differences)
    }

    fn take_in(&mut self, store: &Store, Differences { is_kept, to_read }: Differences) {
        let games = &mut self.results.games;
        let before = games.len();
        let mut is_kept = is_kept.into_iter();
        games.retain(|_| is_kept.next() == Some(true));
        let kept = games.len();
        let damaged_before = std::mem::take(&mut self.damaged);
        for name in to_read.split_terminator(END_OF_NAME) {
            match read(&store.path_of(name), name) {
                Ok((record, file)) => {
                    let mut game = Summary::of(&record, &mut self.results.people);
                    game.file = file;
                    self.add(name, game);
                }
                // Gone, unless it is only that its name is no text.
                Err(ReadError::Io(error))
                    if error.kind() == ErrorKind::NotFound
                        && !name.contains(char::REPLACEMENT_CHARACTER) => {}
                Err(_told_when_asked) => self.damaged.push(name.to_owned()),
            }
        }
        self.damaged.sort_unstable();
        self.is_unwritten |= self.damaged != damaged_before;
        if kept != before || kept != self.results.games.len() {
            self.results.settle();
            self.is_unwritten = true;
        }
    }

    fn add(&mut self, name: &str, mut game: Summary) {
        game.file.name = self.names.len() as u32;
        self.names += name;
        self.names.push(END_OF_NAME);
        self.results.games.push(game);
    }

    /// Each reading of a file adds its name again.
    fn drop_unused_names(&mut self) {
        let used: usize = self
            .results
            .games
            .iter()
            .map(|game| self.name(game).len() + 1)
            .sum();
        if self.names.len() > used + used / 8 {
            let old = Index {
                names: std::mem::take(&mut self.names),
                ..Index::default()
            };
            for game in std::mem::take(&mut self.results.games) {
                self.add(old.name(&game), game);
            }
        }
    }

    fn load(&mut self, store: &Store) {
        // Opening a pipe would wait.
        let file = Some(path(store))
            .filter(|path| path.is_file())
            .ok_or(ErrorKind::NotFound.into());
        match file.and_then(File::open).and_then(Index::read_from) {
            Ok(index) => *self = index,
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::InvalidData | ErrorKind::UnexpectedEof
                ) =>
            {
                self.trouble = Some(Failure::DamagedIndex);
                self.is_unwritten = true;
            }
            // If it cannot be written either, that is told.
            Err(_) => {}
        }
        self.is_loaded = true;
    }

    fn read_from(file: File) -> io::Result<Index> {
        let mut input = BufReader::new(file);
        let mut index = Index::default();
        let mut heading = [0; HEADING.len()];
        input.read_exact(&mut heading)?;
        if heading != HEADING {
            // Another version's is as good as none.
            let is_ours = heading.starts_with(b"connect4 index");
            return is_ours
                .then_some(index)
                .ok_or(ErrorKind::InvalidData.into());
        }
        let front: Front = serde_json::from_slice(&read_block(&mut input)?).map_err(damage)?;

        (index.damaged, index.folder_time) = (front.damaged, front.folder_time);
        index.names = String::from_utf8(read_block(&mut input)?).map_err(damage)?;
        let Results { games, people } = &mut index.results;
        for name in front.people {
            people.spelling(&Name::new(&name).map_err(damage)?);
        }
        while games.len() < front.games {
            for bytes in read_block(&mut input)?.chunks(size_of::<Summary>()) {
                let game: Summary =
                    bytemuck::checked::try_pod_read_unaligned(bytes).map_err(damage)?;
                let has_players = game.players.iter().all(|&name| people.knows(name));
                games.push(has_players.then_some(game).ok_or(ErrorKind::InvalidData)?);
            }
        }
        Ok(index)
    }

    fn write_if_changed(&mut self, store: &Store) {
        let is_worth_it = self.results.games.len() >= WRITTEN_FROM || path(store).exists();
        if std::mem::take(&mut self.is_unwritten)
            && is_worth_it
            && let Err(error) = self.write(store)
        {
            self.trouble = Some(Failure::CannotIndex(error));
        }
    }

    /// In a folder of its own, so that writing it leaves the time of the games' folder alone.
    fn write(&mut self, store: &Store) -> io::Result<()> {
        let (path, was_in_step) = (path(store), folder_time(store) == self.folder_time);
        let folder = path.parent().unwrap_or(store.folder());
        if !folder.exists() {
            fs::create_dir_all(folder)?;
            self.folder_time = folder_time(store).filter(|_| was_in_step);
        }
        clear_abandoned_drafts(folder)?;
        self.drop_unused_names();
        write_cache(&path, |file| {
            let mut out = BufWriter::new(file);
            out.write_all(HEADING)?;
            let front = Front {
                folder_time: self.folder_time,
                games: self.results.games.len(),
                people: self.results.people.names().map(Name::to_string).collect(),
                damaged: self.damaged.clone(),
            };
            write_block(&mut out, &serde_json::to_vec(&front)?)?;
            write_block(&mut out, self.names.as_bytes())?;
            for games in self.results.games.chunks(GAMES_IN_A_BLOCK) {
                write_block(&mut out, bytemuck::cast_slice(games))?;
            }
            out.flush()
        })
    }
}

/// How the folder differs from the index.
struct Differences {
    /// For each game of the index.
    is_kept: Vec<bool>,
    /// The names of files, in one string to keep a first look at 100,000 of them small.
    to_read: String,
}

impl Differences {
    fn new(games: usize, is_kept: bool) -> Differences {
        Differences {
            is_kept: vec![is_kept; games],
            to_read: String::new(),
        }
    }

    fn add(&mut self, name: &str) {
        self.to_read += name;
        self.to_read.push(END_OF_NAME);
    }
}

fn is_unchanged(game: &Summary, found: io::Result<Metadata>) -> bool {
    found.is_ok_and(|found| time_and_size(&found) == (game.file.time, game.file.size))
}

fn time_and_size(file: &Metadata) -> (u64, u32) {
    let since = file
        .modified()
        .ok()
        .and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    (
        since.unwrap_or_default().as_nanos() as u64,
        file.len() as u32,
    )
}

/// A saved game with its identity. The file's time is taken first, so a change meanwhile shows later.
pub fn read(path: &Path, name: &str) -> Result<(Record, FileNote), ReadError> {
    let found = path.metadata();
    let record = Reader::default().parse(&read_ordinary(path)?)?;
    let found = found?;
    let (time, size) = time_and_size(&found);
    let date = match record.date {
        Some(date) => date,
        None => Timestamp::from(found.modified()?),
    };
    let file = FileNote {
        date: date.seconds(),
        time,
        size,
        name: 0,
    };
    Ok((identified(record, name, date), file))
}

fn path(store: &Store) -> PathBuf {
    store.folder().join(".index").join("games")
}

/// The first block. The second has the names of the files, and the rest their games.
#[derive(Serialize, Deserialize)]
struct Front {
    folder_time: Option<SystemTime>,
    games: usize,
    people: Vec<String>,
    damaged: Vec<String>,
}

/// Its length, its checksum, and then itself.
fn write_block(out: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    out.write_all(bytemuck::bytes_of(&[bytes.len() as u32, checksum(bytes)]))?;
    out.write_all(bytes)
}

fn read_block(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut numbers = [0u32; 2];
    input.read_exact(bytemuck::bytes_of_mut(&mut numbers))?;
    let [length, sum] = numbers;
    // A damaged length must not decide how much memory is taken.
    let mut bytes = Vec::with_capacity((length as usize).min(1 << 22));
    input.take(length.into()).read_to_end(&mut bytes)?;
    (checksum(&bytes) == sum)
        .then_some(bytes)
        .ok_or(ErrorKind::InvalidData.into())
}

fn damage<E>(_: E) -> io::Error {
    ErrorKind::InvalidData.into()
}

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::encoding::{read_text, tidied};
use super::error::ReadError;
use super::forms::{Defaults, spans_lines};
use super::game_record::Record;
use super::game_stream::GameStream;
use super::passage::Passage;
use crate::rules::{Game, Numbering, Rules};

/// Reads moves, grids, links, tables, transcripts, saved games and JSON, and tells them apart by itself.
///
/// ```
/// use connect4::record::Reader;
///
/// let record = Reader::default().parse("1. d1 d2 2. e1 c1")?;
/// assert_eq!(record.game.moves(), [3, 3, 4, 2]);
/// # Ok::<(), connect4::record::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    defaults: Defaults,
}

impl Reader {
    /// The rules and the numbering apply wherever a text does not give its own.
    pub fn new(rules: Rules, numbering: Numbering) -> Reader {
        Reader {
            defaults: Defaults { rules, numbering },
        }
    }

    /// The one game in `text`. No text at all is the empty board.
    pub fn parse(self, text: &str) -> Result<Record, ReadError> {
        if text.trim().is_empty() {
            return Ok(Record::new(Game::new(self.defaults.rules)));
        }
        self.games(tidied(text))?.only()
    }

    /// The one game in a file.
    pub fn open(self, path: &Path) -> Result<Record, ReadError> {
        self.read(File::open(path)?)
    }

    /// The one game in a stream of UTF-8 or UTF-16.
    pub fn read(self, input: impl Read) -> Result<Record, ReadError> {
        self.games(read_text(input)?)?.only()
    }

    /// Every game in a stream of UTF-8 or UTF-16; there is at least one.
    ///
    /// A small file can hold very many. [`parse_each`](Reader::parse_each) keeps one at a time.
    pub fn read_all(self, input: impl Read) -> Result<Vec<Record>, ReadError> {
        self.games(read_text(input)?)?.collect()
    }

    /// The games in `text`, each built only when it is asked for. There is at least one, and none
    /// follows an error.
    ///
    /// ```
    /// use connect4::record::Reader;
    ///
    /// let mut games = Reader::default().parse_each("4453\n4483\n")?;
    /// assert!(games.next().is_some_and(|game| game.is_ok()));
    /// assert!(games.next().is_some_and(|game| game.is_err()));
    /// # Ok::<(), connect4::record::ReadError>(())
    /// ```
    pub fn parse_each(
        self,
        text: &str,
    ) -> Result<impl Iterator<Item = Result<Record, ReadError>>, ReadError> {
        self.games(tidied(text))
    }

    /// The games in a stream of any length, in constant memory. There is at least one, and none
    /// follows an error. [`MAX_BYTES`](super::MAX_BYTES) limits each line and each game.
    pub fn read_each(
        self,
        input: impl Read,
    ) -> Result<impl Iterator<Item = Result<Record, ReadError>>, ReadError> {
        GameStream::of_input(input, self.defaults)
    }

    /// Whether a text that begins with `start` has lines that are no games by themselves, as a grid
    /// or a table has. A program that answers line by line must then read on.
    ///
    /// ```
    /// use connect4::record::Reader;
    ///
    /// assert!(Reader::default().spans_lines("player,column\n1,4\n"));
    /// assert!(!Reader::default().spans_lines("1,4\n"));
    /// ```
    pub fn spans_lines(self, start: &str) -> bool {
        spans_lines(Passage::whole(&tidied(start)), self.defaults)
    }

    fn games(self, text: String) -> Result<GameStream<io::Empty>, ReadError> {
        GameStream::of_text(text, self.defaults)
    }
}

//! The games of one text, built one at a time.

use super::error::{MAX_BYTES, ReadError};
use super::forms::Form;
use super::game_record::Record;
use super::passage::Passage;
use crate::rules::{Numbering, Rules};

pub struct GameStream {
    text: String,
    form: Form,
    rules: Rules,
    numbering: Numbering,
    /// How many bytes at the end of `text` are still to be read.
    unread: usize,
    /// The number of the line in which those start.
    line: usize,
}

impl GameStream {
    /// `text` has `\n` for line ends. The rules and the numbering apply to bare moves.
    pub fn new(text: String, rules: Rules, numbering: Numbering) -> Result<GameStream, ReadError> {
        if text.len() > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        let Some((form, games)) = Form::recognise(Passage::whole(&text), rules) else {
            return Err(no_game());
        };
        Ok(GameStream {
            form,
            rules,
            numbering,
            unread: games.text.len(),
            line: games.first_line,
            text,
        })
    }

    /// The first game, if no other follows it.
    pub fn only(mut self) -> Result<Record, ReadError> {
        let first = self.next().ok_or_else(no_game)??;
        // The second is parsed too, so that a stray line below one game is named as such.
        if self.next().transpose()?.is_none() {
            return Ok(first);
        }
        Err(ReadError::SeveralGames(2 + self.count_unread()?))
    }

    fn count_unread(&self) -> Result<usize, ReadError> {
        let mut count = 0;
        let mut unread = self.unread();
        while let Some((_, rest)) = self.form.cut_game(unread)? {
            count += 1;
            unread = rest;
        }
        Ok(count)
    }

    fn unread(&self) -> Passage<'_> {
        Passage {
            text: &self.text[self.text.len() - self.unread..],
            first_line: self.line,
        }
    }

    fn read_game(&mut self) -> Result<Option<Record>, ReadError> {
        let Some((game, rest)) = self.form.cut_game(self.unread())? else {
            return Ok(None);
        };
        let record = self.form.parse(game, self.rules, self.numbering)?;
        let unread = rest.text.len();
        self.line = rest.first_line;
        self.unread = unread;
        Ok(Some(record))
    }
}

impl Iterator for GameStream {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Result<Record, ReadError>> {
        let mut game = self.read_game();
        if game.is_err() {
            self.unread = 0;
        }
        if let Err(ReadError::Invalid { line, .. }) = &mut game
            && !self.text.contains('\n')
        {
            *line = None;
        }
        game.transpose()
    }
}

fn no_game() -> ReadError {
    ReadError::Invalid {
        line: None,
        cause: "there is no game in it".into(),
    }
}

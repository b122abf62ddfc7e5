//! The games of one text, built one at a time.

use std::io::{self, Read};

use super::encoding::Pieces;
use super::error::{MAX_BYTES, ReadError};
use super::forms::{Defaults, Form, recognise};
use super::game_record::Record;
use super::passage::Passage;

pub struct GameStream<R> {
    window: Window<R>,
    form: Form,
    defaults: Defaults,
    has_given_one: bool,
    has_ended: bool,
}

/// The part of the text that is in memory.
struct Window<R> {
    text: String,
    /// Where the rest comes from.
    more: Option<Pieces<R>>,
    /// How many bytes of `text` have been read.
    start: usize,
    /// The number of the line in which the others start.
    line: usize,
}

impl GameStream<io::Empty> {
    /// `text` has `\n` for line ends.
    pub fn of_text(text: String, defaults: Defaults) -> Result<Self, ReadError> {
        if text.len() > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        GameStream::new(Window::new(text, None), defaults)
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
        let mut unread = self.window.view();
        while let Some((_, rest)) = self.form.cut_game(unread, self.defaults)? {
            count += 1;
            unread = rest;
        }
        Ok(count)
    }
}

impl<R: Read> GameStream<R> {
    pub fn of_input(input: R, defaults: Defaults) -> Result<Self, ReadError> {
        let mut window = Window::new(String::new(), Some(Pieces::new(input)));
        window.fill()?;
        GameStream::new(window, defaults)
    }

    fn new(mut window: Window<R>, defaults: Defaults) -> Result<Self, ReadError> {
        let view = window.view();
        let is_partial = window.is_partial();
        let Some((form, games)) =
            recognise(view, defaults).map_err(|error| window.placed(error))?
        else {
            return Err(if is_partial {
                ReadError::TooLarge
            } else {
                no_game()
            });
        };
        // Only a file of many games may be larger than the limit.
        if is_partial && !has_two_games(&form, games, defaults) {
            return Err(ReadError::TooLarge);
        }
        let skipped = view.text.len() - games.text.len();
        window.line = games.first_line;
        window.start += skipped;
        Ok(GameStream {
            window,
            form,
            defaults,
            has_given_one: false,
            has_ended: false,
        })
    }

    fn read_game(&mut self) -> Result<Option<Record>, ReadError> {
        self.window.fill()?;
        let view = self.window.view();
        let cut = self.form.cut_game(view, self.defaults)?;
        if self.window.is_partial() && cut.is_none_or(|(_, rest)| rest.text.is_empty()) {
            return Err(ReadError::TooLarge);
        }
        let Some((game, rest)) = cut else {
            return if self.has_given_one {
                Ok(None)
            } else {
                Err(no_game())
            };
        };
        let record = self.form.parse(game, &mut self.defaults)?;
        let read = view.text.len() - rest.text.len();
        self.window.line = rest.first_line;
        self.window.start += read;
        self.has_given_one = true;
        Ok(Some(record))
    }
}

impl<R: Read> Iterator for GameStream<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Result<Record, ReadError>> {
        if self.has_ended {
            return None;
        }
        let game = self.read_game().map_err(|error| self.window.placed(error));
        self.has_ended = !matches!(game, Ok(Some(_)));
        game.transpose()
    }
}

impl<R: Read> Window<R> {
    fn new(text: String, more: Option<Pieces<R>>) -> Window<R> {
        Window {
            text,
            more,
            start: 0,
            line: 1,
        }
    }

    /// Reads on until there is more than any one game may take.
    fn fill(&mut self) -> Result<(), ReadError> {
        while !self.is_partial()
            && let Some(more) = self.more.as_mut().filter(|more| !more.is_at_end())
        {
            self.text.drain(..self.start);
            self.start = 0;
            self.text += &more.next_piece()?;
        }
        Ok(())
    }

    /// Whether the text goes on past the [`view`](Window::view).
    fn is_partial(&self) -> bool {
        self.text.len() - self.start > MAX_BYTES
    }

    /// The unread lines, up to the limit on one game.
    fn view(&self) -> Passage<'_> {
        let mut text = &self.text[self.start..];
        if self.is_partial() {
            let last_end = text.as_bytes()[..MAX_BYTES]
                .iter()
                .rposition(|&byte| byte == b'\n');
            text = &text[..last_end.map_or(0, |end| end + 1)];
        }
        Passage {
            text,
            first_line: self.line,
        }
    }

    /// A text of one line needs no line number.
    fn placed(&self, mut error: ReadError) -> ReadError {
        if let ReadError::Invalid { line, .. } = &mut error
            && self.line == 1
            && !self.text.contains('\n')
        {
            *line = None;
        }
        error
    }
}

fn has_two_games(form: &Form, text: Passage, defaults: Defaults) -> bool {
    let rest = |text| Some(form.cut_game(text, defaults).ok()??.1);
    rest(text).and_then(rest).is_some()
}

fn no_game() -> ReadError {
    ReadError::Invalid {
        line: None,
        cause: "there is no game in it".into(),
    }
}

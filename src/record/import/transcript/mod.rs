//! What `connect4` itself prints as lines: a session, a replay, a watched match or a farewell.
//!
//! The sentences give the moves. A board that they do not lead to, as in a resumed game, is taken
//! for a set-up position. The farewell has the whole history, and must agree with the rest.

mod sentence;

use super::Context;
use super::board::{Cells, Order, Shape};
use super::caption::Turn;
use super::error::{Refusal, Result, agreed, at};
use super::marks::{Mark, items};
use super::move_list::parse_labelled;
use crate::record::game_record::{Ending, Fault, Record};
use crate::record::moves::play_number;
use crate::record::name::Name;
use crate::record::passage::{NumberedLine, Passage};
use crate::rules::{Game, Numbering, Player, Rules, RulesError};
use sentence::{Sentence, sentences};
pub use sentence::{cut_game, is_transcript};

/// What is known of the discs on the board.
#[derive(Default)]
enum KnownDiscs<'a> {
    #[default]
    Unknown,
    /// The rows of a board, for which no order of moves has been sought yet.
    Drawn(Vec<&'a str>),
    /// Columns, of which the first few may be only set-up.
    Played { moves: Vec<usize>, setup: usize },
}

#[derive(Default)]
struct Follower<'a> {
    columns: usize,
    rows: usize,
    connect: usize,
    numbering: Numbering,
    /// The line that opened a saved game, whose rules are not told.
    rules_lost_at: Option<usize>,
    /// Whether nothing has been shown since the welcome, which tells the rules of the first game.
    is_opening: bool,
    position: KnownDiscs<'a>,
    board: Vec<&'a str>,
    names: [Option<&'a str>; 2],
    /// Who won off the board, and how.
    ending: Option<(&'a str, &'a str)>,
    farewell: Option<(usize, Sentence<'a>)>,
    has_review: bool,
    is_solved: bool,
    is_editing: bool,
    is_set_up: bool,
}

/// The rules and the numbering that this game leaves in `context` hold for the next.
pub fn parse(text: Passage, context: &mut Context) -> Result<Record> {
    let mut follower = Follower {
        columns: context.rules.columns(),
        rows: context.rules.rows(),
        connect: context.rules.connect(),
        numbering: context.numbering,
        ..Follower::default()
    };
    // A replay tells its first move before the labels show how it counts.
    let mut all = text.lines().flat_map(|line| sentences(line.text));
    if let Some(Sentence::Labels(numbering)) =
        all.find(|sentence| matches!(sentence, Sentence::Labels(_)))
    {
        follower.numbering = numbering;
    }
    let mut last_line = text.first_line;
    for line in text.lines() {
        last_line = line.number;
        for sentence in sentences(line.text) {
            let followed = follower.follow(sentence, line);
            followed.map_err(|cause| at(line.number, cause))?;
        }
    }
    let record = follower.finish().map_err(|cause| cause.or_at(last_line))?;
    context.rules = record.game.rules();
    context.numbering = follower.numbering;
    Ok(record)
}

impl<'a> Follower<'a> {
    fn follow(&mut self, sentence: Sentence<'a>, line: NumberedLine<'a>) -> Result<()> {
        self.is_editing &= matches!(sentence, Sentence::Row | Sentence::Labels(_));
        match sentence {
            Sentence::Row | Sentence::Labels(_) if self.is_editing => {}
            Sentence::Editing => self.is_editing = true,
            Sentence::SetUp | Sentence::Opening => {
                self.start_game();
                self.position = KnownDiscs::Unknown;
                self.is_set_up = true;
            }
            Sentence::Welcome => {
                self.start_game();
                self.is_opening = true;
            }
            Sentence::NewGame => self.start_game(),
            Sentence::Resumed if self.is_opening => {}
            Sentence::Resumed => {
                self.start_game();
                self.rules_lost_at = Some(line.number);
            }
            Sentence::Unheard => self.position = KnownDiscs::Unknown,
            Sentence::Size { columns, rows } => (self.columns, self.rows) = (columns, rows),
            Sentence::Columns(columns) => self.columns = columns,
            Sentence::Connect(connect) => {
                self.connect = connect;
                self.rules_lost_at = None;
            }
            Sentence::Counts(numbering) => self.numbering = numbering,
            Sentence::Name(player, name) => {
                self.names[player.index()] = Some(name);
                self.is_opening = false;
            }
            Sentence::Mover(name) => {
                if let KnownDiscs::Played { moves, .. } = &self.position {
                    self.names[Player::after(moves.len()).index()] = Some(name);
                }
                self.is_opening = false;
            }
            Sentence::MoveNumber(number) => self.expect_move(number)?,
            Sentence::Plays { column, row } => self.play(column, row)?,
            Sentence::TakesBack { name, column } => self.take_back(name, column),
            Sentence::Wins { how, .. } if how.starts_with("the series") => {}
            Sentence::Wins { name, how } => {
                self.ending = Some((name, how));
                self.is_opening = false;
            }
            Sentence::PlaysOn => self.ending = None,
            Sentence::Row if self.board.len() > Rules::MAX_SIDE => {
                return Err(Refusal::TooManyRows);
            }
            Sentence::Row => self.board.push(line.text),
            Sentence::Labels(numbering) => self.see_board(numbering),
            Sentence::Moves(_) | Sentence::SpokenMoves(_) => {
                if self.farewell.replace((line.number, sentence)).is_some() {
                    return Err(Refusal::SecondGame);
                }
            }
            Sentence::Review => self.has_review = true,
            Sentence::Solved if self.is_solved => {
                return Err(Refusal::SecondPosition);
            }
            Sentence::Solved => self.is_solved = true,
            Sentence::WayBack => {}
        }
        Ok(())
    }

    fn start_game(&mut self) {
        self.position = KnownDiscs::Played {
            moves: Vec::new(),
            setup: 0,
        };
        self.names = [None; 2];
        self.ending = None;
    }

    /// A replay of a set-up game starts with a later move.
    fn expect_move(&mut self, number: usize) -> Result<()> {
        self.order_drawn_board()?;
        if !matches!(&self.position, KnownDiscs::Played { moves, .. } if moves.len() + 1 == number)
        {
            self.position = KnownDiscs::Unknown;
        }
        Ok(())
    }

    fn play(&mut self, number: usize, row: Option<usize>) -> Result<()> {
        self.order_drawn_board()?;
        self.ending = None;
        let KnownDiscs::Played { moves, .. } = &mut self.position else {
            return Ok(());
        };
        let column = self.numbering.column(number);
        let column = column.ok_or(Refusal::ColumnZero)?;
        moves.push(column);
        let height = moves.iter().filter(|&&other| other == column).count();
        if row.is_some_and(|row| row != height) || moves.len() > Rules::MAX_SIDE * Rules::MAX_SIDE {
            self.position = KnownDiscs::Unknown;
        }
        Ok(())
    }

    /// Against a bot, its answer is taken back with the move, and that is not said.
    fn take_back(&mut self, name: &str, number: usize) {
        self.ending = None;
        let KnownDiscs::Played { moves, setup } = &mut self.position else {
            self.position = KnownDiscs::Unknown;
            return;
        };
        let column = self.numbering.column(number);
        let to_move = Player::after(moves.len());
        let is_named = |player: Player| self.names[player.index()] == Some(name);
        let likeliest_first = if is_named(to_move) && !is_named(to_move.other()) {
            [2, 1]
        } else {
            [1, 2]
        };
        let left = likeliest_first
            .into_iter()
            .filter_map(|taken| moves.len().checked_sub(taken))
            .find(|&left| Some(moves[left]) == column);
        match left {
            Some(left) if left >= *setup => moves.truncate(left),
            _ => self.position = KnownDiscs::Unknown,
        }
    }

    fn see_board(&mut self, numbering: Numbering) {
        let board = std::mem::take(&mut self.board);
        let Some(top) = board.first() else {
            return;
        };
        self.columns = top.split_whitespace().count();
        self.rows = board.len();
        self.numbering = numbering;
        if let KnownDiscs::Played { moves, .. } = &self.position
            && let Ok(game) = self.game(moves)
            && items(&game.board().to_string()).eq(board.iter().flat_map(|row| items(row)))
        {
            return;
        }
        self.position = KnownDiscs::Drawn(board);
    }

    fn order_drawn_board(&mut self) -> Result<()> {
        let KnownDiscs::Drawn(board) = &self.position else {
            return Ok(());
        };
        let marks = |row: &&str| row.split_whitespace().filter_map(Mark::known).collect();
        let shape = Shape::Known(Order::RowsFromTop);
        let mut context = Context::new(self.rules()?, self.numbering);
        context.caption.turn = Some(Turn::MovedFirst("X".into()));
        let record = Cells::in_lines(board.iter().map(marks).collect(), shape)?.read(&context)?;
        self.position = KnownDiscs::Played {
            moves: record.game.moves().to_vec(),
            setup: record.setup,
        };
        Ok(())
    }

    fn rules(&self) -> Result<Rules, RulesError> {
        Rules::new(self.columns, self.rows, self.connect)
    }

    fn game(&self, moves: &[usize]) -> Result<Game> {
        let mut game = Game::new(self.rules()?);
        for &column in moves {
            let number = self.numbering.number(column).to_string();
            play_number(&mut game, &number, self.numbering)?;
        }
        Ok(game)
    }

    fn finish(&mut self) -> Result<Record> {
        if let Some(line) = self.rules_lost_at {
            return Err(at(line, Refusal::RulesNotTold));
        }
        self.order_drawn_board()?;
        let mut followed = None;
        if let KnownDiscs::Played { moves, setup } = &self.position {
            followed.insert(Record::new(self.game(moves)?)).setup = *setup;
        }
        let mut record = match (followed, self.farewell()?) {
            (Some(followed), Some(told)) => {
                let last = ("by its last words", &told);
                let followed = agreed(("by its moves one by one", followed), last)?;
                // The farewell does not say which of its moves are only set-up.
                if self.is_set_up { followed } else { told }
            }
            (None, Some(record)) | (Some(record), None) => record,
            (None, None) if self.has_review => return Err(Refusal::Review),
            (None, None) => return Err(Refusal::Partial),
        };
        for (name, told) in record.players.iter_mut().zip(self.names) {
            if let Some(told) = told {
                *name = Name::new(told)?;
            }
        }
        self.add_ending(&mut record)?;
        Ok(record)
    }

    fn farewell(&self) -> Result<Option<Record>> {
        let (number, text, numbering) = match self.farewell {
            Some((line, Sentence::Moves(text))) => (line, text.into(), Numbering::FromOne),
            Some((line, Sentence::SpokenMoves(text))) => {
                (line, text.replace(" and ", ", "), self.numbering)
            }
            _ => return Ok(None),
        };
        let record = parse_labelled(&text, &Context::new(self.rules()?, numbering));
        record.map(Some).map_err(|cause| at(number, cause))
    }

    fn add_ending(&self, record: &mut Record) -> Result<()> {
        let Some((winner, how)) = self.ending else {
            return Ok(());
        };
        if let Some(fault) = how.strip_prefix("by forfeit") {
            let fault = fault.trim_matches([' ', ',', '(', ')']).replace(' ', "-");
            record.forfeit = Some(Fault::parse(&fault, &record.game)?);
            return Ok(());
        }
        let ending = match how {
            "by resignation" => "resigned",
            "on time" => "time",
            "by abandonment" => "abandoned",
            _ => return Ok(()),
        };
        let loser = match self.names.map(|name| name == Some(winner)) {
            [true, false] => Player::Two,
            [false, true] => Player::One,
            _ => record.game.turn(),
        };
        record.ending = Some(Ending::parse(ending, loser, &record.game, None)?);
        record.players[loser.other().index()] = Name::new(winner)?;
        Ok(())
    }
}

//! Every reason for which an importer refuses a text, by subject.

use crate::record::error::{AtLine, Quoted, ReadError};
use crate::record::game_record::{Record, RecordError};
use crate::record::grid::GridError;
use crate::record::moves::{IF_A_TITLE, NotationError, move_string};
use crate::record::name::NameError;
use crate::rules::{Rules, RulesError};

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

/// A refusal that names a line. One without is about the first line of its game.
pub fn at(line: usize, cause: impl Into<Refusal>) -> Refusal {
    Refusal::AtLine(line, Box::new(cause.into().unplaced()))
}

impl Refusal {
    pub fn or_at(self, line: usize) -> Refusal {
        match self {
            Refusal::AtLine(..) => self,
            cause => at(line, cause),
        }
    }

    /// For a text that lies within another form, and so has no lines of its own.
    pub fn unplaced(self) -> Refusal {
        match self {
            Refusal::AtLine(_, cause) => *cause,
            cause => cause,
        }
    }
}

impl From<AtLine<NotationError>> for Refusal {
    fn from(error: AtLine<NotationError>) -> Refusal {
        at(error.line, error.cause)
    }
}

impl From<Refusal> for ReadError {
    fn from(error: Refusal) -> ReadError {
        match error {
            Refusal::AtLine(line, cause) => ReadError::at(line, cause),
            cause => ReadError::at(1, cause),
        }
    }
}

/// Forms lie within one another, as a grid in JSON in a table, so all importers share this type.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{1}")]
    AtLine(usize, Box<Refusal>),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error("this can be read in two ways: {}, and {}", .0[0], .0[1])]
    TwoReadings(Box<[String; 2]>),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("`{0}` must be a whole number, not {1}")]
    BadRule(&'static str, Quoted),
    #[error("this is not valid JSON: {0}")]
    Syntax(#[from] SyntaxError),
    #[error("this is a review, which does not give the whole game; give the game itself")]
    Review,

    // Moves in a list or a link.
    #[error(
        "are lines like {0} moves, or moves and scores? Write moves on one line; \
         `connect4 bench` reads lines with scores"
    )]
    MayBeScores(Quoted),
    #[error(
        "are 1, 2, 1... moves or players? Put `player,column` above them, \
         or write the moves on one line"
    )]
    MayBePlayers,
    #[error(
        "are 1, 2... moves or move numbers? Write the numbers as `1.`, or the moves on one line"
    )]
    MayBeMoveNumbers,
    #[error("these groups may be cells or rounds; give one flat list of columns")]
    MayBeCells,
    #[error(
        "are these moves, or the columns of a board above that cannot be read? \
         Give the board in X, O and dots"
    )]
    MayBeLabels,
    #[error("move {0}: {1} is not a column and a colour, such as D_Red")]
    NoColour(usize, Quoted),
    #[error("move {0}: {1} is not one column")]
    NotOneColumn(usize, Quoted),
    #[error("move {0} does not say who played it")]
    NoPlayer(usize),
    #[error("the players are given as {}, {} and {}, but a game has two", .0[0], .0[1], .0[2])]
    ThreePlayers([Quoted; 3]),
    #[error("move {0} is played out of turn")]
    OutOfTurn(usize),
    #[error("the link holds no moves, which follow `?pos=`; links are never fetched")]
    NoMovesInLink,
    #[error("there are two games here, {0} and {1}")]
    TwoLinks(Quoted, Quoted),
    #[error("is the {0} part of the link?")]
    BrokenLink(Quoted),

    // A position that is written cell by cell.
    #[error("there is no grid here")]
    NoGrid,
    #[error("{0} is not a row of the grid{IF_A_TITLE}")]
    NotARow(Quoted),
    #[error("{0} is neither a disc nor an empty cell")]
    NotACell(Quoted),
    #[error("a grid has at most {} rows", Rules::MAX_SIDE)]
    TooManyRows,
    #[error("this row has {0} cells, where the others have {1}")]
    UnequalRow(usize, usize),
    #[error("row {0} of the board has {1} cells, where the first has {2}")]
    UnequalLine(usize, usize, usize),
    #[error("this board seems to be turned; if each line is a column, give --size {0}x{1}")]
    Turned(usize, usize),
    #[error("the rows have {0} cells, but {1} columns are labelled")]
    UnequalLabels(usize, usize),
    #[error("is this {0} columns with no frame, or {1} in a frame? Number the columns below it")]
    MayBeFramed(usize, usize),
    #[error(
        "blank cells do not show this grid's size; \
         write 0 or . in them, or give --columns and --rows"
    )]
    SizeNotShown,
    #[error(
        "there are {0} cells, where the board has {1}; give its size with --columns and --rows"
    )]
    CellCount(usize, usize),
    #[error("this grid is {0}x{1}, and {2}")]
    BadSize(usize, usize, RulesError),
    #[error("this grid has more than two kinds of disc: {}", .0.join(", "))]
    TooManyKinds(Vec<String>),
    /// With the marks of the two sides.
    #[error("{}", .0.describe(.1.each_ref().map(String::as_str)))]
    Impossible(GridError, [String; 2]),
    #[error("{0} cannot be {1}: {2}")]
    CannotBe(String, &'static str, Box<Refusal>),

    // JSON that holds no game, or contradicts itself.
    #[error("a game is an object with `moves` or a `board`")]
    NoGameInJson,
    #[error("a board is a list of cells, or of rows of cells")]
    NoBoard,
    #[error("`moves` must be there, and a list of columns, such as [4, 4, 5, 3]")]
    NoMovesInJson,
    #[error("give both `columns` and `rows`, or neither")]
    HalfASize,
    #[error("duplicate field `{0}`")]
    Duplicate(&'static str),
    #[error("`{0}` must be {1}")]
    MustBe(&'static str, &'static str),
    #[error("move {0}: there is no column 0; `moves` counts from 1")]
    ColumnZeroInJson(usize),
    #[error("step {0} has no `action` by the player to move")]
    NoAction(usize),
    #[error("`states` does not match the moves")]
    WrongStates,
    #[error("`result` is {0}, which is none of player1, player2, win, draw, tie and unfinished")]
    UnknownResult(Quoted),
    #[error("`result` does not match the moves, which give \"{0}\"")]
    WrongResult(&'static str),
    #[error("`result` does not match the moves, which give \"{0}\"; it would with --connect {1}")]
    WrongConnect(&'static str, usize),
    #[error("with an `ending`, `result` must be \"player1\" or \"player2\"")]
    NoWinner,
    #[error("there is more after the list of games; give one list at a time")]
    MoreAfterList,

    // The rows below a header.
    #[error(
        "the header names no field with moves; call it `moves`, or `column` if each row is one move"
    )]
    NoFieldOfMoves,
    #[error("this row has {0} fields, where the header has {1}")]
    TooManyFields(usize, usize),
    #[error("this row has no moves; write - for the empty board")]
    NoMovesInRow,
    #[error("expected the move number {0} here")]
    NumberMissing(usize),
    #[error("are 1, 2... moves or move numbers? Call the field with the moves `column`")]
    MayBeNumbersField,
    #[error(
        "is {0} a whole game, one move or a number of moves? \
         Call the field `column` if each row is one move"
    )]
    MayBeCount(Quoted),

    // What `connect4` printed.
    #[error("these are the moves of a second game; give one at a time")]
    SecondGame,
    #[error("this is about a second position; give one at a time")]
    SecondPosition,
    #[error("there is no column 0; use --zero-based if columns count from 0")]
    ColumnZero,
    #[error("this tells only a part of the game; give it from its start, or its `Moves:` line")]
    Partial,
    #[error("the rules of the game resumed here are not told; open it by its name")]
    RulesNotTold,
}

/// The `first` game, if the `second` way to read the text gives the same position. Each comes with
/// the words that say how the text was read.
pub fn agreed(first: (&str, Record), second: (&str, &Record)) -> Result<Record> {
    if first.1.game.board() == second.1.game.board() {
        return Ok(first.1);
    }
    let told = |(how, it): (&str, &Record)| format!("{how} it is {}", move_string(&it.game));
    let both = [(first.0, &first.1), second].map(told);
    Err(Refusal::TwoReadings(Box::new(both)))
}

/// Text that is not JSON, even as people paste it.
#[derive(Debug, thiserror::Error)]
pub enum SyntaxError {
    #[error("expected {0} at {1}")]
    Expected(&'static str, Quoted),
    #[error("it stops before its end")]
    CutShort,
    #[error("it is nested too deeply")]
    TooDeep,
    #[error("a string is not closed")]
    OpenString,
    #[error("{0} has a bad escape")]
    BadEscape(Quoted),
}

//! How a game begins: who is first, and the discs that are dealt or placed before anyone moves.

use connect4::record::{Record, Start};
use connect4::rules::{Game, Player, Rules};

use super::players::{Place, PlayerKind};

/// Under the swap rule, one player places this many discs.
pub const PLACED: usize = 3;

/// What can follow the word `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartChoice {
    Turns,
    Fair,
    Swap,
    By(Place),
    Again,
}

impl StartChoice {
    pub const ALL: [StartChoice; 6] = [
        StartChoice::Turns,
        StartChoice::Fair,
        StartChoice::Swap,
        StartChoice::By(Place::P1),
        StartChoice::By(Place::P2),
        StartChoice::Again,
    ];

    pub fn name(self) -> &'static str {
        match self {
            StartChoice::Turns => "turns",
            StartChoice::Fair => "fair",
            StartChoice::Swap => "swap",
            StartChoice::By(place) => place.word(),
            StartChoice::Again => "again",
        }
    }

    pub fn of(record: &Record) -> StartChoice {
        match start(record) {
            Start::Turns => StartChoice::Turns,
            Start::Fair { .. } => StartChoice::Fair,
            Start::Swap { .. } => StartChoice::Swap,
            Start::By(side) => StartChoice::By(Place::of(side, record)),
            Start::Again => StartChoice::Again,
        }
    }
}

pub fn start(record: &Record) -> Start {
    record.series.map_or(Start::Turns, |series| series.start)
}

/// Whether it has no moves, not even to redo.
pub fn is_blank(game: &Game) -> bool {
    game.moves().is_empty() && game.undone_moves().len() == 0
}

pub fn has_one_starter(record: &Record) -> bool {
    matches!(start(record), Start::By(_))
}

pub fn set_start(record: &mut Record, start: Start) {
    if let Some(series) = &mut record.series {
        series.start = start;
    }
}

/// The game as it was set up, if it was and could be played from there.
pub fn position(record: &Record) -> Option<Game> {
    let moves = record.game.moves().iter().copied().take(record.setup);
    let game = Game::from_moves(record.game.rules(), moves).ok()?;
    (record.setup > 0 && !game.is_over()).then_some(game)
}

pub fn set_up(record: &mut Record, game: Game) {
    record.setup = game.moves().len();
    record.game = game;
}

/// Whether anyone has moved since the position was set up.
pub fn has_played_moves(record: &Record) -> bool {
    record.game.moves().len() > record.setup
}

/// Whether any disc on the board was put there by someone. A deal costs nothing to make again.
pub fn has_begun(record: &Record) -> bool {
    let is_dealt = matches!(start(record), Start::Fair { .. });
    record.game.moves().len() > if is_dealt { record.setup } else { 0 }
}

/// Gives `next`, which has an empty board, the start that follows from `record`. Says whether the
/// two are to change sides.
pub fn carry_over(record: &Record, next: &mut Record) -> bool {
    let is_over = record.is_over();
    let is_repeated = match start(record) {
        Start::Turns => false,
        Start::By(side) => return side == Player::Two,
        Start::Swap { is_swapped } => {
            set_start(next, Start::Swap { is_swapped: false });
            // It is the placing that goes by turns.
            return is_over != is_swapped;
        }
        Start::Again => true,
        Start::Fair { seed, is_return } => {
            let is_return = is_over != is_return;
            let seed = fastrand::Rng::with_seed(seed).u32(..).into();
            set_start(next, Start::Fair { seed, is_return });
            is_return
        }
    };
    if let Some(game) = position(record).filter(|_| is_repeated) {
        set_up(next, game);
    }
    is_over
}

/// What has to happen before the first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Dealing,
    Placing,
    Choosing,
}

/// Even in a game that was resigned there.
pub fn stage(record: &Record) -> Option<Stage> {
    match (start(record), record.game.moves().len()) {
        _ if record.setup > 0 => None,
        (Start::Fair { .. }, 0) => Some(Stage::Dealing),
        (Start::Swap { .. }, ..PLACED) => Some(Stage::Placing),
        (Start::Swap { .. }, PLACED) => Some(Stage::Choosing),
        _ => None,
    }
}

/// Who puts in the disc that comes after `index` others.
pub fn player_of(record: &Record, index: usize) -> Player {
    if is_placed(record, index) {
        Player::One
    } else {
        Player::after(index)
    }
}

/// Whether that disc is one of those that come before the choice of sides.
pub fn is_placed(record: &Record, index: usize) -> bool {
    matches!(start(record), Start::Swap { .. }) && record.setup == 0 && index < PLACED
}

/// Who has to act. Between two machines, the deal is made on the first side's.
pub fn mover(record: &Record) -> Player {
    player_of(record, record.game.moves().len())
}

impl PlayerKind {
    /// That of the [`mover`]; `None` once the game is over.
    pub fn to_move(record: &Record) -> Option<PlayerKind> {
        (!record.is_over()).then(|| PlayerKind::of(record, mover(record)))
    }
}

/// On the standard board, four discs make only 200 draws, and six make 1,943. Elsewhere there is no
/// book, and more discs leave less to prove.
pub fn discs_dealt(rules: Rules) -> usize {
    match rules.cells() {
        ..20 => 2,
        20..30 => 4,
        _ if rules == Rules::STANDARD => 6,
        _ => 8,
    }
}

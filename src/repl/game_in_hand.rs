//! The game being played, and how one game leads to the next.

use connect4::record::{Fault, Record};
use connect4::rules::{Game, MoveError, Player, Status};

use super::command::Typo;
use super::reply::{Refusal, Reply};
use super::seat::Seat;

pub struct GameInHand {
    record: Record,
    /// Wins in the games before this one, by this game's sides.
    earlier_wins: [u32; 2],
    /// Whether this game replays one that has been scored already.
    is_retry: bool,
}

impl GameInHand {
    pub fn new(record: Record) -> GameInHand {
        GameInHand {
            record,
            earlier_wins: [0; 2],
            is_retry: false,
        }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn is_over(&self) -> bool {
        self.record.status() != Status::InProgress
    }

    /// Whose turn it is; `None` once the game is over.
    pub fn mover(&self) -> Option<Seat> {
        (!self.is_over()).then(|| Seat::of(&self.record, self.record.game.turn()))
    }

    /// The running score. It counts this game as it stands, so undo and redo keep it right.
    pub fn wins(&self, player: Player) -> u32 {
        let has_won = self.record.status() == Status::Won(player) && !self.is_retry;
        self.earlier_wins[player.index()] + u32::from(has_won)
    }

    pub fn play(&mut self, column: usize) -> Result<Reply, Refusal> {
        if self.is_over() {
            return Err(Refusal::GameOver);
        }
        match self.record.game.make_move(column) {
            Ok(_) => Ok(Reply::Moved { discs: 1 }),
            Err(MoveError::ColumnFull(_)) => Err(Refusal::ColumnFull(column)),
            Err(_) => Err(Refusal::Mistyped(Typo::NoSuchColumn)),
        }
    }

    /// Goes back to before the last move that a person made.
    pub fn undo(&mut self) -> Result<Reply, Refusal> {
        let moves = self.record.game.moves();
        let is_by_person =
            |&index: &usize| Seat::of(&self.record, Player::after(index)) == Seat::Person;
        let kept = (0..moves.len())
            .rfind(is_by_person)
            .ok_or(Refusal::NothingToUndo)?;
        let column = moves[kept];
        self.go_back_to(kept);
        Ok(Reply::TookBack { column })
    }

    /// Plays a person's move again, and the bot's reply with it.
    pub fn redo(&mut self) -> Result<Reply, Refusal> {
        if self.is_over() || self.record.game.redo().is_none() {
            return Err(Refusal::NothingToRedo);
        }
        let is_bots_turn = matches!(self.mover(), Some(Seat::Bot { .. }));
        let has_reply = is_bots_turn && self.record.game.redo().is_some();
        Ok(Reply::Moved {
            discs: 1 + usize::from(has_reply),
        })
    }

    pub fn forfeit(&mut self, fault: Fault) {
        self.record.forfeit = Some(fault);
    }

    /// After a finished game the other side starts, and takes its score along.
    pub fn next_game(&mut self) -> Reply {
        let is_rematch = self.is_over();
        self.earlier_wins = Player::BOTH.map(|player| self.wins(player));
        self.is_retry = false;
        self.record.game = Game::new(self.record.game.rules());
        self.record.forfeit = None;
        if let Some(bot) = &mut self.record.bot {
            bot.seed = fastrand::Rng::with_seed(bot.seed).u32(..).into();
        }
        if !is_rematch {
            return Reply::NewGame;
        }
        self.record.players.reverse();
        self.earlier_wins.reverse();
        if let Some(bot) = &mut self.record.bot {
            bot.side = bot.side.other();
        }
        Reply::Rematch
    }

    /// Whoever plays on from a replay did not play it, and so starts with no score.
    pub fn branch(&mut self, moves: usize, is_retry: bool) -> Reply {
        self.earlier_wins = Player::BOTH.map(|player| if is_retry { self.wins(player) } else { 0 });
        self.is_retry = is_retry;
        self.go_back_to(moves);
        Reply::Branched
    }

    fn go_back_to(&mut self, moves: usize) {
        while self.record.game.moves().len() > moves {
            self.record.game.undo();
        }
        self.record.forfeit = None;
    }
}

//! The bot's move, from the task to the board.

use std::time::Instant;

use connect4::arena::Forfeit;
use connect4::record::Record;

use super::game_in_hand::GameInHand;
use super::moves;
use super::reply::Reply;
use super::seat::Seat;
use super::task::Task;

type Choice = Result<usize, Box<Forfeit>>;

#[derive(Default)]
pub struct BotTurn {
    /// The answer to this task. It waits here until the disc before it has landed.
    answer: Option<(Task, Choice)>,
    is_guess: bool,
    has_admitted_guessing: bool,
    latest_forfeit: Option<Box<Forfeit>>,
}

impl BotTurn {
    /// `None` if it is not the bot's turn, or it has answered.
    pub fn task(&self, record: &Record) -> Option<Task> {
        if self.has_answered(record) {
            None
        } else {
            task(record)
        }
    }

    /// An answer about some earlier position does not count.
    pub fn has_answered(&self, record: &Record) -> bool {
        self.answer
            .as_ref()
            .is_some_and(|(asked, _)| task(record).as_ref() == Some(asked))
    }

    pub fn receive(&mut self, choice: Choice, record: &Record) {
        self.answer = task(record).map(|task| (task, choice));
        self.is_guess = false;
    }

    pub fn receive_guess(&mut self, column: usize, record: &Record) {
        self.receive(Ok(column), record);
        self.is_guess = true;
    }

    pub fn play_if_ready(&mut self, hand: &mut GameInHand, now: Instant) {
        if now < hand.turn_start() || !self.has_answered(hand.record()) {
            return;
        }
        let played = match self.answer.take() {
            Some((_, Ok(column))) => hand.change(|record| moves::play(record, column), now),
            Some((_, Err(forfeit))) => {
                let forfeit = self.latest_forfeit.insert(forfeit);
                hand.change(|record| Ok(moves::forfeit(record, forfeit)), now)
            }
            None => Ok(()),
        };
        if let Err(refusal) = played {
            hand.reply(Reply::Refused(refusal));
        } else if self.is_guess && !self.has_admitted_guessing {
            self.has_admitted_guessing = true;
            hand.reply(Reply::BotIsUnsure);
        }
    }

    pub fn latest_forfeit(&self) -> Option<&Forfeit> {
        self.latest_forfeit.as_deref()
    }
}

fn task(record: &Record) -> Option<Task> {
    let seed = record.bot.as_ref()?.seed;
    (Seat::to_move(record) == Some(Seat::Bot)).then(|| Task::Move {
        game: record.game.clone(),
        seed,
    })
}

//! The bot and the coach, which answer the REPL's tasks.

use connect4::arena::{ArenaError, Contender, Seat, Settings};
use connect4::coach::Coach;
use connect4::record::Record;
use connect4::solver::{Control, Options};

use crate::repl::{Answer, Opponent, Task, configure};

/// Dropping it stops the opponent, which matters if that is another program.
#[derive(Default)]
pub struct Worker {
    control: Control,
    opponent: Option<Seat>,
    /// Made when first asked, so that a game for two never pays for it.
    coach: Option<Coach>,
}

impl Worker {
    /// Cancelling this ends the task in hand.
    pub fn control(&self) -> Control {
        self.control.clone()
    }

    /// Gets the bot of a game ready. Only `newcomer` can start a program, and one that runs already
    /// goes on. If this fails, nothing has changed.
    pub fn seat(&mut self, record: &Record, newcomer: Option<&Opponent>) -> Result<(), ArenaError> {
        let contender: Contender = match (newcomer, configure::level(record)) {
            (Some(Opponent::Program { contender, .. }), _) => contender.parse()?,
            (_, Some(level)) => level.name().parse()?,
            _ => {
                if record.bot.is_none() {
                    self.opponent = None;
                }
                return Ok(());
            }
        };
        let time = Settings::default().time;
        self.opponent = Some(contender.seat(record.game.rules(), time, options(&self.control))?);
        Ok(())
    }

    /// A review tells `progress` how many moves it has judged.
    pub fn answer(&mut self, task: &Task, progress: impl FnMut(usize)) -> Answer {
        let answer = match task {
            Task::Move { game, seed } => {
                let opponent = self
                    .opponent
                    .as_mut()
                    .expect("a bot is seated before its game");
                // A seed for each move lets a game repeat after an undo or a resume.
                let moves = game.moves().len() as u64;
                opponent.reseed(seed ^ moves.wrapping_mul(0x9E37_79B9_7F4A_7C15));
                Ok(Answer::Move(opponent.choose(game)))
            }
            Task::Analyse(game) => self.coach().analyse(game).map(Answer::Analysis),
            Task::Review(game) => self.coach().review(game, progress).map(Answer::Review),
        };
        answer.unwrap_or_else(Answer::CoachFailed)
    }

    fn coach(&mut self) -> &mut Coach {
        self.coach
            .get_or_insert_with(|| Coach::new(options(&self.control)))
    }
}

fn options(control: &Control) -> Options {
    let mut options = Options::default();
    options.control = control.clone();
    options
}

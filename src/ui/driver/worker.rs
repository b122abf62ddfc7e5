//! The bot and the coach, which answer the REPL's tasks.

use connect4::arena::{ArenaError, Contender, Seat, Settings};
use connect4::coach::{Coach, PuzzleError};
use connect4::record::Record;
use connect4::rules::Game;
use connect4::solver::{Control, Options, SolveError};

use crate::repl::{Advice, Answer, Opponent, Task, Wish, configure};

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
                Ok(match opponent.choose(game) {
                    Ok(column) if opponent.has_guessed() => Answer::Guess(column),
                    choice => Answer::Move(choice),
                })
            }
            Task::Analyse(game) => self.coach().analyse(game).map(Answer::Analysis),
            Task::Advise(game, wish) => self.advise(game, *wish).map(Box::new).map(Answer::Advice),
            Task::Review { game, setup } => self
                .coach()
                .review_after(game, *setup, progress)
                .map(Answer::Review),
            Task::MakePuzzles(recipe) => Ok(recipe
                .follow(self.coach())
                .map_or_else(failed, Answer::Puzzles)),
            Task::Judge(puzzle, column) => Ok(self
                .coach()
                .attempt(puzzle, *column)
                .map_or_else(failed, Answer::Judged)),
        };
        answer.unwrap_or_else(Answer::CoachFailed)
    }

    fn advise(&mut self, game: &Game, wish: Wish) -> Result<Advice, SolveError> {
        let coach = self.coach();
        let analysis = coach.analyse(game)?;
        let line = if wish == Wish::Why {
            coach.best_line(game)?
        } else {
            Vec::new()
        };
        Ok(Advice {
            wish,
            hint: analysis.hint(),
            explanation: coach.explain(&analysis)?,
            line,
        })
    }

    fn coach(&mut self) -> &mut Coach {
        self.coach
            .get_or_insert_with(|| Coach::new(options(&self.control)))
    }
}

fn failed(error: PuzzleError) -> Answer {
    Answer::PuzzleFailed(error.to_string())
}

fn options(control: &Control) -> Options {
    let mut options = Options::default();
    options.control = control.clone();
    options
}

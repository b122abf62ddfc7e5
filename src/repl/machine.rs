//! What each event does.

use std::collections::VecDeque;
use std::time::Instant;

use connect4::arena::Forfeit;
use connect4::record::Record;
use connect4::rules::{Game, Numbering, Player};

use super::coaching::Coaching;
use super::command::{Command, Typo};
use super::event::Event;
use super::game_in_hand::GameInHand;
use super::keywords::Moment;
use super::reply::{Output, Question, Refusal, Reply};
use super::request::{Report, Request};
use super::seat::Seat;
use super::task::{Answer, Task};
use super::type_ahead::TypeAhead;

/// Give it events with [`handle`](Repl::handle), and after each call
/// [`next_output`](Repl::next_output) until there is none. Meanwhile work on its
/// [`task`](Repl::task), and send [`Event::Tick`] at its [`deadline`](Repl::deadline).
pub struct Repl {
    hand: GameInHand,
    numbering: Numbering,
    coaching: Coaching,
    type_ahead: TypeAhead,
    outputs: VecDeque<Output>,
    question: Option<Question>,
    /// When this turn began, or will once the last disc has landed.
    turn_start: Instant,
    /// The bot's answer, if it came before its turn began.
    early_move: Option<Result<usize, Box<Forfeit>>>,
    /// The bot's latest forfeit.
    forfeit: Option<Box<Forfeit>>,
    is_away: bool,
}

impl Repl {
    pub fn new(record: Record, numbering: Numbering, now: Instant) -> Repl {
        Repl {
            hand: GameInHand::new(record),
            numbering,
            coaching: Coaching::default(),
            type_ahead: TypeAhead::default(),
            outputs: VecDeque::new(),
            question: None,
            turn_start: now,
            early_move: None,
            forfeit: None,
            is_away: false,
        }
    }

    pub fn handle(&mut self, event: Event, now: Instant) {
        match event {
            // These come from the view in front, while anything typed at the game waits.
            Event::Command(command) if self.is_away => self.obey(command, now),
            Event::Command(command) => self.type_ahead.push(command),
            Event::Answer(answer) => self.receive(answer, now),
            Event::Report(Report::FileExists(file)) => self.ask(Question::Overwrite(file)),
            Event::Report(report) => self.reply(Reply::Report(report)),
            Event::Tick => self.play_early_move(now),
            Event::Animating(time) => self.turn_start = now + time,
            Event::Away => self.is_away = true,
            Event::Back => {
                self.is_away = false;
                self.coaching.drop_review();
            }
        }
    }

    /// Commands are obeyed one at a time, so the state is always the one that a reply speaks of.
    pub fn next_output(&mut self, now: Instant) -> Option<Output> {
        while self.outputs.is_empty() && !self.is_away {
            let command = self.type_ahead.pop(self.bot_thinking_since(), now)?;
            self.obey(command, now);
        }
        self.outputs.pop_front()
    }

    /// What needs thinking about now. Any other task is no longer wanted.
    pub fn task(&self) -> Option<Task> {
        let game = self.game();
        if let Some(review) = self.coaching.review_task(game) {
            return Some(review);
        }
        if self.is_away || self.early_move.is_some() {
            return None;
        }
        match self.mover()? {
            Seat::Bot { seed } => Some(Task::Move {
                game: game.clone(),
                seed,
            }),
            Seat::Person => self.coaching.analysis_task(game),
        }
    }

    /// When something will happen with no event but the time.
    pub fn deadline(&self) -> Option<Instant> {
        let since = self.bot_thinking_since()?;
        if self.early_move.is_some() {
            Some(self.turn_start)
        } else {
            self.type_ahead.deadline(since)
        }
    }

    pub fn record(&self) -> &Record {
        self.hand.record()
    }

    pub fn game(&self) -> &Game {
        &self.record().game
    }

    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// Whose turn it is; `None` once the game is over.
    pub fn mover(&self) -> Option<Seat> {
        self.hand.mover()
    }

    pub fn is_over(&self) -> bool {
        self.hand.is_over()
    }

    pub fn moment(&self) -> Moment {
        if self.is_over() {
            Moment::Over
        } else {
            Moment::Playing
        }
    }

    pub fn wins(&self, player: Player) -> u32 {
        self.hand.wins(player)
    }

    pub fn coaching(&self) -> &Coaching {
        &self.coaching
    }

    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_deref()
    }

    fn bot_thinking_since(&self) -> Option<Instant> {
        let is_thinking = matches!(self.mover(), Some(Seat::Bot { .. })) && !self.is_away;
        is_thinking.then_some(self.turn_start)
    }

    fn obey(&mut self, command: Command, now: Instant) {
        match (self.question.take(), command) {
            (Some(question), Command::Yes) => self.agree(question),
            (Some(question), Command::No | Command::Mistyped(Typo::Empty | Typo::Unknown)) => {
                self.reply(Reply::Declined(question));
            }
            (_, command) => {
                if let Err(refusal) = self.carry_out(command, now) {
                    self.reply(Reply::Refused(refusal));
                }
            }
        }
    }

    fn carry_out(&mut self, command: Command, now: Instant) -> Result<(), Refusal> {
        match command {
            Command::Play(column) => self.change(|hand| hand.play(column), now)?,
            Command::Undo => self.change(GameInHand::undo, now)?,
            Command::Redo => self.change(GameInHand::redo, now)?,
            Command::New => self.leave_for(GameInHand::next_game, now),
            Command::Yes if self.is_over() => self.leave_for(GameInHand::next_game, now),
            Command::Branch { moves, is_retry } => {
                self.leave_for(|hand| hand.branch(moves, is_retry), now);
            }
            Command::Hint if self.is_over() => return Err(Refusal::GameOver),
            Command::Hint => {
                let hint = self.coaching.hint();
                self.reply(hint);
            }
            Command::Analysis => {
                let replies = self.coaching.switch_analysis();
                self.reply_all(replies);
            }
            Command::Review if self.game().moves().is_empty() && !self.is_away => {
                return Err(Refusal::NothingToReview);
            }
            Command::Review => {
                let started = self.coaching.start_review();
                self.reply(started);
            }
            Command::Save(file) => self.request(Request::WriteCopy {
                file,
                may_overwrite: false,
            }),
            Command::Help => self.reply(Reply::Help),
            Command::Quit => self.reply(Reply::Quit),
            Command::Yes | Command::No => return Err(Refusal::Mistyped(Typo::Unknown)),
            Command::Mistyped(typo) => return Err(Refusal::Mistyped(typo)),
        }
        Ok(())
    }

    fn ask(&mut self, question: Question) {
        self.question = Some(question.clone());
        self.reply(Reply::Asks(question));
    }

    fn agree(&mut self, question: Question) {
        match question {
            Question::Overwrite(file) => self.request(Request::WriteCopy {
                file,
                may_overwrite: true,
            }),
        }
    }

    fn receive(&mut self, answer: Answer, now: Instant) {
        let replies = match answer {
            Answer::Move(choice) => {
                self.early_move = Some(choice);
                return self.play_early_move(now);
            }
            Answer::Analysis(analysis) => self.coaching.analysed(analysis),
            Answer::Progress(moves) => vec![Reply::ReviewProgress(moves)],
            Answer::Review(review) => vec![self.coaching.reviewed(review)],
            Answer::CoachFailed(error) => vec![self.coaching.failed(error)],
        };
        self.reply_all(replies);
    }

    fn play_early_move(&mut self, now: Instant) {
        if now < self.turn_start || self.is_away {
            return;
        }
        let played = match self.early_move.take() {
            None => return,
            Some(Ok(column)) => self.hand.play(column),
            Some(Err(forfeit)) => {
                self.hand.forfeit(forfeit.fault);
                let detail = forfeit.detail.clone();
                self.forfeit = Some(forfeit);
                Ok(Reply::Forfeited { detail })
            }
        };
        if let Err(refusal) = self.change(|_| played, now) {
            self.reply(Reply::Refused(refusal));
        }
    }

    /// Changes the position, and has it saved before anyone is told.
    fn change(
        &mut self,
        change: impl FnOnce(&mut GameInHand) -> Result<Reply, Refusal>,
        now: Instant,
    ) -> Result<(), Refusal> {
        let reply = change(&mut self.hand)?;
        self.begin_turn(now);
        self.request(Request::Save(Box::new(self.record().clone())));
        self.reply(reply);
        Ok(())
    }

    /// Goes on to another game, and leaves this one saved as it is.
    fn leave_for(&mut self, next: impl FnOnce(&mut GameInHand) -> Reply, now: Instant) {
        self.request(Request::Shelve(Box::new(self.record().clone())));
        let reply = next(&mut self.hand);
        self.begin_turn(now);
        self.reply(reply);
    }

    fn begin_turn(&mut self, now: Instant) {
        self.turn_start = now;
        self.early_move = None;
        self.coaching.forget_position();
    }

    fn request(&mut self, request: Request) {
        self.outputs.push_back(Output::Request(request));
    }

    fn reply(&mut self, reply: Reply) {
        self.outputs.push_back(Output::Reply(reply));
    }

    fn reply_all(&mut self, replies: Vec<Reply>) {
        self.outputs.extend(replies.into_iter().map(Output::Reply));
    }
}

//! What each event does.

mod changing_games;
mod commands;
mod state;

use std::time::{Duration, Instant};

use connect4::record::Record;
use connect4::rules::Numbering;

use super::bot_turn::{BotTurn, TypeAhead};
use super::command::Command;
use super::game_in_hand::GameInHand;
use super::moves;
use super::players::PlayerKind;
use super::puzzling::Puzzling;
use super::remote::Peer;
use super::reply::{Output, Question, Reply};
use super::request::{Answer, Report, Request, Task};
use crate::net::{LinkEvent, Message};

#[derive(Debug)]
pub enum Event {
    Command(Command),
    /// From the bot or the coach, about the current task.
    Answer(Answer),
    /// What came of a request.
    Report(Report),
    /// From the other machine.
    Link(LinkEvent),
    /// The disc of the person here hovers over this column, or over none.
    Aim(Option<usize>),
    /// The time that the REPL was waiting for has come.
    Tick,
    /// The last move takes this long to show.
    Animating(Duration),
    /// The game is out of sight, behind another view or a shell.
    Away,
    /// No face is up yet: until `Back`, commands come from the flags.
    Starting,
    Back,
    /// The program is about to end.
    Leaving,
}

/// Give it events with [`handle`](Repl::handle), and after each call
/// [`next_output`](Repl::next_output) until there is none. Meanwhile work on its
/// [`task`](Repl::task), and send [`Event::Tick`] at its [`deadline`](Repl::deadline).
pub struct Repl {
    hand: GameInHand,
    numbering: Numbering,
    type_ahead: TypeAhead,
    question: Option<Question>,
    /// Whether the game has overtaken a question that was not answered.
    has_question_lapsed: bool,
    bot: BotTurn,
    /// The other machine, if there is one.
    peer: Option<Peer>,
    puzzling: Option<Puzzling>,
    is_away: bool,
    is_starting: bool,
    /// Whether commands come from a person, who can be asked, rather than from a script.
    is_typed: bool,
    is_paused: bool,
}

impl Repl {
    /// All that is random here follows from `seed`.
    pub fn new(record: Record, numbering: Numbering, seed: u64, now: Instant) -> Repl {
        Repl {
            hand: GameInHand::new(record, seed, now),
            numbering,
            type_ahead: TypeAhead::default(),
            question: None,
            has_question_lapsed: false,
            bot: BotTurn::default(),
            peer: None,
            puzzling: None,
            is_away: false,
            is_starting: false,
            is_typed: false,
            is_paused: false,
        }
    }

    pub fn typed(self, is_typed: bool) -> Repl {
        Repl { is_typed, ..self }
    }

    pub fn handle(&mut self, event: Event, now: Instant) {
        self.hand.pass_time(now);
        match event {
            // These come from the view in front, while anything typed at the game waits.
            Event::Command(command) if self.is_away => self.obey(command),
            Event::Command(command) => self.type_ahead.push(command),
            Event::Answer(answer) => self.receive(answer),
            Event::Report(report) => self.follow(report),
            Event::Link(event) => {
                if let Some(peer) = &mut self.peer {
                    peer.hear(event, &mut self.hand);
                }
            }
            Event::Aim(column) => self.tell_peer(Message::Aim(column)),
            Event::Tick => {}
            Event::Animating(time) => self.hand.begin_turn(now + time),
            Event::Away => self.is_away = true,
            Event::Starting => (self.is_starting, self.is_away) = (true, true),
            Event::Back => {
                (self.is_starting, self.is_away) = (false, false);
                self.hand.coaching.drop_viewers_tasks();
            }
            Event::Leaving => {
                self.is_away = true;
                self.hand.save_running_clock();
                self.tell_peer(Message::Goodbye);
                if self.puzzling.is_some() {
                    self.leave_puzzles();
                }
            }
        }
        self.hand.stop_clocks(self.must_clocks_stop());
        // What has happened is told first. The deadline then brings the bot's move.
        if self.bot_thinking_since().is_some() && !self.hand.has_output() {
            self.bot.play_if_ready(&mut self.hand);
        }
    }

    /// Things happen one at a time, so the state is always the one that a reply speaks of.
    pub fn next_output(&mut self, now: Instant) -> Option<Output> {
        self.hand.now = now;
        loop {
            self.hand.stop_clocks(self.must_clocks_stop());
            if let Some(peer) = self.peer.take_if(|peer| peer.is_done(self.hand.record())) {
                peer.send_to_all(Message::Goodbye, &mut self.hand);
                self.hand.request(Request::CloseLink);
            }
            if self.puzzling.as_ref().is_some_and(Puzzling::is_empty) {
                self.leave_puzzles();
            }
            if let Some(peer) = &mut self.peer {
                peer.tell(&mut self.hand);
            }
            if let Some(output) = self.hand.next_output() {
                if let Output::Reply(reply) = &output
                    && (reply.changes_the_board()
                        || matches!(reply, Reply::TheyPropose(_) | Reply::Knocked))
                {
                    self.has_question_lapsed |= self.question.take().is_some();
                }
                return Some(output);
            }
            if let Some(peer) = &mut self.peer
                && peer.catch_up(&mut self.hand)
            {
                continue;
            }
            if self.is_away {
                return None;
            }
            let command = self.type_ahead.pop(self.busy_since(), now)?;
            self.obey(command);
        }
    }

    /// What needs thinking about now. Any other task is no longer wanted.
    pub fn task(&self) -> Option<Task> {
        let puzzles = self.puzzling().and_then(Puzzling::task);
        if let Some(task) = puzzles.or_else(|| self.coaching().viewers_task(self.record())) {
            return Some(task);
        }
        match self.mover()? {
            _ if self.is_away || self.is_paused => None,
            PlayerKind::Bot => self.preparation().or_else(|| self.bot.task(self.record())),
            PlayerKind::Remote => None,
            PlayerKind::Person => self
                .preparation()
                .or_else(|| self.coaching().movers_task(self.game())),
        }
    }

    /// What has to be worked out before a move can be made. Nobody's clock runs meanwhile.
    fn preparation(&self) -> Option<Task> {
        Task::of_opening(self.record()).or_else(|| self.coaching().lookout.task(self.record()))
    }

    /// When something will happen with no event but the time.
    pub fn deadline(&self) -> Option<Instant> {
        let bots = match self.busy_since() {
            Some(since)
                if self.bot_thinking_since().is_some() && self.bot.has_answered(self.record()) =>
            {
                Some(since)
            }
            Some(since) => self.type_ahead.deadline(since),
            None => None,
        };
        let clocks = self.hand.timekeeper().deadline(self.record());
        let link = self.peer().and_then(|peer| peer.deadline(self.record()));
        bots.into_iter().chain(clocks).chain(link).min()
    }

    fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.hand.stop_clocks(self.must_clocks_stop());
        self.hand.reply(if is_paused {
            Reply::Paused
        } else {
            Reply::Unpaused
        });
    }

    /// Against another machine, looking away stops nothing: the other player could not tell.
    fn must_clocks_stop(&self) -> bool {
        let is_preparing = self.preparation().is_some() && !self.is_away;
        is_preparing
            || self.coaching().lookout.is_holding()
            || match &self.peer {
                Some(peer) => !peer.lets_clocks_run(self.record()),
                None => self.is_away || self.is_paused,
            }
    }

    fn tell_peer(&mut self, message: Message) {
        if let Some(peer) = &self.peer {
            peer.send_to_all(message, &mut self.hand);
        }
    }

    fn follow(&mut self, report: Report) {
        let hand = &mut self.hand;
        match report {
            Report::FileExists(file) => self.ask(Question::Overwrite(file)),
            Report::Listening(at, invitations) => {
                self.peer = Some(Peer::host(at, invitations, hand))
            }
            Report::Calling { name, evenings } => {
                self.peer = Some(Peer::call(name, evenings, hand))
            }
            Report::OwnCopies { hosts, saves } => match &mut self.peer {
                Some(peer) => peer.take_seat(&hosts, saves, hand),
                None => hand.reply(Reply::Report(Report::OwnCopies { hosts, saves })),
            },
            Report::Puzzles(supply) => self.puzzling = Some(Puzzling::new(*supply, hand)),
            Report::Reseated(reseated) => hand.annotate(|record| *record = *reseated),
            Report::Stamped(stamped) => hand.annotate(|record| {
                if record.id() == Some(stamped.id) {
                    record.identity = Some(stamped);
                }
            }),
            Report::Background(background) => {
                hand.annotate(|record| record.background = Some(background))
            }
            Report::BotReady(change) => changing_games::make(hand, *change),
            Report::Opened {
                game,
                is_between_games,
            } => changing_games::resume(hand, *game, is_between_games),
            report => hand.reply(Reply::Report(report)),
        }
    }

    fn receive(&mut self, answer: Answer) {
        let hand = &mut self.hand;
        let is_help = matches!(
            answer,
            Answer::Analysis(_) | Answer::Advice(_) | Answer::Review(_)
        );
        // A game that is over, or that was opened only to be looked at, is noted with its next move.
        if is_help && hand.note_help() && !self.is_starting && !hand.record().is_over() {
            hand.save();
        }
        match (answer, &mut self.puzzling) {
            (Answer::Move(choice), _) => self.bot.receive(choice, hand.record()),
            (Answer::Guess(column), _) => self.bot.receive_guess(column, hand.record()),
            (Answer::Deal(deal), _) => {
                hand.advance(|record| moves::deal(record, deal.map(|game| *game)))
            }
            (Answer::Placed(game), _) => hand.advance(|record| moves::place(record, *game)),
            (Answer::Side { is_swapped }, _) => {
                hand.advance(|record| moves::choose_side(record, is_swapped))
            }
            (Answer::Oversights(found), _) => {
                hand.look_out(|lookout, record| lookout.receive(found, record))
            }
            (Answer::Analysis(analysis), _) => hand.coach(|coaching| coaching.analysed(analysis)),
            (Answer::Advice(advice), _) => hand.coach(|coaching| coaching.advised(advice)),
            (Answer::Progress(moves), _) => hand.reply(Reply::ReviewProgress(moves)),
            (Answer::Review(review), _) => hand.coach(|coaching| coaching.reviewed(review)),
            (Answer::CoachFailed(error), _) => {
                hand.coach(|coaching| coaching.failed(error));
                // The game has to go on without what it was waiting for.
                if let Some(task) = self.preparation() {
                    self.receive(task.without_the_coach());
                }
            }
            (Answer::Puzzles(batch), Some(puzzling)) => puzzling.made(batch, hand),
            (Answer::Judged(attempt), Some(puzzling)) => {
                if let Err(refusal) = puzzling.judged(attempt, hand, &mut self.bot) {
                    hand.reply(Reply::Refused(refusal));
                }
            }
            (Answer::PuzzleFailed(error), _) => {
                self.leave_puzzles();
                self.hand.reply(Reply::Report(Report::Failed(error.into())));
            }
            (Answer::Puzzles(_) | Answer::Judged(_), None) => {}
        }
    }

    fn leave_puzzles(&mut self) {
        self.puzzling = None;
        if self.hand.take_own_game_back() {
            self.hand.reply(Reply::PuzzlesLeft);
        }
    }

    /// Since when moves that are typed have had to wait.
    fn busy_since(&self) -> Option<Instant> {
        let is_preparing = self.preparation().is_some() && !self.is_paused;
        let is_waiting =
            (is_preparing || self.puzzling().is_some_and(Puzzling::is_waiting)) && !self.is_away;
        is_waiting
            .then_some(self.hand.turn_start())
            .or(self.bot_thinking_since())
    }

    fn bot_thinking_since(&self) -> Option<Instant> {
        let is_thinking = self.mover() == Some(PlayerKind::Bot) && !self.is_away && !self.is_paused;
        is_thinking.then_some(self.hand.turn_start())
    }
}

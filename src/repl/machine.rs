//! What each event does.

use std::time::{Duration, Instant};

use connect4::arena::Forfeit;
use connect4::record::Record;
use connect4::rules::{Game, Numbering, Player};

use super::bot_turn::BotTurn;
use super::coaching::Coaching;
use super::command::{Command, Typo};
use super::event::Event;
use super::game_in_hand::GameInHand;
use super::keywords::{self, Moment};
use super::puzzling::Puzzling;
use super::remote::{self, Peer, Presence};
use super::reply::{Output, Question, Refusal, Reply};
use super::request::{Report, Request};
use super::seat::Seat;
use super::task::{Answer, Task};
use super::type_ahead::TypeAhead;
use super::{changing_games, configure, moves};
use crate::net::Message;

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
            is_paused: false,
        }
    }

    pub fn handle(&mut self, event: Event, now: Instant) {
        self.hand.pass_time(now);
        match event {
            // These come from the view in front, while anything typed at the game waits.
            Event::Command(command) if self.is_away => self.obey(command, now),
            Event::Command(command) => self.type_ahead.push(command),
            Event::Answer(answer) => self.receive(answer, now),
            Event::Report(report) => self.follow(report, now),
            Event::Link(event) => {
                if let Some(peer) = &mut self.peer {
                    peer.hear(event, &mut self.hand);
                }
            }
            Event::Aim(column) => self.tell_peer(Message::Aim(column)),
            Event::Tick => {}
            Event::Animating(time) => self.hand.begin_turn(now + time),
            Event::Away => self.is_away = true,
            Event::Back => {
                self.is_away = false;
                self.hand.coaching.drop_viewers_tasks();
            }
            Event::Leaving => {
                self.is_away = true;
                self.hand.save_running_clock();
                self.leave_puzzles(now);
                self.tell_peer(Message::Goodbye);
            }
        }
        self.hand.stop_clocks(self.must_clocks_stop());
        if self.bot_thinking_since().is_some() {
            self.bot.play_if_ready(&mut self.hand, now);
        }
    }

    /// Things happen one at a time, so the state is always the one that a reply speaks of.
    pub fn next_output(&mut self, now: Instant) -> Option<Output> {
        loop {
            self.hand.stop_clocks(self.must_clocks_stop());
            if self
                .peer
                .take_if(|peer| peer.is_done(self.hand.record()))
                .is_some()
            {
                self.hand.request(Request::CloseLink);
            }
            if self.puzzling.as_ref().is_some_and(Puzzling::is_empty) {
                self.leave_puzzles(now);
            }
            if let Some(peer) = &mut self.peer {
                peer.tell(&mut self.hand);
            }
            if let Some(output) = self.hand.next_output() {
                if let Output::Reply(reply) = &output
                    && (reply.changes_the_board() || matches!(reply, Reply::TheyPropose(_)))
                {
                    self.has_question_lapsed |= self.question.take().is_some();
                }
                return Some(output);
            }
            if self
                .peer
                .as_mut()
                .is_some_and(|peer| peer.catch_up(&mut self.hand, now))
            {
                continue;
            }
            if self.is_away {
                return None;
            }
            let command = self.type_ahead.pop(self.busy_since(), now)?;
            self.obey(command, now);
        }
    }

    /// What needs thinking about now. Any other task is no longer wanted.
    pub fn task(&self) -> Option<Task> {
        let puzzles = self.puzzling().and_then(Puzzling::task);
        if let Some(task) = puzzles.or_else(|| {
            self.coaching()
                .viewers_task(self.game(), self.record().setup)
        }) {
            return Some(task);
        }
        match self.mover()? {
            _ if self.is_away || self.is_paused => None,
            Seat::Bot => self.bot.task(self.record()),
            Seat::Remote => None,
            Seat::Person => self.coaching().movers_task(self.game()),
        }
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
        bots.into_iter().chain(clocks).min()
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
        Seat::to_move(self.record())
    }

    pub fn is_over(&self) -> bool {
        self.mover().is_none()
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
            || self
                .peer()
                .is_some_and(|peer| peer.proposal(self.record()).is_some())
    }

    /// Whether the person here is expected to type a column.
    pub fn wants_a_move(&self) -> bool {
        let has_proposed = self
            .record()
            .remote
            .is_some_and(|remote| remote.proposal.is_some());
        self.mover() == Some(Seat::Person) && !self.is_paused && !self.is_asking() && !has_proposed
    }

    pub fn is_joining(&self) -> bool {
        self.peer()
            .is_some_and(|peer| !peer.is_host() && peer.presence() == Presence::Awaited)
    }

    /// Whether another machine has just made it this one's turn to move or to answer.
    pub fn calls_for_attention(&self, reply: &Reply) -> bool {
        let is_turn = (reply.changes_the_board() || matches!(reply, Reply::Rejected { .. }))
            && self.wants_a_move();
        self.peer()
            .is_some_and(|peer| peer.presence() == Presence::Here)
            && (is_turn || matches!(reply, Reply::TheyPropose(_)))
    }

    pub fn puzzling(&self) -> Option<&Puzzling> {
        self.puzzling.as_ref()
    }

    pub fn peer(&self) -> Option<&Peer> {
        self.peer.as_ref()
    }

    /// `None` if the game has no clocks.
    pub fn time_left(&self, player: Player, now: Instant) -> Option<Duration> {
        self.hand.timekeeper().time_left(self.record(), player, now)
    }

    pub fn running_clock(&self) -> Option<Player> {
        self.hand.timekeeper().running(self.record())
    }

    pub fn coaching(&self) -> &Coaching {
        &self.hand.coaching
    }

    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.bot.latest_forfeit()
    }

    /// The words that fit the moment.
    pub fn offers(&self) -> Vec<&'static str> {
        let only = |moment| keywords::offered(&[moment]);
        if self.is_asking() {
            return only(Moment::Asking);
        } else if self.puzzling.is_some() {
            return only(if self.is_over() {
                Moment::Solved
            } else {
                Moment::Puzzle
            });
        } else if self.is_paused {
            return only(Moment::Paused);
        } else if self.is_over() {
            return only(Moment::Over);
        } else if self.peer.is_some() && !self.game().moves().is_empty() {
            return only(Moment::Linked);
        }
        let is_empty = self.game().moves().is_empty();
        let mut moments = vec![if is_empty {
            Moment::Starting
        } else {
            Moment::Playing
        }];
        if self.running_clock().is_some() {
            moments.push(Moment::Timed);
        }
        if self.game().undone_moves().len() > 0 && self.peer.is_none() {
            moments.push(Moment::TakenBack);
        }
        keywords::offered(&moments)
    }

    fn obey(&mut self, command: Command, now: Instant) {
        let is_too_late = std::mem::take(&mut self.has_question_lapsed);
        let obeyed = match (self.question.take(), command) {
            (None, Command::Yes | Command::No) if is_too_late => Err(Refusal::QuestionLapsed),
            (Some(question), Command::Yes) => self.agree(question, now),
            (Some(question), Command::No | Command::Mistyped(Typo::Empty | Typo::Unknown)) => {
                self.hand.reply(Reply::Declined(question));
                Ok(())
            }
            (_, Command::Pause | Command::Resume(None) | Command::Mistyped(Typo::Empty))
                if self.is_paused =>
            {
                self.set_paused(false);
                Ok(())
            }
            (_, command) => self.carry_out(command, now),
        };
        if let Err(refusal) = obeyed {
            self.hand.reply(Reply::Refused(refusal));
        }
    }

    fn carry_out(&mut self, command: Command, now: Instant) -> Result<(), Refusal> {
        let was_puzzling = self.puzzling.is_some();
        if command.ends_the_puzzles() {
            self.leave_puzzles(now);
        }
        let command = match (&self.peer, &mut self.puzzling) {
            (Some(peer), _) => remote::intercept(peer, &mut self.hand, command, now)?,
            (_, Some(puzzling)) => puzzling.intercept(command, &mut self.hand, now)?,
            _ => Some(command),
        };
        let Some(command) = command else {
            return Ok(());
        };
        if self.is_paused && command.ends_a_pause() {
            self.set_paused(false);
        }
        let is_over = self.is_over();
        let resigner = self
            .record()
            .remote
            .map_or(self.game().turn(), |remote| remote.side.other());
        let hand = &mut self.hand;
        match command {
            Command::Advise(_) | Command::Resign | Command::Pause if is_over => {
                return Err(Refusal::GameOver);
            }
            Command::Play(column) => hand.change(|record| moves::play(record, column), now)?,
            Command::Undo => hand.change(moves::undo, now)?,
            Command::Redo => hand.change(moves::redo, now)?,
            Command::Resign => self.ask(Question::Resign(resigner)),
            Command::Pause => self.set_paused(true),
            Command::New => changing_games::next_game(hand, now),
            Command::Yes if is_over => changing_games::next_game(hand, now),
            Command::Branch(branch) => changing_games::branch(hand, branch, now),
            Command::Set(setting) => changing_games::set(hand, setting, now)?,
            Command::Resume(name) => changing_games::resume(hand, name),
            Command::Host(at) => hand.request(Request::Host(at)),
            Command::Join { invitation, name } => {
                let name = name.or_else(|| configure::given_name(hand.record()));
                hand.request(Request::Join { invitation, name });
            }
            Command::Games => hand.request(Request::ListGames),
            Command::Save(file) => hand.request(Request::WriteCopy {
                file,
                may_overwrite: false,
            }),
            Command::Advise(wish) => hand.coach(|coaching| [coaching.ask(wish)]),
            Command::Threats => hand.coach(|coaching| [coaching.switch_threats()]),
            Command::Explore(side_line) => hand.coaching.explore(side_line.map(|game| *game)),
            Command::Puzzle(order) => hand.request(Request::Puzzles(order)),
            Command::Back if was_puzzling => {}
            Command::Analysis => hand.coach(Coaching::switch_analysis),
            Command::Review
                if hand.record().game.moves().len() == hand.record().setup && !self.is_away =>
            {
                return Err(Refusal::NothingToReview);
            }
            Command::Review => hand.coach(|coaching| [coaching.start_review()]),
            Command::Describe(part) if part.is_on(hand.record().game.rules()) => {
                hand.reply(Reply::Describe(part))
            }
            Command::Describe(_) => return Err(Refusal::OffTheBoard),
            Command::Setup => hand.reply(Reply::Setup),
            Command::Menu => hand.reply(Reply::Menu),
            Command::Help => hand.reply(Reply::Help),
            Command::Quit => hand.reply(Reply::Quit),
            Command::Yes | Command::No | Command::NextPuzzle | Command::Back => {
                return Err(Refusal::Mistyped(Typo::Unknown));
            }
            Command::Mistyped(typo) => return Err(Refusal::Mistyped(typo)),
        }
        Ok(())
    }

    fn ask(&mut self, question: Question) {
        self.question = Some(question.clone());
        self.hand.reply(Reply::Asks(question));
    }

    fn agree(&mut self, question: Question, now: Instant) -> Result<(), Refusal> {
        match question {
            Question::Overwrite(file) => self.hand.request(Request::WriteCopy {
                file,
                may_overwrite: true,
            }),
            Question::Resign(player) => self
                .hand
                .change(|record| moves::resign(record, player), now)?,
        }
        Ok(())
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
        match &self.peer {
            Some(peer) => !peer.lets_clocks_run(self.record()),
            None => self.is_away || self.is_paused,
        }
    }

    fn tell_peer(&mut self, message: Message) {
        if self
            .peer()
            .is_some_and(|peer| peer.presence() == Presence::Here)
        {
            self.hand.request(Request::Send(message));
        }
    }

    fn follow(&mut self, report: Report, now: Instant) {
        match (report, &mut self.peer) {
            (Report::FileExists(file), _) => self.ask(Question::Overwrite(file)),
            (Report::Listening(at, invitations), peer) => {
                *peer = Some(Peer::host(at, invitations, &mut self.hand, now))
            }
            (Report::Calling(name), peer) => *peer = Some(Peer::call(name, &mut self.hand)),
            (Report::OwnCopies { hosts, saves }, Some(peer)) => {
                peer.take_seat(&hosts, saves, &mut self.hand, now)
            }
            (Report::Puzzles(supply), _) => {
                self.puzzling = Some(Puzzling::new(*supply, &mut self.hand, now))
            }
            (report, _) => changing_games::follow(&mut self.hand, report, now),
        }
    }

    fn receive(&mut self, answer: Answer, now: Instant) {
        let hand = &mut self.hand;
        match (answer, &mut self.puzzling) {
            (Answer::Move(choice), _) => self.bot.receive(choice, hand.record()),
            (Answer::Analysis(analysis), _) => hand.coach(|coaching| [coaching.analysed(analysis)]),
            (Answer::Advice(advice), _) => hand.coach(|coaching| [coaching.advised(advice)]),
            (Answer::Progress(moves), _) => hand.reply(Reply::ReviewProgress(moves)),
            (Answer::Review(review), _) => hand.coach(|coaching| [coaching.reviewed(review)]),
            (Answer::CoachFailed(error), _) => hand.coach(|coaching| [coaching.failed(error)]),
            (Answer::Puzzles(batch), Some(puzzling)) => puzzling.made(batch, hand, now),
            (Answer::Judged(attempt), Some(puzzling)) => {
                if let Err(refusal) = puzzling.judged(attempt, hand, &mut self.bot, now) {
                    hand.reply(Reply::Refused(refusal));
                }
            }
            (Answer::PuzzleFailed(error), _) => {
                self.leave_puzzles(now);
                self.hand.reply(Reply::Report(Report::Failed(error)));
            }
            (Answer::Puzzles(_) | Answer::Judged(_), None) => {}
        }
    }

    fn leave_puzzles(&mut self, now: Instant) {
        self.puzzling = None;
        if self.hand.take_own_game_back(now) {
            self.hand.reply(Reply::PuzzlesLeft);
        }
    }

    /// Since when moves that are typed have had to wait.
    fn busy_since(&self) -> Option<Instant> {
        let is_waiting = self.puzzling().is_some_and(Puzzling::is_waiting) && !self.is_away;
        is_waiting
            .then_some(self.hand.turn_start())
            .or(self.bot_thinking_since())
    }

    fn bot_thinking_since(&self) -> Option<Instant> {
        let is_thinking = self.mover() == Some(Seat::Bot) && !self.is_away && !self.is_paused;
        is_thinking.then_some(self.hand.turn_start())
    }
}

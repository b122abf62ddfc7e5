//! What each command does.

use connect4::record::Record;

use super::{Repl, changing_games};
use crate::repl::coaching::Coaching;
use crate::repl::command::{Command, Nature, Typo, WhichGame};
use crate::repl::party::{self, PartyError};
use crate::repl::reply::{Question, Refusal, Reply};
use crate::repl::request::Request;
use crate::repl::setting::SettingError;
use crate::repl::{moves, opening, players, remote, series};

impl Repl {
    pub(super) fn obey(&mut self, command: Command) {
        let is_too_late = std::mem::take(&mut self.has_question_lapsed);
        let obeyed = match (self.question.take(), command) {
            (None, Command::Yes | Command::No) if is_too_late => Err(Refusal::QuestionLapsed),
            (Some(question), Command::Yes) => self.agree(question),
            (Some(question), Command::No | Command::Mistyped(Typo::Empty | Typo::Unknown)) => {
                self.hand.reply(Reply::Declined(question));
                Ok(())
            }
            (
                _,
                Command::Pause
                | Command::Resume(WhichGame::Unfinished)
                | Command::Mistyped(Typo::Empty),
            ) if self.is_paused => {
                self.set_paused(false);
                Ok(())
            }
            (_, command) => self.carry_out(command),
        };
        if let Err(refusal) = obeyed {
            self.hand.reply(Reply::Refused(refusal));
        }
    }

    fn carry_out(&mut self, command: Command) -> Result<(), Refusal> {
        let was_puzzling = self.puzzling.is_some();
        if was_puzzling && command.has(Nature::EndsPuzzles) {
            self.leave_puzzles();
        }
        // A watcher whose host has gone can go elsewhere.
        if self.is_watching()
            && matches!(command, Command::Join(_) | Command::Resume(_))
            && self.allows(command.when_linked())
        {
            self.peer = None;
            self.hand.request(Request::CloseLink);
            self.leave_puzzles();
        }
        let command = match (&mut self.peer, &mut self.puzzling) {
            (Some(peer), _) => remote::intercept(peer, &mut self.hand, command)?,
            (_, Some(puzzling)) => puzzling.intercept(command, &mut self.hand)?,
            _ => Some(command),
        };
        let Some(command) = command else {
            return Ok(());
        };
        if self.is_paused && !command.has(Nature::KeepsPause) {
            self.set_paused(false);
        }
        let is_over = self.is_over();
        let resigner = self
            .record()
            .remote
            .map_or(opening::mover(self.record()), |remote| remote.side.other());
        let hand = &mut self.hand;
        match command {
            Command::Advise(_) | Command::Resign | Command::Pause if is_over => {
                return Err(Refusal::GameOver);
            }
            Command::Play(column) => self.play(column)?,
            Command::ChooseSide { is_swapped } => self.choose_side(is_swapped)?,
            Command::Undo => hand.change(moves::undo)?,
            Command::Redo => hand.change(moves::redo)?,
            Command::Resign => self.ask(Question::Resign(resigner)),
            Command::Pause => self.set_paused(true),
            Command::New if self.is_typed && is_at_stake(hand.record()) => {
                self.ask(Question::Abandon)
            }
            Command::New => changing_games::next_game(hand),
            Command::Yes if is_over => changing_games::next_game(hand),
            Command::Branch(branch) => changing_games::branch(hand, branch),
            Command::Set(setting) => changing_games::set(hand, setting, self.is_starting)?,
            Command::Resume(which) => {
                hand.save_running_clock();
                hand.request(Request::Open(which));
            }
            Command::Host(_) if party::is_on(hand.record()) => {
                return Err(SettingError::from(PartyError::Seats).into());
            }
            Command::Host(at) => hand.request(Request::Host(at)),
            Command::Join(mut call) => {
                call.name = call.name.or_else(|| players::given_name(hand.record()));
                hand.request(Request::Join(call));
            }
            Command::Say(_) | Command::Mute | Command::Cancel | Command::Claim => {
                return Err(Refusal::OnlyBetweenMachines);
            }
            Command::Games => hand.request(Request::ListGames),
            Command::Save(file) => hand.request(Request::WriteCopy {
                file,
                may_overwrite: false,
            }),
            Command::Advise(wish) => hand.coach(|coaching| coaching.ask(wish)),
            Command::More => hand.coach(Coaching::show_more),
            Command::Lessons => hand.request(Request::ListLessons),
            Command::Threats => hand.coach(Coaching::switch_threats),
            Command::Explore(side_line) => hand.coaching.explore(side_line.map(|game| *game)),
            Command::Puzzle(order) => hand.request(Request::Puzzles(order)),
            Command::Back if was_puzzling => {}
            Command::Analysis => {
                hand.coach(Coaching::switch_analysis);
                if hand.coaching.labels().is_some() {
                    hand.reply(Reply::Analysed);
                }
            }
            Command::Review if !opening::has_played_moves(hand.record()) && !self.is_away => {
                return Err(Refusal::NothingToReview);
            }
            Command::Review => hand.coach(Coaching::start_review),
            Command::Describe(part) if part.is_on(hand.record().game.rules()) => {
                hand.reply(Reply::Describe(part))
            }
            Command::Describe(_) => return Err(Refusal::OffTheBoard),
            Command::Setup => hand.reply(Reply::Setup),
            Command::Menu => hand.reply(Reply::Menu),
            Command::Graphics(graphics) => hand.reply(Reply::Graphics(graphics)),
            Command::Stats => hand.reply(Reply::Stats),
            Command::Help => hand.reply(Reply::Help),
            Command::Quit => hand.reply(Reply::Quit),
            Command::Yes | Command::No | Command::NextPuzzle | Command::Again | Command::Back => {
                return Err(Refusal::Mistyped(Typo::Unknown));
            }
            Command::Mistyped(typo) => return Err(Refusal::Mistyped(typo)),
        }
        Ok(())
    }

    fn play(&mut self, column: usize) -> Result<(), Refusal> {
        // Whoever moves has kept their side.
        if self.is_choosing() && self.game().valid_moves().any(|open| open == column) {
            self.type_ahead.put_back(Command::Play(column));
            return self.choose_side(false);
        } else if self.preparation().is_some() {
            self.type_ahead.put_back(Command::Play(column));
            return Ok(());
        }
        let hand = &mut self.hand;
        match hand.look_out(|lookout, record| lookout.hold_back(column, record)) {
            Some(oversight) => hand.reply(Reply::HeldBack(oversight)),
            None => hand.change(|record| moves::play(record, column))?,
        }
        Ok(())
    }

    fn choose_side(&mut self, is_swapped: bool) -> Result<(), Refusal> {
        if !self.is_choosing() {
            return Err(Refusal::NoSideToChoose);
        }
        self.hand
            .change(|record| Ok(moves::choose_side(record, is_swapped)))
    }

    pub(super) fn ask(&mut self, question: Question) {
        self.question = Some(question.clone());
        self.hand.reply(Reply::Asks(question));
    }

    fn agree(&mut self, question: Question) -> Result<(), Refusal> {
        match question {
            Question::Overwrite(file) => self.hand.request(Request::WriteCopy {
                file,
                may_overwrite: true,
            }),
            Question::Abandon => changing_games::next_game(&mut self.hand),
            Question::Resign(player) => {
                remote::withdraw(&mut self.hand);
                self.hand.change(|record| moves::resign(record, player))?;
            }
        }
        Ok(())
    }
}

/// Whether leaving this game would let someone out of a result in a series or at a party.
fn is_at_stake(record: &Record) -> bool {
    !record.is_over()
        && opening::has_played_moves(record)
        && !series::is_retry(record)
        && (series::is_undecided(record) || party::is_on(record))
}

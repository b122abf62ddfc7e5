//! What the session does for each of the REPL's requests.

use std::num::NonZeroU64;
use std::time::SystemTime;

use connect4::record::{Name, Record, Slot};
use connect4::rules::Player;

use super::index::Care;
use super::results::Results;
use super::saving::Copier;
use super::{Session, Stage, recall};
use crate::net::Link;
use crate::repl::{
    Change, Event, Failure, Opponent, Place, PlayerKind, Report, Request, Setting, WhichGame,
    assist, auto, opening, party, players, sequel, series,
};

impl Session {
    pub(super) fn perform(&mut self, request: Request) {
        if let Err(failure) = self.fulfil(request) {
            self.report(Report::Failed(failure));
        }
    }

    pub(super) fn report(&mut self, report: impl Into<Option<Report>>) {
        if let Some(report) = report.into() {
            self.send(Event::Report(report));
        }
    }

    fn fulfil(&mut self, request: Request) -> Result<(), Failure> {
        match request {
            Request::Save {
                record,
                is_result_new,
            } => self.save(*record, is_result_new)?,
            Request::Background => self.background()?,
            Request::Shelve(record) => {
                let shelved = self.shelve(record);
                self.report(shelved);
            }
            Request::WriteCopy {
                file,
                may_overwrite,
            } => {
                let written = self.copier.write(self.repl.record(), &file, may_overwrite);
                self.report(written);
            }
            Request::ListGames => {
                let mut damaged = 0;
                let games = self.games.list(|_| damaged += 1)?;
                let games = games
                    .filter(|game| !series::is_retry(&game.record))
                    .collect();
                self.report(Report::Games { games, damaged });
            }
            Request::Open(which) => self.open(&which)?,
            Request::Seat(change) => self.seat_for(change)?,
            Request::Reseat => self.reseat(),
            Request::Puzzles(order) => {
                let name = players::persons_name(self.repl.record());
                let supply = self.progress.supply(order, name)?;
                self.report(Report::Puzzles(Box::new(supply)));
            }
            Request::RememberPuzzle(name, note) => self.progress.remember_puzzle(&name, &note),
            Request::RememberLesson(name, lesson) => self.progress.remember_lesson(&name, lesson),
            Request::ListLessons => {
                let name = players::persons_name(self.repl.own_game());
                let done = self.progress.lessons(name);
                self.report(Report::Lessons(done));
            }
            Request::Host(at) => {
                let waker = self.waker.clone();
                // If this fails, an earlier link stays.
                let (link, invitations) = Link::host(at.bind, at.port, move || waker.wake())?;
                self.link = Some(link);
                self.report(Report::Listening(at, invitations));
            }
            Request::Join(call) => {
                let (name, waker) = (call.name, self.waker.clone());
                let wake = move || waker.wake();
                self.link = Some(Link::join(call.invitation, call.only_to_watch, wake)?);
                let evenings = self.options.is_saved.then(|| self.games.latest_links());
                self.report(Report::Calling { name, evenings });
            }
            Request::FindOwnCopy(hosts) => {
                let saves = self.games.shared_with(&hosts);
                self.report(Report::OwnCopies { hosts, saves });
            }
            Request::GoOnSaving { name, in_hand } => {
                let (_, slot) = self.games.open(&name)?;
                let shelved = self.switch_to(Some(slot), in_hand);
                self.report(shelved);
            }
            Request::Send(message) => self.on_link(|link| link.send(message.encode())),
            Request::SendToWatcher(id, message) => {
                self.on_link(|link| link.send_to_watcher(id, message.encode()))
            }
            Request::DropWatcher(id) => self.on_link(|link| link.drop_watcher(id)),
            Request::KeepGuest => self.on_link(Link::keep_guest),
            Request::Disconnect => self.on_link(Link::disconnect),
            Request::CloseLink => self.link = None,
        }
        Ok(())
    }

    /// With no link, there is nothing to do.
    fn on_link(&self, act: impl FnOnce(&Link)) {
        if let Some(link) = &self.link {
            act(link);
        }
    }

    /// A game that is shared with another machine has begun, with or without a face.
    fn save(&mut self, mut record: Record, is_result_new: bool) -> Result<(), Failure> {
        if let (Stage::Preparing { is_changed, .. }, None) = (&mut self.stage, record.remote) {
            *is_changed = true;
            return Ok(());
        }
        if !self.repl.is_untouched() {
            self.last_evening = None;
        }
        if let Some(identity) = record.identity.as_mut().filter(|_| is_result_new) {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            // It must come after the last revision, even if the clock has been put back.
            let after_last = identity
                .revised
                .map_or(1, |last| last.get().saturating_add(1));
            identity.revised = NonZeroU64::new(after_last.max(now.as_millis() as u64));
            identity.ended = identity.ended.or(identity.revised);
            self.report(Report::Stamped(*identity));
        }
        let is_over = record.is_over();
        let report = self.autosave.save(record);
        self.report(report);
        if is_over { self.background() } else { Ok(()) }
    }

    /// Games that are not on the disk are not in the record either, so their own score has to do.
    fn background(&mut self) -> Result<(), Failure> {
        if !self.autosave.is_safe() {
            return Ok(());
        }
        let record = self.repl.record();
        let old_level = self.progress.old_level(record);
        let background = self
            .games
            .index(Care::Usual)?
            .results
            .background(record, old_level);
        self.report(Report::Background(Box::new(background)));
        Ok(())
    }

    fn shelve(&mut self, record: Box<Record>) -> Option<Report> {
        self.copier = Copier::default();
        if self.is_preparing() {
            self.autosave.go_on_with(None);
            return None;
        }
        self.autosave.shelve(record)
    }

    fn open(&mut self, which: &WhichGame) -> Result<(), Failure> {
        let mut damaged = Vec::new();
        let warn = |failure| damaged.push(Report::Warning(failure));
        let is_offered = *which == WhichGame::Unfinished
            && self.last_evening.is_some()
            && self.repl.is_untouched();
        let offered = is_offered.then(|| {
            self.games
                .last_evening(&recall::given_names(self.repl.record()))
        });
        let name = match offered.transpose()?.flatten() {
            Some(name) => Ok(name),
            None => self.games.find(which, self.autosave.name(), warn),
        };
        for warning in damaged {
            self.report(warning);
        }
        let (mut game, slot) = recall::open(&self.games, &mut self.progress, &name?)?;
        // Among the flags, `--vs` may yet name it.
        if players::program(&game.record).is_some() && !self.is_preparing() {
            return Err(Failure::AgainstAProgram(Box::new(game)));
        }
        self.seat(&game.record, None)?;
        self.last_evening = None;
        let is_over = game.record.is_over();
        let is_between_games =
            *which == WhichGame::Rematch || (*which == WhichGame::Unfinished && is_over);
        let has_left =
            !is_between_games && sequel::leave_if_over(&mut game.record, fastrand::u32(..));
        let passed_over = (is_between_games && !is_over).then(|| Report::Shelved {
            name: game.name.clone(),
            record: Box::new(game.record.clone()),
        });
        // The next game is a file of its own.
        let slot = (!is_between_games).then_some(slot);
        let shelved = self.switch_to(slot, Box::new(self.repl.record().clone()));
        self.report(Report::Opened {
            game: Box::new(game),
            is_between_games,
        });
        self.report(has_left.then_some(Report::SeriesIsOver));
        self.report(shelved.or(passed_over));
        Ok(())
    }

    /// From now on saves go to `slot`. If that is another file, the game that was `in_hand` is shelved.
    fn switch_to(&mut self, slot: Option<Slot>, in_hand: Box<Record>) -> Option<Report> {
        let is_same_file = slot
            .as_ref()
            .is_some_and(|slot| slot.name() == self.autosave.name());
        let shelved = if is_same_file {
            None
        } else {
            self.shelve(in_hand)
        };
        self.autosave.go_on_with(slot);
        shelved
    }

    fn seat_for(&mut self, mut change: Box<Change>) -> Result<(), Failure> {
        let (before, record) = (self.repl.record(), &mut change.record);
        let was_there = |name: &Name| before.players.iter().any(|old| old.is_same_as(name));
        let is_new = |place: &Place| !was_there(record.name(place.side(record)));
        let newcomers: Vec<_> = Place::BOTH.into_iter().filter(is_new).collect();
        let opponent = change.setting.opponent();
        let is_new_pairing = opponent.is_some()
            || !was_there(players::persons_name(record))
            || record.party.is_some();
        self.has_chosen_colours |= matches!(change.setting, Setting::Discs(_));
        if is_new_pairing && (change.is_another_game || !opening::has_begun(record)) {
            self.recall_level(record);
        }
        self.recall_colours(record, &newcomers);
        if matches!(change.setting, Setting::Assist(_)) || !newcomers.is_empty() {
            self.recall_assist(record);
        }
        self.seat(record, opponent)?;
        self.report(Report::BotReady(change));
        Ok(())
    }

    /// If the bot cannot be had, a person may play its side.
    fn reseat(&mut self) {
        let mut record = self.repl.record().clone();
        if !record.is_over() && !opening::has_begun(&record) {
            self.recall_assist(&mut record);
            if party::is_on(&record) {
                self.recall_level(&mut record);
                self.recall_colours(&mut record, &Place::BOTH);
            }
        }
        if let Err(failure) = self.seat(&record, None) {
            record.bot = None;
            self.report(Report::Failed(failure));
        }
        self.report(Report::Reseated(Box::new(record)));
    }

    /// `auto` takes the level that the person has reached.
    fn recall_level(&mut self, record: &mut Record) {
        if auto::level(record).is_some() && self.games.store().is_ok() {
            let old_level = self.progress.old_level(record);
            self.look_up(|results| {
                let level = results.auto_level(players::persons_name(record), old_level);
                auto::set_level(record, level.unwrap_or(auto::FIRST_LEVEL));
            });
        }
    }

    /// Where games are not being saved, the score has to do.
    fn recall_assist(&mut self, record: &mut Record) {
        if assist::is_auto(record) && self.autosave.is_safe() {
            self.look_up(|results| assist::set(record, results.assist(record)));
        }
    }

    /// Discs that are on the board keep their colour, and a script gets the same ones every time.
    fn recall_colours(&mut self, record: &mut Record, places: &[Place]) {
        let is_wanted =
            self.options.is_typed && self.autosave.is_safe() && !self.has_chosen_colours;
        let is_known = |&side: &Player| {
            PlayerKind::of(record, side) == PlayerKind::Person
                && !players::is_default(record.name(side))
        };
        let sides: Vec<_> = places
            .iter()
            .map(|place| place.side(record))
            .filter(is_known)
            .collect();
        if is_wanted && !opening::has_begun(record) && !sides.is_empty() {
            self.look_up(|results| {
                for side in sides {
                    results.give_colour(record, side);
                }
            });
        }
    }

    /// If the saved games cannot be read, that is told and the game goes on without them.
    fn look_up(&mut self, look: impl FnOnce(&mut Results)) {
        let index = self.games.index(Care::Usual);
        let failure = index.map(|mut index| look(&mut index.results)).err();
        self.warn(failure);
    }

    /// Gets the game's bot ready. Only `newcomer` can start a program.
    fn seat(&mut self, record: &Record, newcomer: Option<&Opponent>) -> Result<(), Failure> {
        if let Stage::Preparing { opponent, .. } = &mut self.stage {
            *opponent = newcomer.cloned().or(opponent.take());
            return Ok(());
        }
        if matches!(newcomer, Some(Opponent::Program { .. })) && !self.options.is_typed {
            return Err(Failure::ProgramFromAPipe);
        }
        Ok(self.idle_worker().seat(record, newcomer)?)
    }
}

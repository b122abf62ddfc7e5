//! What a front end may ask about the game.

use std::time::{Duration, Instant};

use connect4::arena::Forfeit;
use connect4::record::Record;
use connect4::rules::{Game, Numbering, Player};

use super::Repl;
use crate::repl::coaching::Coaching;
use crate::repl::command::{Command, Nature};
use crate::repl::keywords::{self, Face, Moment, Section};
use crate::repl::opening::{self, Stage};
use crate::repl::players::PlayerKind;
use crate::repl::puzzling::Puzzling;
use crate::repl::remote::{self, Peer, Presence};
use crate::repl::reply::Reply;
use crate::repl::setting::WhenLinked;
use crate::repl::{reading, series};

impl Repl {
    pub fn record(&self) -> &Record {
        self.hand.record()
    }

    /// The real game, whether or not a puzzle is in hand.
    pub fn own_game(&self) -> &Record {
        self.hand.own_game()
    }

    pub fn game(&self) -> &Game {
        &self.record().game
    }

    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// Whose turn it is; `None` once the game is over.
    pub fn mover(&self) -> Option<PlayerKind> {
        // A puzzle may be solved before its game is over.
        PlayerKind::to_move(self.record())
            .filter(|_| !self.puzzling().is_some_and(Puzzling::is_solved))
    }

    pub fn is_over(&self) -> bool {
        self.mover().is_none()
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether nothing has happened here yet, but for giving names or choosing a board.
    pub fn is_untouched(&self) -> bool {
        let record = self.record();
        !opening::has_begun(record)
            && self.game().undone_moves().len() == 0
            && series::games_scored(record) == 0
            && record.party.is_none()
            && self.peer.is_none()
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
            || self.peer().is_some_and(|peer| {
                peer.proposal(self.record()).is_some() || peer.knocker().is_some()
            })
    }

    /// Whether the person here is expected to type a column.
    pub fn wants_a_move(&self) -> bool {
        self.mover() == Some(PlayerKind::Person)
            && !self.is_paused
            && !self.is_asking()
            && !self.has_proposed()
    }

    fn has_proposed(&self) -> bool {
        let remote = self.record().remote;
        remote.is_some_and(|remote| remote.proposal.is_some())
    }

    /// Whether the person here is to choose a side.
    pub fn is_choosing(&self) -> bool {
        self.mover() == Some(PlayerKind::Person)
            && opening::stage(self.record()) == Some(Stage::Choosing)
    }

    pub fn is_watching(&self) -> bool {
        self.peer().is_some_and(Peer::is_watcher)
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
            || *reply == Reply::Knocked
    }

    /// Whether the link to another machine, if there is one, allows something now.
    pub fn allows(&self, when: WhenLinked) -> bool {
        self.peer()
            .is_none_or(|peer| peer.allows(when, self.record()))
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

    /// The column that a line typed at a keyboard means.
    pub fn typed_column(&self, line: &str) -> Option<usize> {
        reading::typed_column(line, self.numbering, self.game().rules().columns())
    }

    /// A script's lines are read more strictly than a person's.
    pub fn read(&self, line: &str) -> Command {
        let is_lenient = self.is_typed && line.len() <= reading::MAX_LINE_BYTES;
        let column = self.typed_column(line).filter(|_| is_lenient);
        column.map_or_else(|| reading::parse(line, self.numbering), Command::Play)
    }

    /// The words that matter now, and then the others that work here.
    pub fn help(&self, face: Face) -> Vec<Section> {
        let works = |command: &Command| match command {
            _ if self.is_watching() && !command.has(Nature::ForWatchers) => false,
            _ if command.has(Nature::NeedsLink) => self.peer.is_some(),
            Command::ChooseSide { .. } => self.is_choosing(),
            Command::NextPuzzle | Command::Again | Command::Back => self.puzzling.is_some(),
            Command::More => self.coaching().illustration().has_more(),
            Command::Advise(_) | Command::Puzzle(_) | Command::Lessons
                if self.puzzling.is_some() =>
            {
                true
            }
            _ if self.puzzling.is_some() => command.has(Nature::FitsPuzzles),
            _ if command.has(Nature::AsksCoach) && self.peer.is_some() => {
                self.is_over() && *command == Command::Review
            }
            _ => self.allows(command.when_linked()),
        };
        keywords::help(&self.offers(), face, works)
    }

    /// The words that fit the moment.
    pub fn offers(&self) -> Vec<&'static str> {
        let has_begun = opening::has_begun(self.record());
        let is_deserted =
            |peer: &Peer| peer.is_long_gone() && remote::is_claimable(peer, self.record());
        let moment = match self.puzzling {
            _ if self.is_asking() => Moment::Asking,
            _ if self.is_watching() => Moment::Watching,
            _ if self.has_proposed() => Moment::Proposing,
            _ if self.peer().is_some_and(is_deserted) => {
                return keywords::offered(&[Moment::Deserted, Moment::Linked]);
            }
            Some(_) if self.is_over() => Moment::Solved,
            Some(_) => Moment::Puzzle,
            _ if self.is_paused => Moment::Paused,
            _ if self.is_over() => Moment::Over,
            _ if self.is_choosing() => {
                return keywords::offered(&[Moment::Choosing, Moment::Starting]);
            }
            _ if !has_begun => Moment::Starting,
            _ if self.peer.is_some() => Moment::Linked,
            _ => Moment::Playing,
        };
        let mut moments = vec![moment];
        if let Moment::Starting | Moment::Playing = moment {
            if self.running_clock().is_some() {
                moments.push(Moment::Timed);
            }
            if self.game().undone_moves().len() > 0 && self.peer.is_none() {
                moments.push(Moment::TakenBack);
            }
        }
        if self.coaching().illustration().has_more() {
            moments.push(Moment::ShowingLine);
        }
        keywords::offered(&moments)
    }
}

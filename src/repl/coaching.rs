//! What the coach has been asked, and what it has found about this position.

use connect4::coach::{Analysis, Review};
use connect4::rules::Game;
use connect4::solver::SolveError;

use super::reply::Reply;
use super::task::Task;

#[derive(Default)]
pub struct Coaching {
    analysis: Option<Analysis>,
    shows_analysis: bool,
    wants_hint: bool,
    wants_review: bool,
}

impl Coaching {
    pub fn shows_analysis(&self) -> bool {
        self.shows_analysis
    }

    /// The labels for the columns, if they are switched on and ready.
    pub fn labels(&self) -> Option<&Analysis> {
        if self.shows_analysis {
            self.analysis.as_ref()
        } else {
            None
        }
    }

    pub fn review_task(&self, game: &Game) -> Option<Task> {
        self.wants_review.then(|| Task::Review(game.clone()))
    }

    pub fn analysis_task(&self, game: &Game) -> Option<Task> {
        let is_wanted = self.wants_hint || self.shows_analysis;
        (is_wanted && self.analysis.is_none()).then(|| Task::Analyse(game.clone()))
    }

    pub fn hint(&mut self) -> Reply {
        self.wants_hint = self.analysis.is_none();
        match &self.analysis {
            Some(analysis) => Reply::Hint(analysis.hint()),
            None => Reply::Thinking,
        }
    }

    pub fn switch_analysis(&mut self) -> Vec<Reply> {
        self.shows_analysis = !self.shows_analysis;
        let mut replies = vec![Reply::AnalysisSwitched {
            is_on: self.shows_analysis,
        }];
        if self.labels().is_some() {
            replies.push(Reply::Analysed);
        }
        replies
    }

    pub fn start_review(&mut self) -> Reply {
        self.wants_review = true;
        Reply::ReviewStarted
    }

    pub fn drop_review(&mut self) {
        self.wants_review = false;
    }

    pub fn analysed(&mut self, analysis: Analysis) -> Vec<Reply> {
        self.analysis = Some(analysis);
        let mut replies = Vec::new();
        if self.wants_hint {
            replies.push(self.hint());
        }
        if self.shows_analysis {
            replies.push(Reply::Analysed);
        }
        replies
    }

    pub fn reviewed(&mut self, review: Review) -> Reply {
        self.wants_review = false;
        Reply::Reviewed(review)
    }

    /// Nothing is asked again until a person asks.
    pub fn failed(&mut self, error: SolveError) -> Reply {
        *self = Coaching::default();
        Reply::CoachFailed(error)
    }

    pub fn forget_position(&mut self) {
        *self = Coaching {
            shows_analysis: self.shows_analysis,
            ..Coaching::default()
        };
    }
}

//! The game in hand, the running score, and what each command does to them.

use std::path::PathBuf;

use connect4::arena::Forfeit;
use connect4::coach::Analysis;
use connect4::record::{Record, Timestamp, printable, write_atomically};
use connect4::rules::{Game, MoveError, Numbering, Player, Status};

use super::{Answer, Autosave, Command, Task, phrases};

/// What came of a command.
#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    /// A disc was played.
    Moved(String),
    /// The board changed in some other way.
    Changed(String),
    Said(String),
    Hint {
        column: usize,
        text: String,
    },
    /// [`Sitting::analysis`] has news.
    Analysed,
    /// There is nothing to say until [`Sitting::task`] is done.
    Waiting,
    Help,
    Review,
    Quit,
}

pub struct Sitting {
    record: Record,
    numbering: Numbering,
    autosave: Autosave,
    /// Wins in the games before this one, by this game's sides.
    earlier_wins: [u32; 2],
    /// Whether this game replays one that has been scored already.
    is_retry: bool,
    /// The file that `yes` would overwrite.
    file_in_question: Option<PathBuf>,
    last_copy: Option<(PathBuf, String)>,
    analysis: Option<Analysis>,
    shows_analysis: bool,
    wants_hint: bool,
    /// The opponent's latest forfeit.
    forfeit: Option<Box<Forfeit>>,
}

impl Sitting {
    pub fn new(record: Record, numbering: Numbering, autosave: Autosave) -> Sitting {
        Sitting {
            record,
            numbering,
            autosave,
            earlier_wins: [0; 2],
            is_retry: false,
            file_in_question: None,
            last_copy: None,
            analysis: None,
            shows_analysis: false,
            wants_hint: false,
            forfeit: None,
        }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    pub fn autosave(&self) -> &Autosave {
        &self.autosave
    }

    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_deref()
    }

    pub fn is_over(&self) -> bool {
        self.record.status() != Status::InProgress
    }

    /// The running score. It counts this game as it stands, so undo and redo keep it right.
    pub fn wins(&self, player: Player) -> u32 {
        let has_won = self.record.status() == Status::Won(player) && !self.is_retry;
        self.earlier_wins[player.index()] + u32::from(has_won)
    }

    pub fn is_bots_turn(&self) -> bool {
        !self.is_over() && self.is_bot(self.game().turn())
    }

    pub fn shows_analysis(&self) -> bool {
        self.shows_analysis
    }

    /// The labels for the columns, if they are switched on and ready.
    pub fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref().filter(|_| self.shows_analysis)
    }

    /// What needs thinking about now.
    pub fn task(&self) -> Option<Task> {
        let game = || self.game().clone();
        if self.is_bots_turn() {
            return Some(Task::Move {
                game: game(),
                seed: self.record.bot.as_ref()?.seed,
            });
        }
        let wanted = (self.wants_hint || self.shows_analysis) && self.analysis.is_none();
        (wanted && !self.is_over()).then(|| Task::Analyse(game()))
    }

    /// Takes the answer to the current [`task`](Sitting::task).
    pub fn receive(&mut self, answer: Answer) -> Reply {
        match answer {
            Answer::Move(Ok(column)) => self.play(column),
            Answer::Move(Err(forfeit)) => {
                let text = format!(
                    "{} forfeits: {}.",
                    self.record.name(self.game().turn()),
                    forfeit.detail
                );
                self.record.forfeit = Some(forfeit.fault);
                self.forfeit = Some(forfeit);
                self.changed();
                Reply::Changed(text)
            }
            Answer::Analysis(analysis) => {
                self.analysis = Some(analysis);
                if self.wants_hint {
                    self.hint()
                } else {
                    Reply::Analysed
                }
            }
            Answer::Review(_) => Reply::Waiting,
            Answer::Failed(error) => {
                (self.wants_hint, self.shows_analysis) = (false, false);
                Reply::Said(format!("The coach cannot help: {error}."))
            }
        }
    }

    /// On the bot's turn, the caller holds back [`Command::Play`] and [`Command::Hint`].
    pub fn apply(&mut self, command: Command) -> Reply {
        match (self.file_in_question.take(), &command) {
            (Some(path), Command::Yes) => return self.write_copy(path),
            (Some(_), Command::Unknown | Command::Empty) => {
                return said("The file is left as it was.");
            }
            _ => {}
        }
        match command {
            Command::Play(column) => self.play(column),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::New => self.next_game(),
            Command::Yes if self.is_over() => self.next_game(),
            Command::Hint => self.hint(),
            Command::Analysis => {
                self.shows_analysis = !self.shows_analysis;
                said(if self.shows_analysis {
                    "Analysis is on."
                } else {
                    "Analysis is off."
                })
            }
            Command::Review if self.game().moves().is_empty() => {
                said("There is no move to review yet.")
            }
            Command::Review => Reply::Review,
            Command::Save(None) => said("Name a file, as in: save game.txt"),
            Command::Save(Some(path)) => self.save_copy(path),
            Command::Help => Reply::Help,
            Command::Quit => Reply::Quit,
            Command::NoSuchColumn => self.refuse("There is no such column. "),
            Command::TooLong => self.refuse("That line is too long. "),
            Command::Empty => self.refuse(""),
            Command::Yes | Command::Unknown => self.refuse("That is not a column or a command. "),
        }
    }

    /// Starts a game of its own from the first `moves` moves of this one, which stays as it is.
    pub fn branch(&mut self, moves: usize, was_played_here: bool) {
        let was_scored = self.is_retry || self.is_over();
        self.close_game();
        self.is_retry = was_played_here && was_scored;
        if !was_played_here {
            self.earlier_wins = [0; 2];
        }
        while self.game().moves().len() > moves {
            self.record.game.undo();
        }
    }

    fn last_move(&self) -> String {
        phrases::last_move(&self.record, self.game(), self.numbering)
    }

    fn is_bot(&self, player: Player) -> bool {
        self.record
            .bot
            .as_ref()
            .is_some_and(|bot| bot.side == player)
    }

    fn refuse(&self, cause: &str) -> Reply {
        if self.is_over() {
            return said("The game is over. Type new for a rematch, or review, undo or quit.");
        }
        let range = phrases::column_range(self.game(), self.numbering);
        Reply::Said(format!("{cause}Type a column from {range}, or help."))
    }

    fn play(&mut self, column: usize) -> Reply {
        let result = if self.is_over() {
            Err(MoveError::GameOver)
        } else {
            self.record.game.make_move(column)
        };
        match result {
            Ok(_) => {
                self.changed();
                Reply::Moved(self.last_move())
            }
            Err(MoveError::ColumnFull(_)) => Reply::Said(format!(
                "Column {} is full. Choose {}.",
                self.numbering.number(column),
                phrases::columns(self.game().valid_moves(), self.numbering)
            )),
            Err(_) => self.refuse("There is no such column. "),
        }
    }

    /// Goes back to before the last move that a person made.
    fn undo(&mut self) -> Reply {
        let played = self.game().moves().len();
        let Some(kept) = (0..played).rfind(|&moves| !self.is_bot(Player::after(moves))) else {
            return said("There is no move to undo.");
        };
        let number = self.numbering.number(self.game().moves()[kept]);
        for _ in kept..played {
            self.record.game.undo();
        }
        self.record.forfeit = None;
        self.changed();
        Reply::Changed(format!(
            "{} takes back the move in column {number}.",
            self.record.name(self.game().turn())
        ))
    }

    fn redo(&mut self) -> Reply {
        if self.is_over() || self.record.game.redo().is_none() {
            return said("There is no move to redo.");
        }
        let mut text = self.last_move();
        if self.is_bots_turn() && self.record.game.redo().is_some() {
            text = format!("{text} {}", self.last_move());
        }
        self.changed();
        Reply::Moved(text)
    }

    /// After a finished game the other side starts, and takes its score along.
    fn next_game(&mut self) -> Reply {
        let (is_rematch, way_back) = (self.is_over(), self.way_back());
        self.close_game();
        self.record.game = Game::new(self.game().rules());
        self.is_retry = false;
        if is_rematch {
            self.record.players.reverse();
            self.earlier_wins.reverse();
        }
        if let Some(bot) = &mut self.record.bot {
            bot.side = if is_rematch {
                bot.side.other()
            } else {
                bot.side
            };
            bot.seed = fastrand::Rng::with_seed(bot.seed).u32(..).into();
        }
        let starter = self.record.name(Player::One);
        Reply::Changed(match way_back {
            _ if is_rematch => format!("Rematch: {starter} starts."),
            Some(way_back) => format!("New game. The last one is saved: {way_back}"),
            None => format!("New game: {starter} starts."),
        })
    }

    /// The command that resumes this game, if it is unfinished and safely saved.
    pub fn way_back(&self) -> Option<String> {
        let name = self.autosave.name().filter(|_| !self.is_over())?;
        Some(phrases::resume_command(&name, &self.record, self.numbering))
    }

    fn close_game(&mut self) {
        self.earlier_wins = Player::BOTH.map(|player| self.wins(player));
        self.autosave.next_game();
        (
            self.record.forfeit,
            self.analysis,
            self.wants_hint,
            self.last_copy,
        ) = (None, None, false, None);
    }

    fn changed(&mut self) {
        (self.analysis, self.wants_hint) = (None, false);
        self.record.date = Some(Timestamp::now());
        self.autosave.save(&self.record);
    }

    fn hint(&mut self) -> Reply {
        if self.is_over() {
            return self.refuse("");
        }
        self.wants_hint = self.analysis.is_none();
        self.analysis
            .as_ref()
            .map(Analysis::hint)
            .map_or(Reply::Waiting, |hint| Reply::Hint {
                column: hint.column,
                text: format!(
                    "Hint: column {}, {hint}.",
                    self.numbering.number(hint.column)
                ),
            })
    }

    /// Only this game's own last copy, still unchanged, is replaced without asking.
    fn save_copy(&mut self, path: PathBuf) -> Reply {
        let is_own = |(own, text): &(PathBuf, String)| {
            let same_size = path
                .metadata()
                .is_ok_and(|file| file.len() == text.len() as u64);
            *own == path
                && same_size
                && std::fs::read(own).is_ok_and(|found| found == text.as_bytes())
        };
        if !path.is_file() || self.last_copy.as_ref().is_some_and(is_own) {
            return self.write_copy(path);
        }
        let question = printable(&format!(
            "Overwrite it (yes or no)? {} already exists.",
            path.display()
        ));
        self.file_in_question = Some(path);
        Reply::Said(question)
    }

    fn write_copy(&mut self, path: PathBuf) -> Reply {
        let (text, shown) = (self.record.to_text(), printable(&path.to_string_lossy()));
        Reply::Said(match write_atomically(&path, text.as_bytes()) {
            Ok(()) => {
                self.last_copy = Some((path, text));
                format!("Saved a copy as {shown}.")
            }
            Err(error) => format!("Cannot save to {shown:.200}: {error}."),
        })
    }
}

fn said(text: &str) -> Reply {
    Reply::Said(text.to_owned())
}

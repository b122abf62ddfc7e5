use super::fault::Fault;
use super::name::Name;
use super::timestamp::Timestamp;
use crate::rules::{Game, Player, Status};

/// A game with all that is saved beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The rules, the moves and the moves taken back.
    pub game: Game,
    /// Who moved first, and who second.
    pub players: [Name; 2],
    /// When the game was last played.
    pub date: Option<Timestamp>,
    /// The bot that a person was playing against.
    pub bot: Option<BotSeat>,
    /// Why a bot lost the game before its end. The player to move is the one at fault.
    pub forfeit: Option<Fault>,
}

impl Record {
    /// A game between `Player 1` and `Player 2`.
    pub fn new(game: Game) -> Record {
        Record {
            game,
            players: Player::BOTH.map(Name::of),
            date: None,
            bot: None,
            forfeit: None,
        }
    }

    /// The name of a player.
    pub fn name(&self, player: Player) -> &Name {
        &self.players[player.index()]
    }

    /// How the game stands, counting a forfeit as a loss.
    pub fn status(&self) -> Status {
        match self.game.status() {
            Status::InProgress if self.forfeit.is_some() => Status::Won(self.game.turn().other()),
            status => status,
        }
    }

    /// The result in words: `Ada wins`, `Ada wins by forfeit (timeout)`, `draw` or `unfinished`.
    pub fn result(&self) -> String {
        match (self.status(), self.forfeit) {
            (Status::Won(winner), None) => format!("{} wins", self.name(winner)),
            (Status::Won(winner), Some(fault)) => {
                format!("{} wins by forfeit ({})", self.name(winner), fault.as_str())
            }
            (status, _) => status.as_str().to_owned(),
        }
    }
}

/// Which side a bot plays, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotSeat {
    /// A built-in bot's name, or [`BotSeat::PROGRAM`].
    pub kind: Name,
    /// The side that it plays.
    pub side: Player,
    /// The seed of its random choices.
    pub seed: u64,
}

impl BotSeat {
    /// The `kind` of a bot that is another program. Its command is never saved.
    pub const PROGRAM: &str = "program";
}

//! What the two games say to each other, as JSON.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Message {
    /// The host's saved file, which comes first on each connection.
    Game(String),
    State(State),
    /// The column that the sender's disc hovers over, counted from 0.
    Aim(Option<usize>),
    Goodbye,
}

/// All that the sender knows of the game. It is sent whole, after each change and on each
/// connection, so that hearing it twice changes nothing and missing one loses nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub name: String,
    /// How many proposals have been answered, by either side.
    pub answers: u32,
    /// Whether the latest of those answers was yes.
    pub agreed: bool,
    /// The sender's own, if it has no answer yet.
    pub proposal: Option<Proposed>,
    /// Columns, counted from 0.
    pub moves: Vec<usize>,
    pub loss: Option<Loss>,
    /// On the sender's own clock.
    pub time_ms: Option<u64>,
    /// The ids of the game and of its series. A guest takes the host's.
    #[serde(default)]
    pub ids: Option<(u64, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Proposed {
    Undo,
    Rematch,
}

/// How the game was lost, if not on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loss {
    pub by_sender: bool,
    /// Or else by resigning.
    pub on_time: bool,
}

impl Message {
    pub fn encode(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("numbers, strings and lists are always valid JSON")
    }

    /// The cause is left out, since it would quote the wire.
    pub fn decode(bytes: &[u8]) -> Option<Message> {
        serde_json::from_slice(bytes).ok()
    }
}

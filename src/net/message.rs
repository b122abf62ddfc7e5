//! What the machines say to each other, as JSON.

use serde::{Deserialize, Serialize};

use super::mailbox::WatcherId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Message {
    /// The host's saved file, once the guest has been let in.
    Game(String),
    State(State),
    /// The column that the sender's disc hovers over, counted from 0.
    Aim(Option<usize>),
    Goodbye,
    // The first release knows none of the rest.
    Hello(Hello),
    Door(Door),
    /// Only a host says `by` whom, when it passes a line on.
    Say {
        by: Option<Speaker>,
        text: String,
    },
    /// From the host, whenever one comes or goes.
    Watchers(Vec<(WatcherId, String)>),
    View(View),
}

/// Each side's first message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub can: Vec<Feature>,
    /// A caller's, if it has one.
    pub name: Option<String>,
    /// The `remote` numbers of a guest's latest saves. `None` if it saves nothing.
    pub evenings: Option<Vec<u32>>,
}

/// Each is used only if both sides have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Feature {
    /// Saved games of format 3, with their starts, assists and time odds.
    Even,
    Talk,
    Watchers,
    Claim,
    /// Of a later version.
    #[serde(other)]
    Unknown,
}

impl Feature {
    pub const ALL: [Feature; 4] = [
        Feature::Even,
        Feature::Talk,
        Feature::Watchers,
        Feature::Claim,
    ];
}

/// What someone hears who wants a seat that was another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Door {
    Wait,
    Refused,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speaker {
    pub name: String,
    pub is_watcher: bool,
}

/// All that a watcher is told of the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// The host's saved file.
    pub game: String,
    pub clock_runs: bool,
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
    #[serde(default)]
    pub agreed_to: Option<Proposed>,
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
    /// Once the discs have been dealt, or the sides chosen.
    #[serde(default)]
    pub opening: Option<Opening>,
    /// Whether the sender's assist has held a move back, which stops the clocks.
    #[serde(default)]
    pub held: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    /// How many of the moves it is.
    pub discs: usize,
    pub swapped: bool,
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
    /// With neither of these, by resigning.
    pub on_time: bool,
    #[serde(default)]
    pub claimed: bool,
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

//! The limits on sizes and times. The manual states every one of these.

use std::time::Duration;

pub const MAX_MESSAGE_BYTES: usize = 16 * 1024;

/// With this many events unread, the link takes in nothing more until the game catches up.
pub const MAX_UNREAD_EVENTS: usize = 256;

/// A connection that falls this far behind with sending is dropped.
pub const MAX_UNSENT_BYTES: usize = 1024 * 1024;

/// A flood is read no faster than this, which leaves the game time for its own player.
pub const MAX_FRAMES_IN_BURST: usize = 50;
pub const MAX_WATCHERS_FRAMES_IN_BURST: usize = 2;
pub const BURST: Duration = Duration::from_millis(100);

pub const MAX_WATCHERS: usize = 8;

/// Half of the 256 files that macOS lets a program open, so that the game can still be saved.
pub const MAX_WAITING: usize = 128;

/// Further connections queue in the operating system, which may allow fewer.
pub const MAX_QUEUED: i32 = 4096;

/// A connection without the seat is dropped if it piles up more than this.
pub const MAX_HANDSHAKE_BYTES: usize = 1024;

/// The times, which tests shorten or stretch.
#[derive(Clone, Copy)]
pub struct Timing {
    /// For each of the host's addresses to take the guest's call.
    pub connect: Duration,
    /// For the guest to get its seat once connected. It includes queueing behind strangers.
    pub answer: Duration,
    /// For a connection to prove the code.
    pub proof: Duration,
    /// A connection keeps its place for this long, however many others want it.
    pub grace: Duration,
    /// Between the starts of a guest's attempts.
    pub retry: Duration,
    /// With nothing sent for this long, a heartbeat goes out.
    pub heartbeat: Duration,
    /// With nothing heard for this long, the link is down.
    pub silence: Duration,
    /// For the last messages to arrive when the link is closed.
    pub farewell: Duration,
}

pub const TIMING: Timing = Timing {
    connect: Duration::from_secs(5),
    answer: Duration::from_secs(10),
    proof: Duration::from_secs(5),
    grace: Duration::from_millis(750),
    retry: Duration::from_secs(1),
    heartbeat: Duration::from_secs(1),
    silence: Duration::from_secs(6),
    farewell: Duration::from_millis(500),
};

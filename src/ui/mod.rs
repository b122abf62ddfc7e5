//! Two faces on the one REPL: the full screen, and plain lines.

pub mod draw;
pub mod lines;
pub mod plain;
pub mod progress;
pub mod screen;
pub mod signals;
pub mod table;

pub use draw::Look;

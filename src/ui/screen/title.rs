//! The window's title and the bell, for a player who may be looking elsewhere.

use std::io::{self, Write};

const SAVE_TITLE: &str = "\x1b[22;2t";
/// A terminal that could not save its title is left with none, rather than with ours.
const RESTORE_TITLE: &str = "\x1b]2;\x1b\\\x1b[23;2t";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attention {
    /// The title is left alone.
    NotNeeded,
    Waiting,
    YourTurn,
}

/// The title is put back when this is dropped.
pub struct Title(Attention);

impl Title {
    pub fn new() -> Title {
        Title(Attention::NotNeeded)
    }

    pub fn show(&mut self, attention: Attention) -> io::Result<()> {
        let before = std::mem::replace(&mut self.0, attention);
        if before == attention {
            return Ok(());
        }
        let mut out = io::stdout().lock();
        if before == Attention::NotNeeded {
            write!(out, "{SAVE_TITLE}")?;
        }
        match attention {
            Attention::NotNeeded => write!(out, "{RESTORE_TITLE}")?,
            Attention::Waiting => write!(out, "\x1b]2;Waiting - connect4\x1b\\")?,
            Attention::YourTurn => write!(out, "\x1b]2;Your turn - connect4\x1b\\\x07")?,
        }
        out.flush()
    }
}

impl Drop for Title {
    fn drop(&mut self) {
        // The terminal may have gone.
        let _ = self.show(Attention::NotNeeded);
    }
}

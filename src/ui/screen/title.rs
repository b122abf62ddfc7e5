//! The window's title and the bell, for a player who may be looking elsewhere.

use std::io::{self, Write};

use crossterm::queue;
use crossterm::style::Print;
use crossterm::terminal::SetTitle;

use crate::ui::window::{RESTORE_TITLE, SAVE_TITLE};

const BELL: char = '\x07';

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
            queue!(out, Print(SAVE_TITLE))?;
        }
        match attention {
            // A terminal that could not save its title is left with none, rather than with ours.
            Attention::NotNeeded => queue!(out, SetTitle(""), Print(RESTORE_TITLE))?,
            Attention::Waiting => queue!(out, SetTitle("Waiting - connect4"))?,
            Attention::YourTurn => queue!(out, SetTitle("Your turn - connect4"), Print(BELL))?,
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

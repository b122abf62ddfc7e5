//! Saving after every move, without ever getting in the game's way.

use connect4::record::{Record, Slot, Store, printable};

pub struct Autosave {
    /// `None` if saving is off, or there is nowhere to save.
    store: Option<Store>,
    is_wanted: bool,
    slot: Option<Slot>,
    /// Why the last save failed.
    trouble: Option<String>,
}

impl Autosave {
    pub fn off() -> Autosave {
        Autosave {
            store: None,
            is_wanted: false,
            slot: None,
            trouble: None,
        }
    }

    /// `slot` is that of a resumed game.
    pub fn on(store: Option<Store>, slot: Option<Slot>) -> Autosave {
        Autosave {
            store,
            is_wanted: true,
            slot,
            trouble: None,
        }
    }

    /// The next save starts a new file.
    pub fn next_game(&mut self) {
        self.slot = None;
    }

    /// Tries every time, so that the game is safe again as soon as the disk allows.
    pub fn save(&mut self, record: &Record) {
        let Some(store) = &self.store else {
            let homeless = "Warning: this game is not being saved; set CONNECT4_HOME to a folder.";
            self.trouble = self.is_wanted.then(|| homeless.into());
            return;
        };
        let slot = self.slot.get_or_insert_with(|| store.new_slot());
        // A first move taken back leaves no game. One undone from further on is kept for `redo`.
        let is_false_start =
            record.game.moves().is_empty() && record.game.undone_moves().len() <= 2;
        let result = if is_false_start && record.forfeit.is_none() {
            slot.discard()
        } else {
            slot.save(record)
        };
        self.trouble = result.err().map(|error| {
            printable(&format!(
                "Warning: cannot save the game: {error}, in {}",
                store.folder().display()
            ))
        });
    }

    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// The name under which the game, as it stands, can be resumed.
    pub fn name(&self) -> Option<String> {
        self.slot
            .as_ref()?
            .name()
            .filter(|_| self.trouble.is_none())
            .map(printable)
    }
}

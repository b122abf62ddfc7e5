//! The graphics that were chosen for each kind of terminal, in `terminals.json` beside the games.

use std::collections::BTreeMap;
use std::io;

use connect4::record::Store;
use serde::{Deserialize, Serialize};

use super::json_file;
use super::saved_games::SavedGames;
use crate::repl::{Failure, Graphics};

const FILE: &str = "terminals.json";
const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Terminals {
    graphics: BTreeMap<String, String>,
}

impl Terminals {
    pub fn read() -> Result<Terminals, Failure> {
        let Some(path) = Store::usual().map(|store| store.folder().join(FILE)) else {
            return Ok(Terminals::default());
        };
        let is_sound = |file: &Terminals| {
            file.graphics
                .values()
                .all(|name| Graphics::named(name).is_some())
        };
        json_file::read(&path, FORMAT, is_sound)
            .map_err(|fault| Failure::NoGraphics { path, fault })
    }

    pub fn graphics(&self, terminal: &str) -> Option<Graphics> {
        Graphics::named(self.graphics.get(terminal)?)
    }

    pub(super) fn remember(
        games: &SavedGames,
        terminal: &str,
        graphics: Graphics,
    ) -> Result<(), Failure> {
        let mut file = Terminals::read()?;
        file.graphics
            .insert(terminal.into(), graphics.name().into());
        let write = |store: &Store| -> io::Result<()> {
            store.create_folder()?;
            json_file::write(&store.folder().join(FILE), FORMAT, file)
        };
        games
            .change(|store| (write(store), Vec::new()))?
            .map_err(Failure::CannotSaveGraphics)
    }
}

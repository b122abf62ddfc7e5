//! The graphics that were chosen for each kind of terminal, in `terminals.json` beside the games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::repl::{Failure, Graphics};
use crate::store::files::create_folder;
use crate::store::{Store, json_file};

const FILE: &str = "terminals.json";
const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Terminals {
    graphics: BTreeMap<String, String>,
}

impl Terminals {
    pub fn read() -> Result<Terminals, Failure> {
        let Ok(path) = Store::usual().home().map(|home| home.join(FILE)) else {
            return Ok(Terminals::default());
        };
        let is_known = |name: &String| Graphics::named(name).is_some();
        let is_sound = |file: &Terminals| file.graphics.values().all(is_known);
        json_file::read(&path, FORMAT, is_sound)
            .map_err(|fault| Failure::NoGraphics { path, fault })
    }

    pub fn graphics(&self, terminal: &str) -> Option<Graphics> {
        Graphics::named(self.graphics.get(terminal)?)
    }

    pub(super) fn remember(
        store: &Store,
        terminal: &str,
        graphics: Graphics,
    ) -> Result<(), Failure> {
        let mut file = Terminals::read()?;
        file.graphics
            .insert(terminal.into(), graphics.name().into());
        let home = store.home()?;
        let written =
            create_folder(home).and_then(|()| json_file::write(&home.join(FILE), FORMAT, file));
        written.map_err(Failure::CannotSaveGraphics)
    }
}

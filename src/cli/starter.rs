//! `starter`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use connect4::arena::{KAGGLE_ADAPTER, PYTHON_STARTER};
use connect4::record::create_atomically;

use super::arena_args::{Starter, StarterArgs};
use super::source::shown;

pub fn run(StarterArgs { kind, file }: StarterArgs) -> Result<()> {
    let text = match kind {
        Starter::Python => PYTHON_STARTER,
        Starter::Kaggle => KAGGLE_ADAPTER,
    };
    let Some(file) = file.filter(|file| file != Path::new("-")) else {
        return Ok(io::stdout().write_all(text.as_bytes())?);
    };
    let is_written = file.symlink_metadata().is_err()
        && create_atomically(&file, text.as_bytes())
            .with_context(|| format!("cannot write {}", shown(&file)))?;
    ensure!(
        is_written,
        "{} exists already; give another name, or delete it first",
        shown(&file)
    );
    Ok(())
}

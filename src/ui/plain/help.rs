//! `help` and `menu`, as lines.

use std::io::{self, Write};

use crate::repl::{Repl, SETUP, TOPICS, Topic};
use crate::ui::sentences::{self, Voice};

pub fn write_help(out: &mut impl Write, repl: &Repl, voice: Voice) -> io::Result<()> {
    let range = sentences::column_range(repl.game(), repl.numbering());
    writeln!(
        out,
        "Type a column from {range} to drop a disc there, or one of these words."
    )?;
    TOPICS
        .iter()
        .try_for_each(|topic| write_topic(out, topic, voice))
}

/// How things are set up, and the words that change it.
pub fn write_setup(out: &mut impl Write, repl: &Repl, voice: Voice) -> io::Result<()> {
    writeln!(
        out,
        "{}",
        sentences::settings(repl.record(), voice).join("\n")
    )?;
    write_topic(out, &SETUP, voice)?;
    writeln!(out, "Type games to list the saved games.")
}

fn write_topic(out: &mut impl Write, topic: &Topic, voice: Voice) -> io::Result<()> {
    writeln!(out, "{}:", topic.title)?;
    for keyword in topic.listed() {
        match voice {
            Voice::Written | Voice::Drawn => {
                writeln!(out, "  {:12} {}", keyword.usage, keyword.meaning)?
            }
            Voice::Spoken => writeln!(
                out,
                "{}: {}.",
                voice.adapt(keyword.usage),
                voice.adapt(keyword.meaning)
            )?,
        }
    }
    Ok(())
}

//! Which face to show, and in what colours. It is decided once, here.

use std::env;
use std::io::{self, IsTerminal};

use clap::{Args, ColorChoice};

use crate::ui::draw::{Colours, Look};
use crate::ui::sentences::Voice;

#[derive(Args)]
pub struct Display {
    /// Lines of text, for scripts
    #[arg(long, global = true)]
    plain: bool,
    /// Sentences only, with no grids or symbols, to be read aloud
    #[arg(long, global = true)]
    spoken: bool,
    /// auto, always or never; auto obeys NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    #[arg(hide_possible_values = true, hide_default_value = true)]
    color: ColorChoice,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    ascii: bool,
    /// Let discs land at once
    #[arg(long, global = true)]
    no_animation: bool,
}

impl Display {
    pub fn voice(&self) -> Voice {
        if self.spoken {
            Voice::Spoken
        } else {
            Voice::Written
        }
    }

    /// How to draw on the full screen; `None` for plain lines.
    pub fn screen(&self) -> Option<Look> {
        if io::stdin().is_terminal() {
            self.drawing()
        } else {
            None
        }
    }

    /// How to draw on standard output; `None` for plain lines.
    pub fn drawing(&self) -> Option<Look> {
        let variable = |name| env::var(name).unwrap_or_default();
        let term = variable("TERM");
        if self.plain || self.spoken || term == "dumb" || !io::stdout().is_terminal() {
            return None;
        }
        #[cfg(windows)]
        if !crossterm::ansi_support::supports_ansi() {
            return None;
        }
        let is_rich = [
            "256",
            "direct",
            "kitty",
            "alacritty",
            "ghostty",
            "wezterm",
            "foot",
        ]
        .iter()
        .any(|sign| term.contains(sign));
        let colours = match self.color {
            ColorChoice::Never => Colours::None,
            ColorChoice::Auto if env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) => {
                Colours::None
            }
            _ if is_rich
                || cfg!(windows)
                || matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit") =>
            {
                Colours::Many
            }
            _ => Colours::Sixteen,
        };
        // The Linux console's font lacks the blocks that round a disc off.
        Some(Look {
            colours,
            ascii: self.ascii || term == "linux",
            animate: !self.no_animation,
        })
    }
}

//! What to ask a terminal about pictures, and what to make of its answers.

use std::io::IsTerminal;
use std::time::Duration;
use std::{env, io};

use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{Clear, ClearType};

use super::draw::{Blocks, Graphics, Look};
use super::input::{TerminalAnswer, answers_now};
use super::picture::{Pictures, Pixels, Protocol, Rgb};
use super::signals;
use super::window::{self, RESTORE_TITLE, SAVE_TITLE};

/// The longest that anything waits for a terminal that never answers.
pub const PATIENCE: Duration = Duration::from_millis(200);

/// A trial image of one pixel.
const ASK_KITTY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
const ASK_BACKGROUND: &str = "\x1b]11;?\x1b\\";
/// The size of a character, and then the attributes, whose answer is the last.
pub const ASK_SIZE: &str = "\x1b[16t\x1b[c";

/// The VT340's, for when pictures are demanded of a terminal that gives no size.
const USUAL_CHARACTER: Pixels = Pixels {
    width: 10,
    height: 20,
};

/// What the terminal has said so far.
#[derive(Default)]
pub struct Abilities {
    has_kitty: bool,
    has_sixel: bool,
    character: Option<Pixels>,
    /// What the window implied when the terminal gave that size. It changes with the font.
    implied_character: Option<Pixels>,
    background: Option<Rgb>,
}

/// `None` if the answers would change nothing, or could not be read.
pub fn questions(look: Look) -> Option<String> {
    match look.graphics {
        _ if cfg!(not(unix)) => None,
        Graphics::Text => None,
        Graphics::Auto => Some([&ask_kitty(), ASK_BACKGROUND, ASK_SIZE].concat()),
        Graphics::Kitty | Graphics::Sixel => Some([ASK_BACKGROUND, ASK_SIZE].concat()),
    }
}

/// Terminal.app prints the question and tmux takes it for a title, so it is concealed and then
/// erased, and the title is saved and put back.
fn ask_kitty() -> String {
    let [conceal, reveal] = [Attribute::Hidden, Attribute::Reset].map(SetAttribute);
    let erase = Clear(ClearType::UntilNewLine);
    format!("{SAVE_TITLE}{conceal}{ASK_KITTY}{reveal}\r{erase}{RESTORE_TITLE}")
}

/// Whether a picture is likely enough to be worth waiting a moment for.
pub fn is_picture_likely(look: Look) -> bool {
    look.graphics != Graphics::Auto || window::character_size().is_some()
}

/// For a command that prints a board and ends.
pub fn look_for_printing(look: Look) -> io::Result<Look> {
    let mut abilities = Abilities::default();
    if let Some(questions) = questions(look)
        && is_picture_likely(look)
        && io::stdin().is_terminal()
        && !signals::is_in_background()
        // From far away the answers might come after the end, and land in the shell.
        && env::var_os("SSH_CONNECTION").is_none()
    {
        for answer in answers_now(&questions, PATIENCE)? {
            abilities.learn(answer);
        }
    }
    Ok(abilities.applied_to(look))
}

impl Abilities {
    pub fn learn(&mut self, answer: TerminalAnswer) {
        match answer {
            TerminalAnswer::Kitty => self.has_kitty = true,
            TerminalAnswer::CharacterSize(size) => {
                self.character = is_plausible(size).then_some(size);
                self.implied_character = implied_character();
            }
            TerminalAnswer::Background(colour) => self.background = Some(colour),
            TerminalAnswer::Attributes { has_sixel } => self.has_sixel = has_sixel,
        }
    }

    /// If so, it has to be asked again whenever the font may have changed.
    pub fn has_given_size(&self) -> bool {
        self.character.is_some()
    }

    pub fn applied_to(&self, look: Look) -> Look {
        // The terminal's word is better, as a window may have margins, unless it is out of date.
        let implied = implied_character();
        let character = if implied == self.implied_character {
            self.character.or(implied)
        } else {
            implied.or(self.character)
        };
        Look {
            pictures: self.pictures(look.graphics, character),
            blocks: if look.ascii {
                look.blocks
            } else {
                blocks(character)
            },
            is_light: self.background.map(Rgb::is_light),
            ..look
        }
    }

    fn pictures(&self, graphics: Graphics, character: Option<Pixels>) -> Option<Pictures> {
        let (protocol, character) = match graphics {
            Graphics::Auto if self.has_kitty => (Protocol::Kitty, character?),
            Graphics::Auto if self.has_sixel => (Protocol::Sixel, character?),
            Graphics::Auto | Graphics::Text => return None,
            Graphics::Kitty => (Protocol::Kitty, character.unwrap_or(USUAL_CHARACTER)),
            Graphics::Sixel => (Protocol::Sixel, character.unwrap_or(USUAL_CHARACTER)),
        };
        Some(Pictures {
            protocol,
            character,
            background: self.background,
        })
    }
}

fn implied_character() -> Option<Pixels> {
    window::character_size().filter(|&size| is_plausible(size))
}

fn is_plausible(character: Pixels) -> bool {
    (3..=100).contains(&character.width) && (6..=200).contains(&character.height)
}

/// Most terminals draw blocks themselves, but xterm takes them from the font. At these heights
/// those of its usual font, DejaVu Sans Mono, stop a pixel short of the bottom of a character,
/// which would rule a line through every disc.
fn blocks(character: Option<Pixels>) -> Blocks {
    let has_gap = character.is_some_and(|size| matches!(size.height, 17 | 21 | 22 | 26 | 27));
    if has_gap && env::var_os("XTERM_VERSION").is_some() {
        Blocks::Hanging
    } else {
        Blocks::Standing
    }
}

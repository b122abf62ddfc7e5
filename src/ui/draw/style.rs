//! Colours, and the escape codes that select them.

use connect4::record::Colour;

use super::disc::Disc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Sixteen,
    Many,
}

/// How the user wants things drawn.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub colours: Colours,
    pub ascii: bool,
    pub animate: bool,
}

impl Look {
    pub fn glyph(self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self.ascii { ascii } else { unicode }
    }

    /// Whether discs are shapes of solid colour, rather than outlines.
    pub fn is_solid(self) -> bool {
        self.colours != Colours::None && !self.ascii
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Frame,
    /// The foot of the frame.
    Base,
    OnFrame,
    Disc(Colour),
    /// A disc outside the winning line.
    Faded(Colour),
    /// The mark on a disc.
    Ink(Colour),
    Good,
    Bad,
}

impl Paint {
    /// Its number among 256 colours, and its foreground code among 16.
    fn codes(self) -> (u8, u8) {
        match self {
            Paint::Frame => (26, 34),
            Paint::Base => (19, 34),
            Paint::OnFrame | Paint::Ink(Colour::Red) => (231, 97),
            Paint::Ink(_) => (16, 30),
            Paint::Disc(Colour::Red) => (196, 91),
            Paint::Disc(Colour::Yellow) => (220, 93),
            Paint::Disc(Colour::Orange) => (208, 33),
            Paint::Disc(Colour::Sky) => (117, 96),
            Paint::Disc(Colour::Green) => (41, 92),
            Paint::Disc(Colour::Pink) => (212, 95),
            Paint::Disc(_) => (231, 97),
            Paint::Faded(Colour::Red) => (88, 31),
            Paint::Faded(_) => (136, 33),
            Paint::Good => (28, 32),
            Paint::Bad => (196, 31),
        }
    }
}

/// `None` is the terminal's own colour, which is what keeps text readable on light and dark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    ink: Option<Paint>,
    paper: Option<Paint>,
    bold: bool,
    dim: bool,
    reverse: bool,
}

impl Style {
    pub const PLAIN: Style = Style {
        ink: None,
        paper: None,
        bold: false,
        dim: false,
        reverse: false,
    };
    pub const BOLD: Style = Style::PLAIN.bold();
    pub const DIM: Style = Style {
        dim: true,
        ..Style::PLAIN
    };
    pub const WARNING: Style = Style::ink(Paint::Bad).bold();

    /// A shape in a disc's colour.
    pub const fn of(disc: Disc) -> Style {
        Style::ink(Paint::Disc(disc.colour))
    }

    /// Readable text on a disc's colour. It stands out without colour too.
    pub const fn banner(disc: Disc) -> Style {
        Style::on(Paint::Ink(disc.colour), Paint::Disc(disc.colour)).bold()
    }

    /// Whether a space in this style shows.
    pub(super) const fn has_paper(self) -> bool {
        self.paper.is_some() || self.reverse
    }

    pub(super) const fn ink(ink: Paint) -> Style {
        Style {
            ink: Some(ink),
            ..Style::PLAIN
        }
    }

    pub(super) const fn on(ink: Paint, paper: Paint) -> Style {
        Style {
            paper: Some(paper),
            ..Style::ink(ink)
        }
    }

    /// A shape on a ground, either of which may be the terminal's background.
    pub(super) fn shape(shape: Option<Paint>, ground: Option<Paint>) -> Style {
        match shape {
            Some(_) => Style {
                ink: shape,
                paper: ground,
                ..Style::PLAIN
            },
            None => Style {
                ink: ground,
                ..Style::PLAIN
            }
            .reversed(),
        }
    }

    pub const fn bold(self) -> Style {
        Style { bold: true, ..self }
    }

    pub const fn reversed(self) -> Style {
        Style {
            reverse: true,
            ..self
        }
    }

    /// Written out here because crossterm spells even the 16 colours in their 256-colour form.
    pub(super) fn escape_code(self, colours: Colours) -> String {
        let mut code = String::from("\x1b[0");
        // Among 16 colours, bold black is grey.
        let bold = self.bold
            && (colours, self.ink) != (Colours::Sixteen, Some(Paint::Ink(Colour::Yellow)));
        let reverse =
            self.reverse || (colours == Colours::None && self.paper.is_some() && self.bold);
        for (is_set, parameter) in [(bold, ";1"), (self.dim, ";2"), (reverse, ";7")] {
            code += if is_set { parameter } else { "" };
        }
        for (paint, layer) in [(self.ink, 0), (self.paper, 10)] {
            match (paint.map(Paint::codes), colours) {
                (Some((_, basic)), Colours::Sixteen) => code += &format!(";{}", basic + layer),
                (Some((index, _)), Colours::Many) => code += &format!(";{};5;{index}", 38 + layer),
                _ => {}
            }
        }
        code + "m"
    }
}

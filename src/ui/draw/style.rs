//! How a piece of text looks, and the escape code that says so.

use super::disc::Disc;
use super::look::Colours;
use super::paint::Paint;

/// `None` is the terminal's own colour, which is what keeps text readable on light and dark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    ink: Option<Paint>,
    paper: Option<Paint>,
    bold: bool,
    dim: bool,
    reverse: bool,
    underline: bool,
}

impl Style {
    pub const PLAIN: Style = Style {
        ink: None,
        paper: None,
        bold: false,
        dim: false,
        reverse: false,
        underline: false,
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

    /// For a space that is all one paint.
    pub(super) const fn fill(paper: Option<Paint>) -> Style {
        Style {
            paper,
            ..Style::PLAIN
        }
    }

    pub const fn underlined(self) -> Style {
        Style {
            underline: true,
            ..self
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
        let is_black = self.ink.is_some_and(|ink| ink.codes().1 == 30);
        let bold = self.bold && !(colours == Colours::Sixteen && is_black);
        let reverse = self.reverse || (colours == Colours::None && self.paper.is_some());
        let attributes = [
            (bold, ";1"),
            (self.dim, ";2"),
            (self.underline, ";4"),
            (reverse, ";7"),
        ];
        for (is_set, parameter) in attributes {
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

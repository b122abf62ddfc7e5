use std::fmt;
use std::str::FromStr;

/// The colour of a person's discs.
///
/// ```
/// use connect4::record::Colour;
///
/// assert_eq!("Sky".parse(), Ok(Colour::Sky));
/// assert_eq!(Colour::Sky.to_string(), "sky");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Colour {
    /// The usual colour of the first player.
    Red,
    /// The usual colour of the second player.
    Yellow,
    /// Orange.
    Orange,
    /// Light blue.
    Sky,
    /// Green.
    Green,
    /// Pink.
    Pink,
    /// White.
    White,
}

impl Colour {
    /// Every colour, in the order in which they are offered.
    pub const ALL: [Colour; 7] = [
        Colour::Red,
        Colour::Yellow,
        Colour::Orange,
        Colour::Sky,
        Colour::Green,
        Colour::Pink,
        Colour::White,
    ];

    /// Its name in small letters, as files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Colour::Red => "red",
            Colour::Yellow => "yellow",
            Colour::Orange => "orange",
            Colour::Sky => "sky",
            Colour::Green => "green",
            Colour::Pink => "pink",
            Colour::White => "white",
        }
    }
}

impl FromStr for Colour {
    type Err = ColourError;

    fn from_str(text: &str) -> Result<Colour, ColourError> {
        Colour::ALL
            .into_iter()
            .find(|colour| colour.name().eq_ignore_ascii_case(text.trim()))
            .ok_or(ColourError)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text is not the name of a [`Colour`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ColourError;

impl fmt::Display for ColourError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [others @ .., last] = Colour::ALL.map(Colour::name);
        write!(f, "a colour is {} or {last}", others.join(", "))
    }
}

impl std::error::Error for ColourError {}

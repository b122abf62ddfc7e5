//! Keys and the mouse, the same on every platform.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// The left button went down.
    Click(Point),
    Hover(Point),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Typed text. With Alt held, nothing is.
    Char(char),
    /// Ctrl with this small letter.
    Ctrl(char),
    Enter,
    Backspace,
    Tab,
    Esc,
    Left,
    Right,
    /// Also the mouse wheel.
    Up,
    Down,
    Home,
    End,
}

/// A character's place on the screen, from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

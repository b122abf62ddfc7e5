//! The size of the terminal.

/// In characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

/// A new pty may say that it has no size.
const USUAL: Size = Size {
    width: 80,
    height: 24,
};

pub fn size() -> Size {
    #[cfg(unix)]
    let size = crossterm::terminal::window_size().map(|size| (size.columns, size.rows));
    #[cfg(not(unix))]
    let size = crossterm::terminal::size();
    match size {
        Ok((width @ 1.., height @ 1..)) => Size {
            width: width.into(),
            height: height.into(),
        },
        _ => USUAL,
    }
}

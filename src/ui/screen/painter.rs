//! Puts frames on the screen, sending only what has changed.

use std::io::{self, Write};

use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, queue};

use crate::ui::draw::{Frame, Line, Look, Target};
use crate::ui::input::Point;
use crate::ui::window;

pub struct Painter {
    look: Look,
    frame: Frame,
    /// Whether `frame` is known to be on the screen.
    is_shown: bool,
}

impl Painter {
    pub fn new(look: Look) -> Painter {
        Painter {
            look,
            frame: Frame::default(),
            is_shown: false,
        }
    }

    /// The next frame is sent whole.
    pub fn forget(&mut self) {
        self.is_shown = false;
    }

    pub fn target_at(&self, point: Point) -> Option<Target> {
        self.frame.target_at(point)
    }

    /// Rewrites the lines that differ from the last frame, in one write.
    pub fn paint(&mut self, frame: Frame) -> io::Result<()> {
        if self.is_shown && frame == self.frame {
            return Ok(());
        }
        let size = window::size();
        let blank = Line::default();
        let mut bytes = Vec::new();
        queue!(bytes, cursor::Hide)?;
        for y in 0..size.height {
            let line = frame.lines.get(y).unwrap_or(&blank);
            if self.is_shown && line == self.frame.lines.get(y).unwrap_or(&blank) {
                continue;
            }
            queue!(bytes, cursor::MoveTo(0, y as u16))?;
            bytes.extend(line.encoded(self.look.colours).bytes());
            // On a full line the cursor is still on the last character, which this would erase.
            if line.width() < size.width {
                queue!(bytes, Clear(ClearType::UntilNewLine))?;
            }
        }
        if let Some(Point { x, y }) = frame.cursor {
            queue!(bytes, cursor::MoveTo(x as u16, y as u16), cursor::Show)?;
        }
        self.frame = frame;
        self.is_shown = true;
        let mut out = io::stdout().lock();
        out.write_all(&bytes)?;
        out.flush()
    }
}

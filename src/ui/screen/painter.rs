//! Puts frames on the screen, sending only what has changed.

use std::io::{self, Write};
use std::ops::Range;

use crossterm::style::Print;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::{cursor, queue};

use crate::ui::draw::{Canvas, Frame, Line, Look, Target};
use crate::ui::input::Point;
use crate::ui::picture::{Pictures, Pixels, Sender};

#[derive(Default)]
pub struct Painter {
    frame: Frame,
    /// Whether `frame` is known to be on the screen.
    is_shown: bool,
    /// For the picture on the screen, if there is one.
    sender: Option<(PictureArea, Sender)>,
}

/// Where a picture is and how it is sent. While this stays the same, it can be touched up.
#[derive(Clone, PartialEq, Eq)]
struct PictureArea {
    columns: Range<usize>,
    rows: Range<usize>,
    pictures: Pictures,
}

impl PictureArea {
    fn of(frame: &Frame, look: Look) -> Option<PictureArea> {
        let (Point { x, y }, picture) = frame.picture()?;
        let pictures = look.pictures?;
        let Pixels { width, height } = pictures.character;
        Some(PictureArea {
            columns: x..x + picture.size.width / width,
            rows: y..y + picture.size.height / height,
            pictures,
        })
    }
}

impl Painter {
    /// The next frame is sent whole.
    pub fn forget(&mut self) {
        self.is_shown = false;
    }

    pub fn target_at(&self, point: Point) -> Option<Target> {
        self.frame.target_at(point)
    }

    /// All in one write.
    pub fn paint(&mut self, frame: Frame, canvas: Canvas) -> io::Result<()> {
        let area = PictureArea::of(&frame, canvas.look);
        if area.as_ref() != self.sender.as_ref().map(|(area, _)| area) {
            self.forget();
        }
        if self.is_shown && frame == self.frame {
            return Ok(());
        }
        let has_pictures = area.is_some() || self.sender.is_some();
        let mut bytes = Vec::new();
        if has_pictures {
            queue!(bytes, BeginSynchronizedUpdate)?;
        }
        queue!(bytes, cursor::Hide)?;
        if has_pictures && !self.is_shown {
            self.start_afresh(&mut bytes, area)?;
        }
        self.write_lines(&mut bytes, &frame, canvas)?;
        if let Some((corner, picture)) = frame.picture()
            && let Some((_, sender)) = &mut self.sender
        {
            sender.send(&mut bytes, picture, |x, y| {
                move_to(corner.x + x, corner.y + y).to_string()
            })?;
        }
        if let Some(Point { x, y }) = frame.cursor {
            queue!(bytes, move_to(x, y), cursor::Show)?;
        }
        if has_pictures {
            queue!(bytes, EndSynchronizedUpdate)?;
        }
        self.frame = frame;
        self.is_shown = true;
        let mut out = io::stdout().lock();
        out.write_all(&bytes)?;
        out.flush()
    }

    /// Writing text over a picture does not remove it in every terminal.
    fn start_afresh(&mut self, bytes: &mut Vec<u8>, area: Option<PictureArea>) -> io::Result<()> {
        if let Some((_, sender)) = self.sender.take() {
            sender.delete(bytes)?;
        }
        self.sender = area.map(|area| (area.clone(), Sender::new(area.pictures)));
        queue!(bytes, Clear(ClearType::All))
    }

    /// Rewrites the lines that differ from the last frame's.
    fn write_lines(&self, bytes: &mut Vec<u8>, frame: &Frame, canvas: Canvas) -> io::Result<()> {
        let Canvas { size, look } = canvas;
        let blank = Line::default();
        for y in 0..size.height {
            let line = frame.lines.get(y).unwrap_or(&blank);
            if self.is_shown && line == self.frame.lines.get(y).unwrap_or(&blank) {
                continue;
            }
            let mut write =
                |x, text: &Line| queue!(bytes, move_to(x, y), Print(text.encoded(look.colours)));
            match &self.sender {
                // Even a space would wipe out sixels.
                Some((PictureArea { columns, rows, .. }, _)) if rows.contains(&y) => {
                    write(0, &line.split(columns.start).0)?;
                    write(columns.end, &line.split(columns.end).1)?;
                }
                _ => write(0, line)?,
            }
            // On a full line the cursor is still on the last character, which this would erase.
            if line.width() < size.width {
                queue!(bytes, Clear(ClearType::UntilNewLine))?;
            }
        }
        Ok(())
    }
}

/// Writes a frame from the cursor down, as ordinary output that stays in the scrollback.
pub fn print(out: &mut Vec<u8>, frame: &Frame, look: Look) -> io::Result<()> {
    for line in &frame.lines {
        writeln!(out, "{}", line.encoded(look.colours))?;
    }
    let (Some((corner, picture)), Some(pictures)) = (frame.picture(), look.pictures) else {
        return Ok(());
    };
    // Only now that the lines have scrolled the screen is there a place to measure from.
    queue!(out, cursor::SavePosition)?;
    Sender::new(pictures).send(out, picture, |x, y| {
        let up = cursor::MoveUp((frame.lines.len() - corner.y - y) as u16);
        let across = cursor::MoveToColumn((corner.x + x) as u16);
        format!("{}{up}{across}", cursor::RestorePosition)
    })?;
    queue!(out, cursor::RestorePosition)
}

/// A place on the screen, whose size the terminal gave in the same type.
fn move_to(x: usize, y: usize) -> cursor::MoveTo {
    cursor::MoveTo(x as u16, y as u16)
}

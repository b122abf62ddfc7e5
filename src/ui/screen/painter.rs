//! Puts frames on the screen, sending only what has changed.

use std::io::{self, Write};
use std::ops::Range;

use crossterm::style::Print;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::{cursor, queue};

use crate::ui::draw::{Canvas, Frame, Line, Look, Target};
use crate::ui::input::Point;
use crate::ui::picture::{Picture, Pictures, Pixels, Sender};

#[derive(Default)]
pub struct Painter {
    frame: Frame,
    /// Whether `frame` is known to be on the screen.
    is_shown: bool,
    /// Whether `frame` is of the view that is in front now, so that its targets mean something.
    has_targets: bool,
    /// For the pictures on the screen, from left to right.
    senders: Vec<(PictureArea, Sender)>,
}

/// Where a picture is and how it is sent. While this stays the same, it can be touched up.
#[derive(Clone, PartialEq, Eq)]
struct PictureArea {
    columns: Range<usize>,
    rows: Range<usize>,
    pictures: Pictures,
}

fn pictures_in(frame: &Frame, look: Look) -> Vec<(PictureArea, Picture)> {
    let Some(pictures) = look.pictures else {
        return Vec::new();
    };
    let Pixels { width, height } = pictures.character;
    let with_area = |(Point { x, y }, picture): (Point, Picture)| {
        let area = PictureArea {
            columns: x..x + picture.size.width / width,
            rows: y..y + picture.size.height / height,
            pictures,
        };
        (area, picture)
    };
    let placed = frame.pictures(pictures.character);
    placed.into_iter().map(with_area).collect()
}

impl Painter {
    /// The next frame is sent whole.
    pub fn forget(&mut self) {
        self.is_shown = false;
    }

    /// Nothing is under the mouse until the next frame.
    pub fn forget_targets(&mut self) {
        self.has_targets = false;
    }

    pub fn target_at(&self, point: Point) -> Option<Target> {
        self.frame.target_at(point).filter(|_| self.has_targets)
    }

    /// All in one write.
    pub fn paint(&mut self, frame: Frame, canvas: Canvas) -> io::Result<()> {
        self.has_targets = true;
        let pictures = pictures_in(&frame, canvas.look);
        let areas = pictures.iter().map(|(area, _)| area);
        if !areas.clone().eq(self.senders.iter().map(|(area, _)| area)) {
            self.forget();
        }
        if self.is_shown && frame == self.frame {
            return Ok(());
        }
        let has_pictures = !pictures.is_empty() || !self.senders.is_empty();
        let mut bytes = Vec::new();
        if has_pictures {
            queue!(bytes, BeginSynchronizedUpdate)?;
        }
        queue!(bytes, cursor::Hide)?;
        if has_pictures && !self.is_shown {
            self.start_afresh(&mut bytes, areas)?;
        }
        self.write_lines(&mut bytes, &frame, canvas)?;
        for ((area, sender), (_, picture)) in self.senders.iter_mut().zip(&pictures) {
            sender.send(&mut bytes, picture, |x, y| {
                move_to(area.columns.start + x, area.rows.start + y).to_string()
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
    fn start_afresh<'a>(
        &mut self,
        bytes: &mut Vec<u8>,
        areas: impl Iterator<Item = &'a PictureArea>,
    ) -> io::Result<()> {
        for (_, sender) in self.senders.drain(..) {
            sender.delete(bytes)?;
        }
        self.senders
            .extend(areas.map(|area| (area.clone(), Sender::new(area.pictures))));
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
                |x, text: &Line| queue!(bytes, move_to(x, y), Print(text.encoded(look)));
            // Even a space would wipe out sixels.
            let mut start = 0;
            let areas = self.senders.iter().map(|(area, _)| area);
            for area in areas.filter(|area| area.rows.contains(&y)) {
                write(start, &line.split(area.columns.start).0.split(start).1)?;
                start = area.columns.end;
            }
            match start {
                0 => write(0, line)?,
                _ => write(start, &line.split(start).1)?,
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
        writeln!(out, "{}", line.encoded(look))?;
    }
    let Some((area, picture)) = pictures_in(frame, look).pop() else {
        return Ok(());
    };
    // Only now that the lines have scrolled the screen is there a place to measure from.
    queue!(out, cursor::SavePosition)?;
    Sender::new(area.pictures).send(out, &picture, |x, y| {
        let up = cursor::MoveUp((frame.lines.len() - area.rows.start - y) as u16);
        let across = cursor::MoveToColumn((area.columns.start + x) as u16);
        format!("{}{up}{across}", cursor::RestorePosition)
    })?;
    queue!(out, cursor::RestorePosition)
}

/// A place on the screen, whose size the terminal gave in the same type.
fn move_to(x: usize, y: usize) -> cursor::MoveTo {
    cursor::MoveTo(x as u16, y as u16)
}

//! Lines of any length, in a fixed amount of memory. One that is over the limit comes back cut
//! short, yet still over the limit.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use crate::repl::MAX_LINE_BYTES;

/// Makes lines of bytes that come in any pieces.
#[derive(Default)]
pub struct LineBuffer {
    whole: VecDeque<String>,
    partial: Vec<u8>,
}

impl LineBuffer {
    pub fn push(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            if byte == b'\n' {
                self.partial.pop_if(|last| *last == b'\r');
                self.end_line();
            } else if self.partial.len() < MAX_LINE_BYTES + 2 {
                self.partial.push(byte);
            }
        }
    }

    /// The last line needs no ending.
    pub fn close(&mut self) {
        if !self.partial.is_empty() {
            self.end_line();
        }
    }

    pub fn pop(&mut self) -> Option<String> {
        self.whole.pop_front()
    }

    fn end_line(&mut self) {
        self.whole
            .push_back(String::from_utf8_lossy(&self.partial).into_owned());
        self.partial.clear();
    }
}

/// Waits for the next line; `None` at the end of input.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut lines = LineBuffer::default();
    while lines.whole.is_empty() {
        let Some(piece) = input
            .fill_buf()?
            .split_inclusive(|&byte| byte == b'\n')
            .next()
        else {
            lines.close();
            break;
        };
        lines.push(piece);
        let length = piece.len();
        input.consume(length);
    }
    Ok(lines.pop())
}

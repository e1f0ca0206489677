//! Reads a large text word by word.

use std::io::{BufRead, Read};

use miette::IntoDiagnostic;

/// A grid may be all on one line, so it is read in pieces of this many bytes.
const PIECE_BYTES: u64 = 1 << 16;

/// The words of a text, each with the number of its line.
pub struct Words<R> {
    text: R,
    piece: String,
    /// How much of the piece has been taken.
    taken: usize,
    /// The start of a word that goes on in the next piece.
    rest: Vec<u8>,
    pub line: usize,
}

impl<R: BufRead> Words<R> {
    pub fn new(text: R) -> Self {
        Self {
            text,
            piece: String::new(),
            taken: 0,
            rest: Vec::new(),
            line: 1,
        }
    }

    pub fn peek(&mut self) -> miette::Result<Option<(usize, &str)>> {
        while self.piece[self.taken..].trim_start().is_empty() {
            if !self.read_piece()? {
                return Ok(None);
            }
        }
        self.taken = self.piece.len() - self.piece[self.taken..].trim_start().len();
        let word = self.piece[self.taken..].split_whitespace().next();
        Ok(word.map(|word| (self.line, word)))
    }

    pub fn next(&mut self) -> miette::Result<Option<(usize, &str)>> {
        let Some(length) = self.peek()?.map(|(_, word)| word.len()) else {
            return Ok(None);
        };
        self.taken += length;
        Ok(Some((
            self.line,
            &self.piece[self.taken - length..self.taken],
        )))
    }

    /// Reads the next line, or as many whole words of it as a piece holds. Says if there was any.
    fn read_piece(&mut self) -> miette::Result<bool> {
        self.line += usize::from(self.piece.ends_with('\n'));
        let mut bytes = std::mem::take(&mut self.rest);
        let mut text = self.text.by_ref().take(PIECE_BYTES);
        text.read_until(b'\n', &mut bytes).into_diagnostic()?;
        if text.limit() == 0
            && let Some(gap) = bytes.iter().rposition(u8::is_ascii_whitespace)
        {
            self.rest = bytes.split_off(gap + 1);
        }
        (self.piece, self.taken) = (String::from_utf8_lossy(&bytes).into_owned(), 0);
        Ok(!bytes.is_empty())
    }
}

//! A table's lines as rows of cells. A quote that never closes costs its own row and no other.

use std::{collections::VecDeque, io::Read};

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::{
    FileError,
    lines::{Line, Lines, MAX_LINE_BYTES},
};

/// The most lines that one quoted cell may take.
const MAX_ROW_LINES: usize = 50;

/// A row's line, and its cells or why it has none.
pub type Record = (usize, Result<Vec<String>, String>);

pub struct Records<R> {
    /// Read, and not yet part of a row.
    pub ahead: VecDeque<Line>,
    lines: Lines<R>,
    splitter: Reader,
    /// The header's number of cells, once it is known.
    pub width: Option<usize>,
}

impl<R: Read> Records<R> {
    pub fn new(ahead: VecDeque<Line>, lines: Lines<R>, separator: u8) -> Self {
        Self { ahead, lines, splitter: ReaderBuilder::new().delimiter(separator).build(), width: None }
    }

    /// `None` if a quote is still open.
    fn split(&mut self, text: &str) -> Option<Vec<String>> {
        let (mut bytes, mut ends) = (vec![0; text.len() + 2], vec![0; text.len() + 2]);
        self.splitter.reset();
        let (outcome, _, _, count) =
            self.splitter.read_record(format!("{text}\n").as_bytes(), &mut bytes, &mut ends);
        let cell = |index: usize| {
            let cell = String::from_utf8_lossy(
                &bytes[index.checked_sub(1).map_or(0, |before| ends[before])..ends[index]],
            );
            // Quotes after a space were meant as quotes.
            let quoted = cell.strip_prefix(" \"").and_then(|rest| rest.trim_end().strip_suffix('"'));
            let lines = quoted.unwrap_or(&cell).split(['\n', '\t']).map(str::trim);
            lines.filter(|line| !line.is_empty()).collect::<Vec<&str>>().join(" ")
        };
        (outcome == ReadRecordResult::Record || text.is_empty()).then(|| (0..count).map(cell).collect())
    }

    fn peek(&mut self, index: usize) -> Result<Option<Line>, FileError> {
        if index == self.ahead.len() {
            self.ahead.extend(self.lines.next_line()?);
        }
        Ok(self.ahead.get(index).cloned())
    }

    /// The next row that is not empty.
    pub fn next_record(&mut self) -> Result<Option<Record>, FileError> {
        while let Some((line, text)) = self.peek(0)? {
            let (used, cells) = match text {
                Ok(text) => self
                    .complete(text)?
                    .map_or((1, Err("a quote is not closed".to_owned())), |(used, cells)| (used, Ok(cells))),
                Err(cause) => (1, Err(cause)),
            };
            self.ahead.drain(..used);
            if !cells.as_ref().is_ok_and(|cells| cells.iter().all(String::is_empty)) {
                return Ok(Some((line, cells)));
            }
        }
        Ok(None)
    }

    /// The cells of the row that starts with this line, and how many lines it takes.
    fn complete(&mut self, mut text: String) -> Result<Option<(usize, Vec<String>)>, FileError> {
        for used in 1..=MAX_ROW_LINES {
            if let Some(cells) = self.split(&text) {
                // A later row's quote may have closed it by chance.
                let fits = used == 1
                    || self.width.is_none_or(|width| cells.len() == width)
                        && !text.split('\n').skip(1).any(opens_a_quote);
                return Ok(fits.then_some((used, cells)));
            }
            match self.peek(used)? {
                Some((_, Ok(next))) if text.len() < MAX_LINE_BYTES => text = format!("{text}\n{next}"),
                _ => break,
            }
        }
        Ok(None)
    }
}

/// Whether a line's first lone quote is followed by text, and so cannot end a cell.
fn opens_a_quote(line: &str) -> bool {
    line.replace("\"\"", "").split_once('"').is_some_and(|(_, rest)| {
        !rest.trim_start_matches(' ').is_empty() && !rest.starts_with([',', ';', '\t', '|'])
    })
}

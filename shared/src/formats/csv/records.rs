//! A table's lines as rows of cells. A quote that never closes costs its own row and no other.

use std::{collections::VecDeque, io::Read};

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use crate::formats::{
    error::FileError,
    format::is_rule,
    grid::{Record, filled},
    text::{Line, Lines, MAX_LINE_BYTES},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dialect {
    pub separator: u8,
    pub is_markdown: bool,
}

pub struct Records<R> {
    /// Read, and not yet part of a row.
    ahead: VecDeque<Line>,
    lines: Lines<R>,
    dialect: Dialect,
    splitter: Reader,
    /// The header's number of cells, once it is known.
    pub width: Option<usize>,
    /// Whether quotes that nothing calls for are part of a cell, as in a TSV whose header has none.
    pub keeps_quotes: bool,
}

/// What stands between the quotes of a cell that is quoted as CSV asks.
fn unquoted(cell: &str) -> Option<String> {
    let inside = cell.trim().strip_prefix('"')?.strip_suffix('"')?;
    (!inside.replace("\"\"", "").contains('"')).then(|| inside.replace("\"\"", "\""))
}

fn markdown_cells(line: &str) -> Vec<String> {
    let line = line.trim().replace("\\|", "\0");
    let inside = line.strip_prefix('|').unwrap_or(&line);
    let cells = inside
        .strip_suffix('|')
        .unwrap_or(inside)
        .split('|')
        .filter(|_| !is_rule(&line) && !line.starts_with("```"));
    cells.map(|cell| cell.replace("**", "").replace('\0', "|").trim().trim_matches('`').to_owned()).collect()
}

impl<R: Read> Records<R> {
    pub fn new(ahead: VecDeque<Line>, lines: Lines<R>, dialect: Dialect) -> Self {
        let splitter = ReaderBuilder::new().delimiter(dialect.separator).build();
        Self { ahead, lines, dialect, splitter, width: None, keeps_quotes: false }
    }

    /// A line in which no quote hides a separator, so that `"Weird Al" Yankovic` can keep its own.
    fn split_as_typed(&self, text: &str) -> Option<Vec<String>> {
        let cells = text.split(char::from(self.dialect.separator));
        if !text.contains('"') {
            let mut all = Vec::with_capacity(self.width.unwrap_or(0));
            all.extend(cells.map(str::to_owned));
            return Some(all);
        }
        let cells: Vec<&str> = cells.collect();
        let is_open = |cell: &&str| cell.trim_start().starts_with('"') && cell.matches('"').count() % 2 == 1;
        let is_whole_row = self.keeps_quotes && Some(cells.len()) == self.width;
        let read = |cell: &&str| {
            let is_needed = |inside: &String| !self.keeps_quotes || inside.contains(['"', ',']);
            unquoted(cell).filter(is_needed).unwrap_or_else(|| (*cell).to_owned())
        };
        let last_is_open = cells.last().is_some_and(is_open);
        (is_whole_row && !last_is_open || !cells.iter().any(is_open))
            .then(|| cells.iter().map(read).collect())
    }

    /// `None` if a quote is still open.
    fn split(&mut self, text: &str) -> Option<Vec<String>> {
        let (mut bytes, mut ends) = (vec![0; text.len() + 2], vec![0; text.len() + 2]);
        // Quotes after a space were meant as quotes.
        let separator = char::from(self.dialect.separator);
        let text = if text.contains(&format!("{separator}\"")) {
            text
        } else {
            &text.replace(&format!("{separator} \""), &format!("{separator}\""))
        };
        self.splitter.reset();
        let (outcome, _, _, count) =
            self.splitter.read_record(format!("{text}\n").as_bytes(), &mut bytes, &mut ends);
        let cell = |index: usize| {
            String::from_utf8_lossy(
                &bytes[index.checked_sub(1).map_or(0, |before| ends[before])..ends[index]],
            )
            .into_owned()
        };
        (outcome == ReadRecordResult::Record).then(|| (0..count).map(cell).collect())
    }

    fn take(&mut self) -> Result<Option<Line>, FileError> {
        self.ahead.pop_front().map_or_else(|| self.lines.next_line(), |line| Ok(Some(line)))
    }

    fn peek(&mut self, index: usize) -> Result<Option<Line>, FileError> {
        if index == self.ahead.len() {
            self.ahead.extend(self.lines.next_line()?);
        }
        Ok(self.ahead.get(index).cloned())
    }

    /// The next row that is not empty.
    pub fn next_record(&mut self) -> Result<Option<Record>, FileError> {
        while let Some((line, text)) = self.take()? {
            let (used, cells, fault) = match text {
                Ok(text) if self.dialect.is_markdown => (1, markdown_cells(&text), None),
                Ok(text) if let Some(cells) = self.split_as_typed(&text) => (1, cells, None),
                Ok(text) => match self.complete(text.clone())? {
                    Some((used, cells)) => (used, cells, None),
                    None => (
                        1,
                        vec![text],
                        Some(format!(
                            "a quote is not closed within its row and {} MiB",
                            MAX_LINE_BYTES >> 20
                        )),
                    ),
                },
                Err(cause) => (1, Vec::new(), Some(cause)),
            };
            self.ahead.drain(..used - 1);
            if fault.is_some() || filled(&cells) > 0 {
                return Ok(Some(Record { fault, ..Record::new(line, cells) }));
            }
        }
        Ok(None)
    }

    /// The cells of the row that starts with this line, and how many lines it takes.
    fn complete(&mut self, mut text: String) -> Result<Option<(usize, Vec<String>)>, FileError> {
        if let Some(cells) = self.split(&text) {
            return Ok(Some((1, cells)));
        }
        let mut like_rows = 0;
        for used in 2.. {
            let Some((_, Ok(next))) = self.peek(used - 2)?.filter(|_| text.len() < MAX_LINE_BYTES) else {
                break;
            };
            let cells = next.bytes().filter(|&byte| byte == self.dialect.separator).count() + 1;
            let is_spaced = next.contains(", ") && self.dialect.separator == b',';
            like_rows +=
                usize::from(Some(cells) == self.width && cells > 1 && !is_spaced && !next.contains('"'));
            // A later row's quote would close it by chance.
            if opens_a_quote(&next) || like_rows > 1 && 2 * like_rows >= used {
                break;
            }
            text.extend(["\n", &next]);
            if let Some(cells) = next.replace("\"\"", "").contains('"').then(|| self.split(&text)).flatten() {
                return Ok(self.width.is_none_or(|width| cells.len() == width).then_some((used, cells)));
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

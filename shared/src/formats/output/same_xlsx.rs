//! Adds a column to an .xlsx. One sheet's XML is streamed through, and every other part is copied as it is, so nothing is lost.

use std::io::{Cursor, Write};

use quick_xml::{
    Writer,
    events::{BytesStart, BytesText, Event},
};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::formats::{
    error::{FileError, unwritable},
    workbook::{
        self, Sheet, column_name, place_of, sheet_path,
        xml::{Archive, Tag},
    },
};

/// In characters.
pub const TEXT_WIDTH: u32 = 100;
const MAX_COLUMNS: u32 = 1 << 14;

/// The first column right of all that the sheet holds, from 0.
fn free_column(sheet: &Sheet) -> Result<u32, FileError> {
    let used = sheet.cells.iter().filter(|cell| !cell.content.is_blank()).map(|cell| cell.column + 1);
    let merged = sheet.merges.iter().map(|(_, columns)| columns.end).filter(|end| *end < MAX_COLUMNS);
    let blanks: std::collections::HashSet<u32> = sheet.cells.iter().map(|cell| cell.column).collect();
    (used.chain(merged).max().unwrap_or(0)..MAX_COLUMNS)
        .find(|column| !blanks.contains(column))
        .ok_or_else(|| unwritable("its sheet has no free column"))
}

/// The element with these attributes in place of its own, or without them where they have no value.
fn with_attributes(start: &BytesStart, changes: &[(&str, Option<String>)]) -> BytesStart<'static> {
    let mut changed = BytesStart::new(start.name().0.to_owned());
    changed.extend_attributes(
        start.attributes().flatten().filter(|own| changes.iter().all(|(name, _)| own.key.0 != *name)),
    );
    changed.extend_attributes(changes.iter().filter_map(|(name, value)| Some((*name, value.as_deref()?))));
    changed
}

struct Patcher<'a, W: Write> {
    out: Writer<W>,
    /// Of the sheet's elements, with its colon.
    prefix: String,
    target: u32,
    /// By line, those that are still to be written. The first of all is the header.
    texts: &'a [(usize, String)],
    header_line: usize,
    has_width: bool,
    line: usize,
    columns: u32,
    /// Of the last cell before the new one.
    style: Option<String>,
}

impl<W: Write> Patcher<'_, W> {
    fn write_width(&mut self) -> std::io::Result<()> {
        let (number, width) = ((self.target + 1).to_string(), TEXT_WIDTH.to_string());
        let column = BytesStart::new(format!("{}col", self.prefix)).with_attributes([
            ("min", &*number),
            ("max", &number),
            ("width", &width),
            ("customWidth", "1"),
        ]);
        match std::mem::replace(&mut self.has_width, true) {
            true => Ok(()),
            false => self.out.write_event(Event::Empty(column)),
        }
    }

    /// A run of columns that covers the new one is cut around it.
    fn write_columns(&mut self, start: &BytesStart) -> std::io::Result<()> {
        let [first, last] = ["min", "max"].map(|name| Tag(start).number::<u32>(name).unwrap_or(0));
        let part = |first: u32, last: u32| {
            Event::Empty(with_attributes(
                start,
                &[("min", Some(first.to_string())), ("max", Some(last.to_string()))],
            ))
        };
        if first <= self.target {
            self.out.write_event(part(first, last.min(self.target)))?;
        }
        if last > self.target {
            self.write_width()?;
        }
        if last > self.target + 1 {
            self.out.write_event(part(first.max(self.target + 2), last))
        } else {
            Ok(())
        }
    }

    fn has_text(&self) -> bool {
        self.texts.first().is_some_and(|(line, _)| *line == self.line)
    }

    /// An inline string, which no program takes for a formula. `style` is that of an empty cell in its place.
    fn write_text(&mut self, style: Option<String>) -> std::io::Result<()> {
        let Some(((_, text), later)) = self.texts.split_first().filter(|_| self.has_text()) else {
            return Ok(());
        };
        let style = style.or(self.style.clone().filter(|_| self.line == self.header_line));
        let (reference, prefix) = (format!("{}{}", column_name(self.target), self.line), &self.prefix);
        // A reader would take `_x0041_` for an A.
        let text = text
            .replace(|c: char| c.is_control() || ['\u{fffe}', '\u{ffff}'].contains(&c), " ")
            .replace("_x", "_x005F_x");
        let cell = self.out.create_element(format!("{prefix}c")).with_attribute(("r", &*reference));
        cell.with_attributes(style.as_deref().map(|style| ("s", style)))
            .with_attribute(("t", "inlineStr"))
            .write_inner_content(|out| {
            out.create_element(format!("{prefix}is")).write_inner_content(|out| {
                out.create_element(format!("{prefix}t")).write_text_content(BytesText::new(&text)).map(drop)
            })?;
            Ok(())
        })?;
        self.texts = later;
        Ok(())
    }

    /// Gives whether the element that this event opens is replaced, with all inside it.
    fn write(&mut self, event: Event) -> std::io::Result<bool> {
        let (start, is_empty) = match &event {
            Event::Start(start) => (start, false),
            Event::Empty(start) => (start, true),
            Event::End(end) => {
                match end.local_name().into_inner() {
                    "cols" => self.write_width()?,
                    "row" => self.write_text(None)?,
                    _ => {}
                }
                return self.out.write_event(event).map(|()| false);
            }
            _ => return self.out.write_event(event).map(|()| false),
        };
        let tag = Tag(start);
        let changed = match start.local_name().into_inner() {
            "worksheet" => {
                self.prefix = start.name().0.trim_end_matches("worksheet").to_owned();
                None
            }
            "dimension" => tag.get("ref").and_then(|range| {
                let (first, last) = range.split_once(':').unwrap_or((&range, &range));
                let (row, column) = place_of(last)?;
                Some(with_attributes(
                    start,
                    &[("ref", Some(format!("{first}:{}{}", column_name(column.max(self.target)), row + 1)))],
                ))
            }),
            "cols" if is_empty => return Ok(true),
            "col" => return self.write_columns(start).map(|()| true),
            "sheetData" if !self.has_width => {
                let columns = BytesStart::new(format!("{}cols", self.prefix));
                self.out.write_event(Event::Start(columns.borrow()))?;
                self.write(Event::End(columns.to_end()))?;
                None
            }
            "row" => {
                (self.line, self.columns, self.style) = (tag.number("r").unwrap_or(self.line + 1), 0, None);
                self.has_text().then(|| with_attributes(start, &[("spans", None)]))
            }
            "c" => {
                let column = tag
                    .get("r")
                    .and_then(|reference| place_of(&reference))
                    .map_or(self.columns, |place| place.1);
                self.columns = column + 1;
                if column == self.target && self.has_text() {
                    return self.write_text(tag.get("s")).map(|()| true);
                } else if column > self.target {
                    self.write_text(None)?;
                }
                self.style = tag.get("s");
                None
            }
            _ => None,
        };
        let event = match changed {
            Some(start) if is_empty => Event::Empty(start),
            Some(start) => Event::Start(start),
            None => event,
        };
        self.out.write_event(event).map(|()| false)
    }
}

/// `texts` are by their rows' lines, in order, and start with the header.
pub fn with_column(bytes: &[u8], sheet: usize, texts: &[(usize, String)]) -> Result<Vec<u8>, FileError> {
    let target = free_column(&(workbook::open(bytes)?.1.sheet)(sheet)?)?;
    let (mut archive, mut zip) = (Archive::new(bytes)?, ZipWriter::new(Cursor::new(Vec::new())));
    let path = sheet_path(&mut archive, sheet)?;
    let place = archive.0.index_for_name(&path);
    for index in 0..archive.0.len() {
        if Some(index) != place {
            zip.raw_copy_file(archive.0.by_index_raw(index).map_err(unwritable)?).map_err(unwritable)?;
            continue;
        }
        zip.start_file(&path, SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated))
            .map_err(unwritable)?;
        let (out, header_line) = (Writer::new(std::io::BufWriter::new(&mut zip)), texts[0].0);
        let mut patcher = Patcher {
            out,
            prefix: String::new(),
            target,
            texts,
            header_line,
            has_width: false,
            line: 0,
            columns: 0,
            style: None,
        };
        let (mut reader, mut buffer) = (archive.reader(&path)?, Vec::new());
        loop {
            buffer.clear();
            let event = reader.read_event_into(&mut buffer).map_err(unwritable)?;
            let end = match &event {
                Event::Eof => break,
                Event::Start(start) if ["c", "col"].contains(&start.local_name().into_inner()) => {
                    Some(start.to_end().into_owned())
                }
                _ => None,
            };
            if let (true, Some(end)) = (patcher.write(event)?, end) {
                reader.read_to_end_into(end.name(), &mut buffer).map_err(unwritable)?;
            }
        }
        if let Some((line, _)) = patcher.texts.first() {
            return Err(unwritable(format!("its rows are out of order at line {line}")));
        }
        patcher.out.into_inner().flush()?;
    }
    Ok(zip.finish().map_err(unwritable)?.into_inner())
}

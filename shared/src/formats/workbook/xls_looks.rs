//! How an .xls looks, which calamine does not tell: each cell's format, and what is hidden or raised.
//! The records are those of Microsoft's [MS-XLS].

use std::{
    collections::HashMap,
    io::{Cursor, Read},
    ops::Range,
    rc::Rc,
};

use super::book::Format;

const BOF: u16 = 0x0809;
const EOF: u16 = 0x000a;
const BOUND_SHEET: u16 = 0x0085;
const FONT: u16 = 0x0031;
const FORMAT: u16 = 0x041e;
const XF: u16 = 0x00e0;
const SST: u16 = 0x00fc;
const CONTINUE: u16 = 0x003c;
const ROW: u16 = 0x0208;
const COL_INFO: u16 = 0x007d;
const MUL_RK: u16 = 0x00bd;
const LABEL_SST: u16 = 0x00fd;
/// Number, RK, Formula, BoolErr and LabelSst, which all start with a row, a column and a style.
const CELLS: [u16; 5] = [0x0203, 0x027e, 0x0006, 0x0205, LABEL_SST];

/// Where each run of a string starts, in UTF-16 units, and whether it is raised.
pub type RunStarts = Vec<(usize, bool)>;

#[derive(Default)]
pub struct SheetLooks {
    /// By row and column.
    pub formats: HashMap<(u32, u32), Rc<Format>>,
    pub runs: HashMap<(u32, u32), RunStarts>,
    pub hidden_rows: Vec<Range<u32>>,
    pub hidden_columns: Vec<Range<u32>>,
}

pub struct Looks {
    stream: Vec<u8>,
    sheet_starts: Vec<usize>,
    formats: Vec<Rc<Format>>,
    /// By the number of a shared string.
    runs: HashMap<usize, RunStarts>,
}

fn word(data: &[u8], at: usize) -> u32 {
    data.get(at..at + 2).map_or(0, |bytes| u16::from_le_bytes([bytes[0], bytes[1]]).into())
}

fn double_word(data: &[u8], at: usize) -> usize {
    (word(data, at) | word(data, at + 2) << 16) as usize
}

fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, (data, rest)) =
            (word(stream, 0) as u16, stream.get(4..)?.split_at_checked(word(stream, 2) as usize)?);
        stream = rest;
        Some((kind, data))
    })
}

/// The table of shared strings, which goes on over several records.
struct Strings<'a> {
    current: &'a [u8],
    later: std::vec::IntoIter<&'a [u8]>,
}

impl Strings<'_> {
    fn take(&mut self, count: usize) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        while bytes.len() < count {
            if self.current.is_empty() {
                self.current = self.later.next()?;
            }
            let (taken, rest) = self.current.split_at(self.current.len().min(count - bytes.len()));
            bytes.extend(taken);
            self.current = rest;
        }
        Some(bytes)
    }

    /// Passes over one string, and gives where each of its runs starts, and its font.
    fn next_runs(&mut self) -> Option<Vec<(usize, usize)>> {
        let head = self.take(3)?;
        let (mut chars, mut is_wide) = (word(&head, 0) as usize, head[2] & 1 != 0);
        let runs = if head[2] & 8 != 0 { word(&self.take(2)?, 0) as usize } else { 0 };
        let phonetic = if head[2] & 4 != 0 { double_word(&self.take(4)?, 0) } else { 0 };
        loop {
            let width = if is_wide { 2 } else { 1 };
            let here = chars.min(self.current.len() / width);
            (self.current, chars) = (&self.current[here * width..], chars - here);
            if chars == 0 {
                break;
            }
            // Characters that go on in the next record tell their width again.
            self.current = self.later.next()?;
            is_wide = self.take(1)?[0] & 1 != 0;
        }
        let runs = self
            .take(4 * runs)?
            .chunks(4)
            .map(|run| (word(run, 0) as usize, word(run, 2) as usize))
            .collect();
        self.take(phonetic).map(|_| runs)
    }
}

impl Looks {
    /// `None` for a file older than Excel 97.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let mut stream = Vec::new();
        cfb::CompoundFile::open(Cursor::new(bytes))
            .ok()?
            .open_stream("Workbook")
            .ok()?
            .take(bytes.len() as u64)
            .read_to_end(&mut stream)
            .ok()?;
        let (mut known, mut formats, mut sheet_starts) =
            (HashMap::<u32, Rc<Format>>::new(), Vec::new(), Vec::new());
        let (mut raised_fonts, mut strings, mut last) = (Vec::<bool>::new(), Vec::<&[u8]>::new(), BOF);
        for (kind, data) in records(&stream).take_while(|record| record.0 != EOF) {
            match kind {
                BOUND_SHEET => sheet_starts.push(double_word(data, 0)),
                // No font has the number 4.
                FONT => raised_fonts.extend(std::iter::repeat_n(
                    word(data, 8) == 1,
                    if raised_fonts.len() == 4 { 2 } else { 1 },
                )),
                FORMAT => {
                    let (is_wide, chars) = (data.get(4)? & 1 != 0, data.get(5..)?);
                    let units: Vec<u16> = chars
                        .chunks(if is_wide { 2 } else { 1 })
                        .map(|unit| if is_wide { word(unit, 0) as u16 } else { unit[0].into() })
                        .collect();
                    known.insert(word(data, 0), Format::new(&String::from_utf16_lossy(&units)));
                }
                XF => formats.push(Rc::clone(
                    known.entry(word(data, 2)).or_insert_with(|| Format::built_in(word(data, 2))),
                )),
                SST => strings.push(data.get(8..)?),
                CONTINUE if last == SST => strings.push(data),
                _ => {}
            }
            last = if kind == CONTINUE { last } else { kind };
        }
        let mut strings = Strings { current: &[], later: strings.into_iter() };
        let starts = |runs: Vec<(usize, usize)>| {
            runs.into_iter().map(|(start, font)| (start, raised_fonts.get(font) == Some(&true))).collect()
        };
        let all = std::iter::from_fn(|| strings.next_runs()).map(starts).enumerate();
        let runs = all.filter(|(_, runs): &(usize, RunStarts)| runs.iter().any(|run| run.1)).collect();
        Some(Self { sheet_starts, formats, runs, stream })
    }

    pub fn of_sheet(&self, place: usize) -> SheetLooks {
        let stream =
            self.sheet_starts.get(place).and_then(|&start| self.stream.get(start..)).unwrap_or_default();
        let (mut looks, mut depth) = (SheetLooks::default(), 0);
        for (kind, data) in records(stream) {
            let (first, second) = (word(data, 0), word(data, 2));
            let mut style = |column: u32, at: usize| {
                looks.formats.extend(
                    self.formats
                        .get(word(data, at) as usize)
                        .map(|format| ((first, column), Rc::clone(format))),
                )
            };
            match kind {
                // A chart lies inside its sheet's records.
                BOF => depth += 1,
                EOF if depth <= 1 => break,
                EOF => depth -= 1,
                _ if depth > 1 => {}
                MUL_RK => (0..data.len().saturating_sub(6) / 6)
                    .for_each(|index| style(second + index as u32, 4 + 6 * index)),
                _ if CELLS.contains(&kind) => {
                    style(second, 4);
                    looks.runs.extend(
                        self.runs
                            .get(&double_word(data, 6))
                            .filter(|_| kind == LABEL_SST)
                            .map(|runs| ((first, second), runs.clone())),
                    );
                }
                ROW if word(data, 12) & 0x20 != 0 => looks.hidden_rows.push(first..first + 1),
                COL_INFO if word(data, 8) & 1 != 0 => looks.hidden_columns.push(first..second + 1),
                _ => {}
            }
        }
        looks
    }
}

//! Reads an .xlsx. The libraries that do leave out what is hidden and what is raised.

use std::{collections::HashMap, rc::Rc};

use super::{
    book::{Book, Cell, Content, Epoch, Format, MAX_CELLS, Run, Sheet, Tab, too_many_cells},
    xml::{Archive, Token},
};
use crate::{formats::error::FileError, order::Order, value::Date};

/// The row and the column of a cell such as `AB12`, from 0.
pub fn place_of(reference: &str) -> Option<(u32, u32)> {
    let (letters, digits) = reference.split_at(reference.find(|c: char| c.is_ascii_digit())?);
    let is_sound = (1..=3).contains(&letters.len()) && letters.bytes().all(|byte| byte.is_ascii_uppercase());
    let column = is_sound
        .then(|| letters.bytes().fold(0, |column, letter| column * 26 + u32::from(letter - b'A') + 1))?;
    Some((digits.parse::<u32>().ok()?.checked_sub(1).filter(|row| *row < 1 << 24)?, column - 1))
}

pub fn column_name(column: u32) -> String {
    rust_xlsxwriter::utility::column_number_to_name(column as u16)
}

/// Where the workbook's parts are.
#[derive(Default)]
struct Parts {
    /// Each with its path.
    tabs: Vec<(Tab, String)>,
    strings: Option<String>,
    styles: Option<String>,
    epoch: Epoch,
}

/// By their ids, the kinds and paths of the parts that a part refers to.
fn relations(archive: &mut Archive, path: &str) -> Result<HashMap<String, (String, String)>, FileError> {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
    let mut found = HashMap::new();
    archive.walk(&format!("{folder}_rels/{name}.rels"), &mut |token| {
        if let Token::Open("Relationship", tag) = token {
            let [id, kind, target] = ["Id", "Type", "Target"].map(|name| tag.get(name).unwrap_or_default());
            let path = target.strip_prefix('/').map_or_else(|| format!("{folder}{target}"), str::to_owned);
            found.insert(id, (kind.rsplit('/').next().unwrap_or_default().to_owned(), path));
        }
        Ok(())
    })?;
    Ok(found)
}

fn parts(archive: &mut Archive) -> Result<Parts, FileError> {
    let path_of = |all: &HashMap<String, (String, String)>, kind: &str| {
        all.values().find(|own| own.0 == kind).map(|own| own.1.clone())
    };
    let workbook =
        path_of(&relations(archive, "")?, "officeDocument").unwrap_or("xl/workbook.xml".to_owned());
    let related = relations(archive, &workbook)?;
    let [strings, styles] =
        ["sharedStrings", "styles"].map(|kind| path_of(&related, kind).filter(|path| archive.has(path)));
    let mut parts = Parts { strings, styles, ..Parts::default() };
    archive.walk(&workbook, &mut |token| {
        match token {
            Token::Open("workbookPr", tag) if tag.is_set("date1904") => parts.epoch = Epoch::Mac,
            Token::Open("sheet", tag)
                if let Some((_, path)) =
                    related.get(&tag.get("id").unwrap_or_default()).filter(|own| own.0 == "worksheet") =>
            {
                let is_hidden = tag.get("state").is_some_and(|state| state != "visible");
                parts.tabs.push((Tab { name: tag.get("name").unwrap_or_default(), is_hidden }, path.clone()));
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(parts)
}

pub fn sheet_path(archive: &mut Archive, sheet: usize) -> Result<String, FileError> {
    Ok(parts(archive)?.tabs.swap_remove(sheet).1)
}

/// Excel writes a character that XML lacks as `_x000D_`.
fn unescaped(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(start) = rest.find("_x") {
        let code = rest
            .get(start + 2..start + 7)
            .and_then(|code| u32::from_str_radix(code.strip_suffix('_')?, 16).ok());
        let found = code.and_then(char::from_u32);
        plain += &rest[..start];
        plain.push(found.unwrap_or('_'));
        rest = &rest[start + if found.is_some() { 7 } else { 1 }..];
    }
    plain + rest
}

/// Gathers the runs of one string.
#[derive(Default)]
struct Runs {
    runs: Vec<Run>,
    is_raised: bool,
    is_in_text: bool,
    /// Japanese text may come with its pronunciation.
    is_phonetic: bool,
}

impl Runs {
    fn read(&mut self, token: &Token) {
        match token {
            Token::Open("vertAlign", tag) => {
                self.is_raised = tag.get("val").as_deref() == Some("superscript")
            }
            Token::Close("r") => self.is_raised = false,
            Token::Open("rPh", _) | Token::Close("rPh") => {
                self.is_phonetic = matches!(token, Token::Open(..))
            }
            Token::Open("t", _) if !self.is_phonetic => {
                self.runs.push((String::new(), self.is_raised));
                self.is_in_text = true;
            }
            Token::Close("t") => self.is_in_text = false,
            Token::Text(text) if self.is_in_text => {
                self.runs.last_mut().into_iter().for_each(|run| run.0 += text)
            }
            _ => {}
        }
    }

    fn take(&mut self) -> Content {
        Content::of_runs(self.runs.drain(..).map(|(text, is_raised)| (unescaped(&text), is_raised)).collect())
    }
}

fn shared_strings(archive: &mut Archive, path: &str) -> Result<Vec<Content>, FileError> {
    let (mut strings, mut runs) = (Vec::new(), Runs::default());
    archive.walk(path, &mut |token| {
        match token {
            Token::Close("si") => strings.push(runs.take()),
            token => runs.read(&token),
        }
        (strings.len() <= MAX_CELLS).then_some(()).ok_or_else(too_many_cells)
    })?;
    Ok(strings)
}

/// The number format of each of the cells' styles.
fn formats(archive: &mut Archive, path: &str) -> Result<Vec<Rc<Format>>, FileError> {
    let (mut known, mut formats, mut list) = (HashMap::<u32, Rc<Format>>::new(), Vec::new(), String::new());
    archive.walk(path, &mut |token| {
        match token {
            Token::Open(name @ ("numFmts" | "cellXfs" | "cellStyleXfs" | "dxfs"), _) => {
                list = name.to_owned()
            }
            Token::Open("numFmt", tag) if list == "numFmts" => {
                known.insert(
                    tag.number("numFmtId").unwrap_or(0),
                    Format::new(&tag.get("formatCode").unwrap_or_default()),
                );
            }
            Token::Open("xf", tag) if list == "cellXfs" => {
                let id = tag.number("numFmtId").unwrap_or(0);
                formats.push(Rc::clone(known.entry(id).or_insert_with(|| Format::built_in(id))));
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(formats)
}

/// The cell that is being read.
#[derive(Default)]
struct Open {
    ty: String,
    style: usize,
    value: String,
    is_in_value: bool,
    has_formula: bool,
    runs: Runs,
}

impl Open {
    fn content(&mut self, strings: &[Content]) -> Option<Content> {
        Some(match self.ty.as_str() {
            "inlineStr" => self.runs.take(),
            "str" => Content::Text(unescaped(&self.value).into()),
            _ if self.value.is_empty() => self.has_formula.then_some(Content::Unsaved)?,
            "s" => strings.get(self.value.trim().parse::<usize>().ok()?)?.clone(),
            "b" => Content::Flag(["1", "true"].contains(&self.value.as_str())),
            "e" => Content::Error(self.value.as_str().into()),
            "d" => Content::Text(
                Date::parse(&self.value).and_then(|date| date.iso()).unwrap_or(self.value.clone()).into(),
            ),
            _ => self
                .value
                .trim()
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .map_or_else(|| Content::Text(self.value.as_str().into()), Content::Number),
        })
    }
}

fn sheet(
    archive: &mut Archive,
    path: &str,
    strings: &[Content],
    formats: &[Rc<Format>],
) -> Result<Sheet, FileError> {
    (!archive.has_more_values(path, MAX_CELLS)).then_some(()).ok_or_else(too_many_cells)?;
    let (mut sheet, mut open, general) = (Sheet::default(), Open::default(), Format::new("General"));
    // Rows and cells need not give their places.
    let (mut rows, mut columns) = (0u32, 0u32);
    archive.walk(path, &mut |token| {
        match token {
            Token::Open("col", tag) if tag.is_set("hidden") || tag.number("width") == Some(0.0) => {
                sheet.hidden_columns.push(
                    tag.number("min").unwrap_or(1u32).saturating_sub(1)..tag.number("max").unwrap_or(0),
                );
            }
            Token::Open("row", tag) => {
                (rows, columns) = (tag.number("r").unwrap_or(rows + 1).clamp(1, 1 << 24), 0);
                sheet.hidden_rows.extend(
                    (tag.is_set("hidden") || tag.number("ht") == Some(0.0)).then_some(rows - 1..rows),
                );
            }
            Token::Open("c", tag) => {
                columns =
                    tag.get("r").and_then(|reference| place_of(&reference)).map_or(columns, |place| place.1)
                        + 1;
                open = Open {
                    ty: tag.get("t").unwrap_or_default(),
                    style: tag.number("s").unwrap_or(0),
                    ..Open::default()
                };
            }
            Token::Open("f", _) => open.has_formula = true,
            Token::Open("v", _) | Token::Close("v") => open.is_in_value = matches!(token, Token::Open(..)),
            Token::Text(text) if open.is_in_value => open.value += text,
            Token::Close("c") => {
                let format = Rc::clone(formats.get(open.style).unwrap_or(&general));
                sheet.cells.extend(open.content(strings).map(|content| Cell {
                    row: rows.saturating_sub(1),
                    column: columns - 1,
                    content,
                    format,
                }));
            }
            Token::Open("mergeCell", tag) => {
                let corners = tag
                    .get("ref")
                    .and_then(|range| range.split_once(':').and_then(|(a, b)| place_of(a).zip(place_of(b))));
                sheet.merges.extend(corners.map(|(first, last)| (first.0..last.0 + 1, first.1..last.1 + 1)));
            }
            token => open.runs.read(&token),
        }
        (sheet.cells.len() <= MAX_CELLS).then_some(()).ok_or_else(too_many_cells)
    })?;
    if !sheet.cells.is_sorted_by_key(|cell| (cell.row, cell.column)) {
        sheet.cells.order_by_key(|cell| (cell.row, cell.column));
    }
    Ok(sheet)
}

pub fn open(mut archive: Archive<'_>) -> Result<Book<'_>, FileError> {
    let Parts { tabs, strings, styles, epoch } = parts(&mut archive)?;
    let strings = strings.map_or(Ok(Vec::new()), |path| shared_strings(&mut archive, &path))?;
    let formats = styles.map_or(Ok(Vec::new()), |path| formats(&mut archive, &path))?;
    let (tabs, paths): (Vec<Tab>, Vec<String>) = tabs.into_iter().unzip();
    let sheet =
        move |place: usize| Ok(Sheet { epoch, ..sheet(&mut archive, &paths[place], &strings, &formats)? });
    Ok(Book { tabs, sheet: Box::new(sheet), note: None })
}

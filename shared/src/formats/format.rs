//! The formats that Sayso reads.

use super::FileError;
use crate::notation::lists::{has_several_pairs, records};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// CSV, TSV or Markdown.
    Table,
    Workbook,
    Json,
    JsonLines,
    /// Text under any other name. Unless its content shows a format, each line is a request or bare facts.
    Lines,
    /// Records as `Name: Maria` lines.
    Pairs,
    Xml,
    /// N-Triples too, which is a part of it.
    Turtle,
}

/// Whether it is the line under a Markdown table's header.
pub(super) fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains("--") && line.chars().all(|c| "|-: ".contains(c))
}

impl Format {
    /// By the name's extension.
    pub fn of(name: &str) -> Self {
        match name.rsplit_once('.').unwrap_or_default().1.to_lowercase().as_str() {
            "csv" | "tsv" | "tab" => Self::Table,
            "xlsx" | "xlsm" | "xlsb" | "xls" | "ods" | "numbers" => Self::Workbook,
            "json" | "jsonld" | "srj" => Self::Json,
            "jsonl" | "ndjson" => Self::JsonLines,
            "xml" => Self::Xml,
            "ttl" | "nt" => Self::Turtle,
            _ => Self::Lines,
        }
    }

    /// A file's first bytes overrule its name.
    pub(super) fn or_signed(self, start: &[u8]) -> Result<Self, FileError> {
        let refused = |what: &str| {
            Err(FileError::Whole(format!("it is {what}, and no table; copy its rows into a spreadsheet")))
        };
        match start {
            [b'%', b'P', b'D', b'F', ..] => refused("a PDF"),
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => refused("a picture"),
            [0x1f, 0x8b, ..] => Err(FileError::Whole("it is compressed; unpack it first".to_owned())),
            [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Ok(Self::Workbook),
            _ => Ok(self),
        }
    }

    /// Of typed or pasted text, or of the start of a file whose name tells nothing.
    pub fn of_text(text: &str) -> Self {
        let lines: Vec<&str> =
            text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(50).collect();
        let first = lines.first().map_or("", |first| first.trim());
        let is_row = |line: &&&str| {
            line.trim_start_matches('\t').contains('\t') && !line.contains("\t|") && !line.ends_with(']')
        };
        let opens_list =
            first.strip_prefix('[').is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('{'));
        match () {
            () if opens_list
                || first.starts_with('{')
                    && !first.ends_with('}')
                    && lines.get(1).is_some_and(|next| !next.starts_with('{')) =>
            {
                Self::Json
            }
            () if first.starts_with('{') => Self::JsonLines,
            () if lines.iter().any(|line| is_rule(line))
                || 2 * lines.iter().filter(is_row).count() > lines.len() =>
            {
                Self::Table
            }
            () if lines.len() > 1 && !lines.iter().any(|line| has_several_pairs(line)) && are_pairs(text) => {
                Self::Pairs
            }
            () if lines.len() > 1 && [',', ';'].into_iter().any(|separator| are_cells(&lines, separator)) => {
                Self::Table
            }
            () => Self::Lines,
        }
    }

    /// Whether typed text is the facts of one request, and no file's worth of them.
    pub fn is_one_input(text: &str) -> bool {
        Self::of_text(text) == Self::Lines && records(text).map_or(true, |records| records.len() <= 1)
    }
}

/// A name that waits for its pairs may be where a sample of the text ends.
fn are_pairs(text: &str) -> bool {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines = text.trim_end().lines().count();
    records(&text).map_or_else(|line| line == lines && lines > 50, |records| !records.is_empty())
}

/// Whether each line has the separator as often as the first, and none is in a notation for facts.
fn are_cells(lines: &[&str], separator: char) -> bool {
    let count =
        |line: &str| line.split('"').step_by(2).map(|part| part.matches(separator).count()).sum::<usize>();
    let is_row = |line: &&str| {
        count(line) == count(lines[0]) && !line.contains(['[', '|']) && !has_several_pairs(line)
    };
    count(lines[0]) > 0 && lines.iter().all(is_row)
}

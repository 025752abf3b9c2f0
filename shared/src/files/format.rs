//! The formats that Sayso reads.

use super::FileError;
use crate::notation::lists::pair;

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
            "json" => Self::Json,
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
            () if lines.len() > 1
                && lines.iter().all(|line| {
                    pair(line)
                        .is_some_and(|pair| !pair.value.contains(": ") || !pair.value.contains([';', ',']))
                }) =>
            {
                Self::Pairs
            }
            () => Self::Lines,
        }
    }
}

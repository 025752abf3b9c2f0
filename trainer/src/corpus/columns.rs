//! The options that say how to read a table.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use shared::{
    formats::{FileError, ReadOptions},
    table::style::{Style, style_in},
};

use crate::disk::files::read_text;

#[derive(Debug, Clone, Default, PartialEq, Eq, clap::Args)]
pub struct ColumnArgs {
    /// A TOML file that says how to read and word each column; `sayso style` prints one to start from
    #[arg(long, value_name = "FILE")]
    pub style: Option<PathBuf>,
    /// The column that names what each row is about, or a pattern such as 'penguin {row}' [default: the likeliest]
    #[arg(long, value_name = "COLUMN")]
    subject: Option<String>,
    /// The table's column of example texts [default: text, or a ref, target or description that holds sentences]
    #[arg(long, value_name = "COLUMN")]
    text_column: Option<String>,
    /// A workbook's sheet [default: the first with rows]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Reading {
    pub options: ReadOptions,
    /// The style's file and its text, to place a mistake in.
    style_file: Option<(PathBuf, String)>,
}

impl ColumnArgs {
    pub fn reading(&self) -> Result<Reading> {
        let style_file =
            self.style.as_ref().map(|path| anyhow::Ok((path.clone(), read_text(path)?))).transpose()?;
        let parse = |(path, text): &(PathBuf, String)| {
            Style::from_toml(text).with_context(|| format!("cannot use the style {}", path.display()))
        };
        let mut style = style_file.as_ref().map(parse).transpose()?;
        if let Some(subject) = &self.subject {
            let style = style.get_or_insert_default();
            style.subject = Some(subject.clone());
            style.check()?;
        }
        let options = ReadOptions {
            style,
            text: self.text_column.clone(),
            wants_texts: false,
            sheet: self.sheet.clone(),
            keeps_asides: false,
            knowledge: None,
        };
        Ok(Reading { options, style_file })
    }
}

impl Reading {
    /// Its style, if that came in a chat model's answer.
    pub fn answered_style(&self) -> Option<&Style> {
        self.options
            .style
            .as_ref()
            .filter(|_| self.style_file.as_ref().is_some_and(|(_, text)| style_in(text).is_some()))
    }

    /// With the style's line, where the style is at fault.
    pub fn explain(&self, error: FileError) -> anyhow::Error {
        match (error, &self.style_file) {
            (FileError::Style(mistake), Some((path, text)))
                if mistake.path.last().is_some_and(|name| text.contains(name)) =>
            {
                anyhow!(mistake.in_file(text))
                    .context(format!("it does not suit the style {}", path.display()))
            }
            (error, _) => error.into(),
        }
    }
}

//! A style as a TOML file.

use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::{
    answer::style_in,
    check::{Mistake, check_format},
    keys::{FORMAT, Style},
};

const MAX_QUOTED: usize = 120;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct StyleFileError {
    pub line: usize,
    pub cause: String,
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Where the last key of a path stands, or the name that ends it.
fn offset_of(text: &str, table: &DeTable, path: &[String]) -> Option<usize> {
    let (wanted, rest) = path.split_first()?;
    let (key, value) = table.iter().find(|(key, _)| key.get_ref() == wanted)?;
    let inside = match value.get_ref() {
        DeValue::Table(inner) => offset_of(text, inner, rest),
        _ => rest
            .first()
            .filter(|name| !name.is_empty())
            .and_then(|name| text[value.span()].rfind(&format!("{name}\"")))
            .map(|at| value.span().start + at),
    };
    Some(inside.unwrap_or(key.span().start))
}

impl StyleFileError {
    /// A chat model does not count the lines of its answer.
    fn quoting(self, text: &str) -> Self {
        let line: String =
            text.lines().nth(self.line - 1).unwrap_or_default().trim().chars().take(MAX_QUOTED).collect();
        let quote = if line.is_empty() { line } else { format!(" (in `{line}`)") };
        Self { cause: format!("{}{quote}. Correct that, and give the whole style again", self.cause), ..self }
    }
}

impl Mistake {
    /// With its line in the `text` that the style was read from.
    pub fn in_file(self, text: &str) -> StyleFileError {
        let style = style_in(text);
        let toml = style.as_deref().unwrap_or(text);
        let offset = DeTable::parse(toml).ok().and_then(|table| offset_of(toml, table.get_ref(), &self.path));
        let error = StyleFileError { line: line_at(toml, offset.unwrap_or(0)), cause: self.cause };
        if style.is_some() { error.quoting(text) } else { error }
    }
}

pub fn toml_key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if is_bare { name.to_owned() } else { inline(&name.into()) }
}

/// On one line, where the library would give each table a header of its own.
fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => toml::Value::from(text.as_str()).to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<String>>().join(", ")),
        Value::Object(members) => {
            format!("{{ {} }}", members.iter().map(assignment).collect::<Vec<String>>().join(", "))
        }
        other => other.to_string(),
    }
}

fn assignment((name, value): (&String, &Value)) -> String {
    format!("{} = {}", toml_key(name), inline(value))
}

/// `path` goes before the headers of a further text's tables.
fn lines_of(style: &Value, path: &str) -> Vec<String> {
    let members = |value: &Value| value.as_object().cloned().unwrap_or_default();
    let of_member = |(name, value): (&String, &Value)| match (name.as_str(), value) {
        ("plan" | "when", Value::Array(items)) if name == "plan" || items.len() > 1 => {
            format!(
                "{name} = [\n{}]",
                items.iter().map(|item| format!("  {},\n", inline(item))).collect::<String>()
            )
        }
        _ => assignment((name, value)),
    };
    let mut lines: Vec<String> = Vec::new();
    for (name, value) in &members(style) {
        for (own, keys) in members(value).iter().filter(|_| name == "columns" || name == "texts") {
            let path = format!("{path}{name}.{}", toml_key(own));
            match name.as_str() {
                "texts" => lines
                    .extend([format!("\n[{path}]")].into_iter().chain(lines_of(keys, &format!("{path}.")))),
                _ if members(keys).is_empty() => {}
                _ => lines
                    .extend([format!("\n[{path}]")].into_iter().chain(members(keys).iter().map(of_member))),
            }
        }
        lines.extend((name != "columns" && name != "texts").then(|| of_member((name, value))));
    }
    lines
}

impl Style {
    /// The text may be a chat model's whole answer.
    pub fn from_toml(text: &str) -> Result<Self, StyleFileError> {
        match style_in(text) {
            Some(style) => Self::parse(&style).map_err(|error| error.quoting(text)),
            None => Self::parse(text),
        }
    }

    fn parse(text: &str) -> Result<Self, StyleFileError> {
        let located = |error: toml::de::Error| StyleFileError {
            line: line_at(text, error.span().map_or(0, |span| span.start)),
            cause: error.message().trim().replace('\n', "; "),
        };
        // The version comes first, since a later format may differ in everything else.
        if let Some(format) =
            text.parse::<toml::Table>().map_err(located)?.get("format").and_then(toml::Value::as_integer)
        {
            check_format(format as u64).map_err(|mistake| mistake.in_file(text))?;
        }
        let style: Self = toml::from_str(text).map_err(located)?;
        style.check().map_err(|mistake| mistake.in_file(text))?;
        Ok(style)
    }

    pub fn to_toml(&self) -> String {
        lines_of(&serde_json::json!(Self { format: Some(FORMAT), ..self.clone() }), "").join("\n") + "\n"
    }
}

//! Triples: `subject | predicate | object`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::error::{FactsError, MAX_FACTS, check_part, excerpt};
use crate::value::Value;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[String; 3]", into = "[String; 3]")]
pub struct Triple {
    pub subject: String,
    pub predicate: String,
    pub object: String,
}

impl Triple {
    pub fn new(subject: &str, predicate: &str, object: &str) -> Self {
        let [subject, predicate, object] = [subject, predicate, object].map(|part| part.trim().to_owned());
        Self { subject, predicate, object }
    }
}

impl From<[String; 3]> for Triple {
    fn from([subject, predicate, object]: [String; 3]) -> Self {
        Self::new(&subject, &predicate, &object)
    }
}

impl From<Triple> for [String; 3] {
    fn from(triple: Triple) -> Self {
        [triple.subject, triple.predicate, triple.object]
    }
}

/// A value in WebNLG's notations, where underscores and enclosing quotes are markup. An address or a file keeps its underscores.
pub fn without_markup(value: &str) -> String {
    let value = value.trim();
    let quoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let value = quoted.filter(|inner| !inner.contains('"')).unwrap_or(value);
    let is_file = value.rsplit_once('.').is_some_and(|(_, ending)| {
        (2..=4).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    let is_address = !value.contains(' ')
        && (value.contains('@')
            || value.contains("://")
            || is_file && !value.starts_with(char::is_uppercase));
    if is_address { value.to_owned() } else { value.replace('_', " ").trim().to_owned() }
}

impl FromStr for Triple {
    type Err = FactsError;

    fn from_str(line: &str) -> Result<Self, FactsError> {
        // Spaced bars come first, so that a value may hold a bare one.
        let split = |bar: &str| <[&str; 3]>::try_from(line.split(bar).collect::<Vec<_>>()).ok();
        let parts = split(" | ").or_else(|| split("|"));
        let [subject, predicate, object] =
            parts.ok_or_else(|| FactsError::NotATriple(excerpt(line.trim())))?;
        Ok(Self::new(&without_markup(subject), predicate, &without_markup(object)))
    }
}

impl fmt::Display for Triple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} | {} | {}", self.subject, self.predicate, self.object)
    }
}

/// One or more triples with no empty part.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Triples {
    triples: Vec<Triple>,
    pub(super) values: Option<Vec<Value>>,
}

impl Triples {
    pub fn new(triples: Vec<Triple>) -> Result<Self, FactsError> {
        if triples.is_empty() {
            return Err(FactsError::Empty);
        }
        if triples.len() > MAX_FACTS {
            return Err(FactsError::TooMany);
        }
        for (index, triple) in triples.iter().enumerate() {
            for (role, part) in
                [("subject", &triple.subject), ("predicate", &triple.predicate), ("object", &triple.object)]
            {
                check_part(index + 1, part)?;
                if part.is_empty() {
                    return Err(FactsError::EmptyPart { fact: index + 1, role });
                }
            }
        }
        Ok(Self { triples, values: None })
    }

    pub fn as_slice(&self) -> &[Triple] {
        &self.triples
    }
}

/// A triple a line. On one line, semicolons may part them.
impl FromStr for Triples {
    type Err = FactsError;

    fn from_str(text: &str) -> Result<Self, FactsError> {
        let holds_several = |line: &str| line.split(';').filter(|part| part.contains('|')).nth(1).is_some();
        let parts = text.lines().flat_map(|line| {
            let several = holds_several(line) && line.parse::<Triple>().is_err();
            line.split(move |c| several && c == ';')
        });
        let parts = parts.filter(|part| !part.trim().is_empty()).take(MAX_FACTS + 1);
        Self::new(parts.map(str::parse).collect::<Result<_, _>>()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_lines_and_drops_markup() {
        let expected =
            [Triple::new("Ada Quill", "birth_place", "Łódź"), Triple::new("Łódź", "motto", "a; b")];
        let text = "Ada_Quill | birth_place | Łódź\r\n\r\nŁódź|motto|\"a; b\"\n";
        assert_eq!(text.parse::<Triples>().unwrap().as_slice(), expected);
        assert_eq!("a | p | b; b | q | c".parse::<Triples>().unwrap().as_slice().len(), 2);
        for kept in ["maria_lopez@example.com", "https://example.com/a_b", "annual_report.pdf"] {
            assert_eq!(format!("a | p | {kept}").parse::<Triple>().unwrap().object, kept);
        }
        assert_eq!("a | p | x|y".parse::<Triple>().unwrap().object, "x|y");
    }

    #[test]
    fn names_the_cause_of_each_fault() {
        for (text, expected) in [
            ("a | p", FactsError::NotATriple("a | p".into())),
            ("a | p | b\nb |  | c", FactsError::EmptyPart { fact: 2, role: "predicate" }),
        ] {
            assert_eq!(text.parse::<Triples>(), Err(expected));
        }
    }
}

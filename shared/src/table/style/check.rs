//! A style's mistakes, each with the key that holds it.

use std::collections::HashSet;

use super::keys::{ColumnStyle, FORMAT, Kind, ROW_NUMBER, Style};
use crate::{
    facts::{MAX_VALUE_CHARS, excerpt, slot_key},
    plan::Template,
    value::{DatePattern, NumberFormat},
};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Mistake {
    /// The keys that lead to it, and perhaps a name inside the last one's value.
    pub path: Vec<String>,
    pub cause: String,
}

fn ensure(holds: bool, path: &[&str], cause: impl FnOnce() -> String) -> Result<(), Mistake> {
    if holds {
        Ok(())
    } else {
        Err(Mistake { path: path.iter().map(|&key| key.to_owned()).collect(), cause: cause() })
    }
}

pub(super) fn check_format(format: u64) -> Result<(), Mistake> {
    ensure((1..=FORMAT).contains(&format), &["format"], || {
        format!("the style has format version {format}, and this Sayso reads up to version {FORMAT}")
    })
}

impl ColumnStyle {
    /// The first key that is at fault, and why.
    pub fn mistake(&self) -> Option<(&'static str, String)> {
        let phrases = [
            ("say", &self.say),
            ("yes", &self.yes),
            ("no", &self.no),
            ("name", &self.name),
            ("unit", &self.unit),
        ];
        for (key, phrase) in phrases.into_iter().filter_map(|(key, phrase)| Some((key, phrase.as_deref()?))) {
            let has_other_braces = phrase.replace("{}", "").contains(['{', '}']);
            let cause = match (key, phrase.matches("{}").count()) {
                _ if phrase.chars().count() > MAX_VALUE_CHARS => {
                    format!("is longer than {MAX_VALUE_CHARS} characters")
                }
                _ if phrase.contains(char::is_control) => {
                    "holds a line break or another control character".to_owned()
                }
                ("say", _) if has_other_braces => {
                    "may hold only an empty {}, which stands for this column's value".to_owned()
                }
                ("say", 1) if self.is_yes_no() => {
                    "does not suit a yes/no column, which takes yes and no".to_owned()
                }
                ("say", 0 | 2..) => {
                    "must hold {} once, where the value goes, as in \"was made by {}\"".to_owned()
                }
                ("yes" | "no", 1..) => "has no value to put into {}".to_owned(),
                ("yes" | "no", _) if !self.is_yes_no() => "is only for a column of kind yes-no".to_owned(),
                ("unit", _) if phrase.contains(['{', '}', '_', '@']) => {
                    "must be plain words or a sign, such as kg or $".to_owned()
                }
                ("name", _) if phrase.trim().is_empty() => "is empty".to_owned(),
                _ => continue,
            };
            return Some((key, cause));
        }
        let date = self.date.as_deref().and_then(|pattern| DatePattern::parse(pattern).err());
        let number = self.number.as_deref().and_then(|format| NumberFormat::parse(format).err());
        let list = (self.list.as_deref() == Some("")).then(|| "needs a separator, such as \",\"".to_owned());
        let decimal =
            self.decimal.filter(|mark| !".,".contains(*mark)).map(|_| "must be \".\" or \",\"".to_owned());
        let causes = [("date", date), ("number", number), ("list", list), ("decimal", decimal)];
        causes.into_iter().find_map(|(key, cause)| Some((key, cause?)))
    }
}

impl Style {
    fn plan_names(&self) -> impl Iterator<Item = &str> {
        self.plan.iter().flatten().flatten().map(|step| Template::name_of(step))
    }

    /// That a style which names format 1 has only that format's keys.
    fn check_format_one(&self) -> Result<(), Mistake> {
        let lacks = |is_used: bool, path: &[&str]| {
            ensure(!is_used, path, || format!("this {} needs format = {FORMAT}", path[path.len() - 1]))
        };
        lacks(self.noun.is_some(), &["noun"])?;
        lacks(self.today.is_some(), &["today"])?;
        self.columns.iter().try_for_each(|(name, column)| {
            lacks(column.unit.is_some(), &["columns", name, "unit"])?;
            lacks(
                matches!(column.kind, Some(Kind::Words | Kind::Noun | Kind::Person)),
                &["columns", name, "kind"],
            )
        })
    }

    pub fn check(&self) -> Result<(), Mistake> {
        check_format(self.format.unwrap_or(FORMAT))?;
        if self.format == Some(1) {
            self.check_format_one()?;
        }
        let is_noun = |noun: &String| {
            noun.contains(char::is_alphabetic)
                && noun.len() <= 60
                && !noun.contains(|c: char| c.is_control() || "{}.!?".contains(c))
        };
        ensure(self.noun.as_ref().is_none_or(is_noun), &["noun"], || {
            "the noun must say what a row is in a word or two, such as \"city\"".to_owned()
        })?;
        let subject = self.subject.as_deref().unwrap_or("name");
        let is_balanced = subject.matches(['{', '}']).count() == 2 * self.subject_columns().len()
            || !subject.contains(['{', '}']);
        ensure(
            is_balanced && self.subject_columns().iter().all(|name| !name.trim().is_empty()),
            &["subject"],
            || {
                "the subject must be a column, or a pattern with columns in braces, such as \"penguin {id}\""
                    .to_owned()
            },
        )?;
        ensure(self.words != Some(0), &["words"], || "words must be at least 1".to_owned())?;
        let mut keys: HashSet<String> = HashSet::new();
        for name in self.plan_names() {
            ensure(keys.insert(slot_key(name)), &["plan", name], || {
                format!("the plan names \"{name}\" twice")
            })?;
        }
        for (name, column) in &self.columns {
            if let Some((key, cause)) = column.mistake() {
                ensure(false, &["columns", name, key], || {
                    format!("the {key} of \"{}\" {cause}", excerpt(name))
                })?;
            }
        }
        Ok(())
    }

    /// That a table has each column which it names.
    pub fn check_columns(&self, columns: &[String]) -> Result<(), Mistake> {
        let keys: HashSet<String> = columns.iter().map(|name| slot_key(name)).collect();
        let subject = self
            .subject_columns()
            .into_iter()
            .filter(|name| *name != ROW_NUMBER)
            .map(|name| ("subject", name));
        let named = subject
            .chain(self.pronoun_column().map(|name| ("pronoun", name)))
            .chain(self.plan_names().map(|name| ("plan", name)))
            .chain(
                self.columns.keys().filter(|name| *name != ROW_NUMBER).map(|name| ("columns", name.as_str())),
            );
        for (key, name) in named {
            ensure(keys.contains(&slot_key(name)), &[key, name], || {
                let distance = |column: &&String| strsim::levenshtein(&slot_key(column), &slot_key(name));
                let nearest =
                    columns.iter().min_by_key(distance).filter(|column| 3 * distance(column) <= name.len());
                let hint = nearest.map_or_else(
                    || format!(", only {}", excerpt(&columns.join(", "))),
                    |near| format!(", but there is \"{near}\""),
                );
                format!("there is no column called \"{}\"{hint}", excerpt(name))
            })?;
        }
        Ok(())
    }
}

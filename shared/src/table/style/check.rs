//! A style's mistakes, each with the key that holds it.

use std::collections::HashSet;

use super::keys::{ColumnStyle, FORMAT, Kind, ROW_NUMBER, Style, is_phrase};
use crate::{
    facts::{MAX_VALUE_CHARS, excerpt, slot_key},
    plan::Template,
    value::{DatePattern, NumberFormat},
};

const MAX_TEXTS: usize = 10;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Mistake {
    /// The keys that lead to it, and perhaps a name inside the last one's value.
    pub path: Vec<String>,
    pub cause: String,
}

pub(super) fn ensure(holds: bool, path: &[&str], cause: impl FnOnce() -> String) -> Result<(), Mistake> {
    if holds {
        Ok(())
    } else {
        Err(Mistake { path: path.iter().map(|&key| key.to_owned()).collect(), cause: cause() })
    }
}

impl Mistake {
    fn in_text(self, name: &str) -> Self {
        Self { path: [vec!["texts".to_owned(), name.to_owned()], self.path].concat(), ..self }
    }
}

pub(super) fn check_format(format: u64) -> Result<(), Mistake> {
    ensure((1..=FORMAT).contains(&format), &["format"], || {
        format!("the style has format version {format}, and this Sayso reads up to version {FORMAT}")
    })
}

impl ColumnStyle {
    /// The first key that is at fault, the text in it if that can be told, and why.
    pub fn mistake(&self) -> Option<(&'static str, &str, String)> {
        let single = [("yes", &self.yes), ("no", &self.no), ("name", &self.name), ("unit", &self.unit)];
        let phrases = (self.say.iter().map(|say| ("say", say)))
            .chain(self.when.iter().flat_map(|case| &case.say).map(|say| ("when", say)))
            .chain(single.into_iter().filter_map(|(key, phrase)| Some((key, phrase.as_ref()?))));
        for (key, phrase) in phrases {
            let cause = match key {
                _ if phrase.chars().count() > MAX_VALUE_CHARS => {
                    format!("is longer than {MAX_VALUE_CHARS} characters")
                }
                _ if phrase.contains(char::is_control) => {
                    "holds a line break or another control character".to_owned()
                }
                "say" | "when" if let Some(cause) = self.wording_mistake(phrase, key == "when") => cause,
                "yes" | "no" if phrase.contains("{}") => "has no value to put into {}".to_owned(),
                "yes" | "no" if !self.is_yes_no() => "is only for a column of kind yes-no".to_owned(),
                "unit" if phrase.contains(['{', '}', '_', '@']) => {
                    "must be plain words or a sign, such as kg or $".to_owned()
                }
                "name" if phrase.trim().is_empty() => "is empty".to_owned(),
                _ => continue,
            };
            return Some((key, phrase, cause));
        }
        let date = self.date.as_deref().and_then(|pattern| DatePattern::parse(pattern).err());
        let number = self.number.as_deref().and_then(|format| NumberFormat::parse(format).err());
        let list = (self.list.as_deref() == Some("")).then(|| "needs a separator, such as \",\"".to_owned());
        let decimal =
            self.decimal.filter(|mark| !".,".contains(*mark)).map(|_| "must be \".\" or \",\"".to_owned());
        let causes = [("date", date), ("number", number), ("list", list), ("decimal", decimal)];
        causes.into_iter().find_map(|(key, cause)| Some((key, "", cause?))).or_else(|| self.derived_mistake())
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
        let keys = [
            ("noun", self.noun.is_some()),
            ("scene", self.scene.is_some()),
            ("known", self.known.is_some()),
            ("today", self.today.is_some()),
            ("lead", self.lead.is_some()),
            ("sentence_words", self.sentence_words.is_some()),
            ("characters", self.characters.is_some()),
            ("optional", !self.optional.is_empty()),
            ("variety", self.variety.is_some()),
            ("texts", !self.texts.is_empty()),
        ];
        keys.into_iter().try_for_each(|(key, is_used)| lacks(is_used, &[key]))?;
        self.columns.iter().try_for_each(|(name, column)| {
            lacks(column.unit.is_some(), &["columns", name, "unit"])?;
            let key = column.names().first().map_or("say", |found| found.0);
            lacks(column.depends_on_row(), &["columns", name, key])?;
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
        for (key, count) in
            [("words", self.words), ("sentence_words", self.sentence_words), ("characters", self.characters)]
        {
            ensure(count != Some(0), &[key], || format!("{key} must be at least 1"))?;
        }
        let mut keys: HashSet<String> = HashSet::new();
        for name in self.plan_names() {
            ensure(keys.insert(slot_key(name)), &["plan", name], || {
                format!("the plan names \"{name}\" twice")
            })?;
        }
        for (name, column) in &self.columns {
            if let Some((key, text, cause)) = column.mistake() {
                ensure(false, &["columns", name, key, text], || {
                    format!("the {key} of \"{}\" {cause}", excerpt(name))
                })?;
            }
        }
        self.check_operands()?;
        ensure(self.texts.len() <= MAX_TEXTS, &["texts"], || {
            format!("a style has {MAX_TEXTS} further texts at most")
        })?;
        self.texts
            .iter()
            .try_for_each(|(name, text)| text.check_as_text(name).map_err(|mistake| mistake.in_text(name)))
    }

    /// A further text says the same figures in other words, so it can neither read nor derive them in another way.
    fn check_as_text(&self, name: &str) -> Result<(), Mistake> {
        let is_name =
            name.contains(char::is_alphanumeric) && !name.contains(char::is_control) && name.len() <= 60;
        ensure(is_name, &[], || "a further text needs a short name, as in [texts.summary]".to_owned())?;
        ensure(self.texts.is_empty(), &["texts"], || "a further text has none of its own".to_owned())?;
        for (name, column) in &self.columns {
            let ColumnStyle { say, when, yes, no, name: own, number, unit, skip, .. } = column.clone();
            let wording =
                ColumnStyle { say, when, yes, no, name: own, number, unit, skip, ..ColumnStyle::default() };
            ensure(*column == wording, &["columns", name], || {
                "in a further text, a column takes only say, when, yes, no, name, number, unit and skip"
                    .to_owned()
            })?;
        }
        self.check()
    }

    /// That a table has each column which it names.
    pub fn check_columns(&self, columns: &[String]) -> Result<(), Mistake> {
        let in_table: HashSet<String> = columns.iter().map(|name| slot_key(name)).collect();
        self.check_added(&|name| in_table.contains(&slot_key(name)))?;
        let all = self.with_added_columns(columns.to_vec());
        self.check_names(self, &all)?;
        self.texts.iter().try_for_each(|(name, text)| {
            text.check_names(self, &text.with_added_columns(all.clone()))
                .map_err(|mistake| mistake.in_text(name))
        })
    }

    /// `whole` is this style, or the one whose further text it is.
    fn check_names(&self, whole: &Self, columns: &[String]) -> Result<(), Mistake> {
        let keys: HashSet<String> = columns.iter().map(|name| slot_key(name)).collect();
        let is_column = |name: &&str| self.subject.as_deref() != Some(name) || !is_phrase(name);
        let subject = self.subject_columns().into_iter().filter(is_column).map(|name| ("subject", name));
        let named = subject
            .chain(self.pronoun_column().map(|name| ("pronoun", name)))
            .chain(self.plan_names().map(|name| ("plan", name)))
            .chain(self.scene.as_deref().map(|name| ("scene", name)))
            .chain(self.lead.as_deref().map(|name| ("lead", name)))
            .chain(self.optional.iter().map(|name| ("optional", name.as_str())))
            .chain(self.columns.keys().map(|name| ("columns", name.as_str())));
        let mut paths: Vec<(Vec<&str>, String)> =
            named.map(|(key, name)| (vec![key], name.to_owned())).collect();
        for (column, keys) in &self.columns {
            paths.extend(keys.names().into_iter().map(|(key, name)| (vec!["columns", column, key], name)));
        }
        for (path, name) in &paths {
            let is_number = name == ROW_NUMBER && !["plan", "lead", "optional"].contains(&path[0]);
            let is_known = keys.contains(&slot_key(name)) || is_number || whole.is_part(name);
            ensure(is_known, &[&path[..], &[name]].concat(), || {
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

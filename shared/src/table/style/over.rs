//! A user's style over the schema that Sayso detected.

use indexmap::IndexMap;

use super::keys::{ColumnStyle, Kind, PronounChoice, ROW_NUMBER, Style};
use crate::{english::indefinite_article, facts::slot_key, table::header::Header};

impl ColumnStyle {
    fn kind_over(&self, detected: &Self) -> Option<Kind> {
        match () {
            () if self.kind.is_some() => self.kind,
            () if self.is_yes_no() => Some(Kind::YesNo),
            () if self.date.is_some() => Some(Kind::Date),
            () if self.list.is_some() && !matches!(detected.kind, Some(Kind::Noun | Kind::Person)) => {
                Some(Kind::List)
            }
            () if (!self.say.is_empty() || self.number.is_some() || self.unit.is_some())
                && detected.is_yes_no() =>
            {
                Some(Kind::Text)
            }
            // Figures whose decimal mark was unsure were to stay as typed.
            () if self.decimal.is_some() && detected.kind == Some(Kind::Text) => Some(Kind::Amount),
            () => detected.kind,
        }
    }

    /// These keys, and those of `detected` that they do not contradict.
    pub fn over(&self, detected: &Self) -> Self {
        let kind = self.kind_over(detected);
        let is_agreed = kind == detected.kind;
        let agreed = |own: &Option<String>, theirs: &Option<String>| {
            own.clone().or_else(|| theirs.clone().filter(|_| is_agreed))
        };
        let is_as_typed = self.kind == Some(Kind::Text);
        let mut missing = self.missing.clone();
        let is_kept = |marker: &&String| {
            !(self.missing.contains(marker) || is_as_typed && marker.contains(char::is_numeric))
        };
        missing.extend(detected.missing.iter().filter(is_kept).cloned());
        let mut values = self.values.clone();
        let is_open = |cell: &String| {
            !is_as_typed && self.values.keys().all(|own| own.to_lowercase() != cell.to_lowercase())
        };
        values.extend(detected.values.clone().into_iter().filter(|(cell, _)| is_open(cell)));
        // A workbook's format is how its cells look, whatever they are. Sayso's own rounding is only for figures.
        let is_look = |format: &String| {
            !matches!(format.trim_end_matches(['#', '.']), "#,##0" | "0")
                && !matches!(kind, Some(Kind::YesNo | Kind::Date | Kind::List))
        };
        Self {
            say: if self.say.is_empty() && is_agreed { &detected.say } else { &self.say }.clone(),
            when: if self.when.is_empty() { &detected.when } else { &self.when }.clone(),
            // Another's no would not be the opposite of this yes.
            no: agreed(&self.no, &detected.no.clone().filter(|_| self.yes.is_none())),
            yes: agreed(&self.yes, &detected.yes),
            name: self.name.clone().or_else(|| detected.name.clone()),
            kind,
            date: agreed(&self.date, &detected.date),
            decimal: self
                .decimal
                .or(detected.decimal.filter(|_| !matches!(kind, Some(Kind::Text | Kind::List)))),
            number: agreed(&self.number, &detected.number)
                .or_else(|| detected.number.clone().filter(is_look)),
            // The user's own wording has the unit in the user's own words, and another name may have another unit.
            unit: self.unit.clone().or_else(|| {
                detected.unit.clone().filter(|_| {
                    self.say.is_empty()
                        && self.name.as_ref().is_none_or(|name| Header::new(name).unit.is_none())
                })
            }),
            case: self.case.or(detected.case),
            list: agreed(&self.list, &detected.list),
            values,
            missing,
            skip: self.skip.or(detected
                .skip
                .filter(|_| self.say.is_empty() && self.number.is_none() && self.when.is_empty())),
            ..if self.is_derived() || !detected.is_derived() { self } else { detected }.clone()
        }
    }
}

impl Style {
    /// This style, with what it leaves open taken from the one `detected` in a file.
    pub fn over(&self, detected: &Self) -> Self {
        let (mut own, mut columns) = (self.columns_by_key(), detected.columns.clone());
        let counted: Vec<String> = self
            .columns
            .values()
            .flat_map(ColumnStyle::said_or_computed)
            .map(|name| slot_key(&name))
            .collect();
        for (name, column) in &mut columns {
            // A column of 0 and 1 that a wording says or a formula uses holds figures.
            if column.is_yes_no() && column.yes.is_none() && counted.contains(&slot_key(name)) {
                column.kind = Some(Kind::Count);
            }
            if let Some(own) = own.swap_remove(&slot_key(name)) {
                *column = own.over(column);
            }
        }
        let others = self.columns.iter().filter(|(name, _)| own.contains_key(&slot_key(name)));
        columns.extend(others.map(|(name, own)| (name.clone(), own.over(&ColumnStyle::default()))));
        // The detected noun is the detected subject's.
        let is_same_subject = self.subject.is_none()
            || self.subject.as_deref().map(slot_key) == detected.subject.as_deref().map(slot_key);
        let settles_reference =
            matches!(self.pronoun, Some(PronounChoice::Fixed(_))) || self.format == Some(1);
        let is_table = detected.columns.contains_key(ROW_NUMBER);
        let unnamed = self
            .noun
            .as_ref()
            .filter(|_| is_table)
            .map(|noun| format!("{} {noun}", indefinite_article(noun)));
        Self {
            // Its keys may be of any format now.
            format: None,
            subject: self.subject.clone().or_else(|| detected.subject.clone()).or(unnamed),
            noun: self
                .noun
                .clone()
                .or_else(|| detected.noun.clone().filter(|_| is_same_subject && !settles_reference)),
            pronoun: self.pronoun.clone().or_else(|| detected.pronoun.clone()),
            scene: self.scene.clone().or_else(|| detected.scene.clone()),
            plan: self.plan.clone().or_else(|| detected.plan.clone()),
            words: self.words.or(detected.words),
            lead: self.lead.clone().or_else(|| detected.lead.clone()),
            sentence_words: self.sentence_words.or(detected.sentence_words),
            characters: self.characters.or(detected.characters),
            optional: if self.optional.is_empty() { &detected.optional } else { &self.optional }.clone(),
            variety: self.variety.or(detected.variety),
            known: self.known,
            today: self.today.clone().or_else(|| detected.today.clone()),
            columns,
            texts: if self.texts.is_empty() { &detected.texts } else { &self.texts }.clone(),
            statistics: self.statistics.clone().or_else(|| detected.statistics.clone()),
            sample: self.sample.clone().or_else(|| detected.sample.clone()),
            examples: None,
        }
    }

    /// The whole style of one of its further `texts`.
    pub fn of_text(&self, text: &Self) -> Self {
        let mut style = Self {
            subject: text.subject.clone().or_else(|| self.subject.clone()),
            texts: IndexMap::new(),
            ..text.over(self)
        };
        style.noun = text.noun.clone().or_else(|| self.noun.clone());
        for (name, column) in &mut style.columns {
            column.unit = column.unit.take().or_else(|| self.column(name)?.unit.clone());
        }
        style
    }
}

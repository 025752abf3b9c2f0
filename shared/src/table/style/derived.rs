//! What a column's keys derive from other columns.

use serde_json::Value;

use super::inserts::in_braces;
use super::keys::{ColumnStyle, Style};
use crate::{facts::slot_key, table::expression::Expression, value::Number};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reference {
    Mean,
    Median,
    Figure(f64),
}

/// A message, with the columns that it is about.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Derivation<'a> {
    /// The earlier and the later.
    Change(&'a str, &'a str),
    Versus(&'a str, Reference),
    Rank(&'a str),
    Share(&'a str),
}

impl<'a> Derivation<'a> {
    pub fn host(self) -> &'a str {
        match self {
            Self::Change(_, host) | Self::Versus(host, _) | Self::Rank(host) | Self::Share(host) => host,
        }
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Change(..) => "change",
            Self::Versus(..) => "versus",
            Self::Rank(_) => "rank",
            Self::Share(_) => "share",
        }
    }

    /// What may follow its column's name in braces, as in `{trend.from}`.
    pub fn parts(self) -> &'static [&'static str] {
        match self {
            Self::Change(..) => &["from", "to"],
            Self::Versus(_, Reference::Figure(_)) => &["to"],
            Self::Versus(..) => &["to", "of"],
            Self::Rank(_) | Self::Share(_) => &["of"],
        }
    }
}

impl ColumnStyle {
    /// `None` if `to` is neither a statistic nor a figure.
    pub fn reference(&self) -> Option<Reference> {
        let Some(Value::String(text)) = &self.to else {
            return self.to.as_ref().map_or(Some(Reference::Mean), |to| {
                to.as_f64().filter(|to| to.abs() < 1e15).map(Reference::Figure)
            });
        };
        match text.trim().to_lowercase().as_str() {
            "mean" | "average" => Some(Reference::Mean),
            "median" => Some(Reference::Median),
            figure => Number::parse(figure).map(|number| Reference::Figure(number.value())),
        }
    }

    pub fn derivation(&self) -> Option<Derivation<'_>> {
        match (&self.change[..], &self.versus, &self.rank, &self.share) {
            ([earlier, later], ..) => Some(Derivation::Change(earlier, later)),
            (_, Some(host), ..) => Some(Derivation::Versus(host, self.reference()?)),
            (_, _, Some(host), _) => Some(Derivation::Rank(host)),
            (.., host) => host.as_deref().map(Derivation::Share),
        }
    }

    /// The measure that it sets among other rows, with the column that groups them.
    pub fn statistic(&self) -> Option<(&str, Option<&str>)> {
        let derivation = self.derivation()?;
        let is_alone =
            matches!(derivation, Derivation::Change(..) | Derivation::Versus(_, Reference::Figure(_)));
        (!is_alone).then(|| (derivation.host(), self.within.as_deref()))
    }

    /// Whether a formula or a message gives its value.
    pub fn is_derived(&self) -> bool {
        self.formula.is_some() || self.derivation().is_some()
    }

    /// Whether it can be said with no cell of its own.
    pub fn needs_no_cell(&self) -> bool {
        self.is_derived() || !self.when.is_empty()
    }

    /// Whether its wording depends on the row.
    pub fn depends_on_row(&self) -> bool {
        self.needs_no_cell() || self.say.len() > 1 || self.say.iter().any(|say| in_braces(say) != [""])
    }

    pub fn phrases(&self) -> impl Iterator<Item = &String> {
        self.say.iter().chain(self.when.iter().flat_map(|case| &case.say))
    }

    /// The columns that it computes with.
    pub fn operands(&self) -> Vec<String> {
        let formula = self
            .formula
            .iter()
            .flat_map(|formula| Expression::parse(formula, false))
            .flat_map(|own| own.columns());
        formula
            .chain([&self.versus, &self.rank, &self.share].into_iter().flatten().chain(&self.change).cloned())
            .collect()
    }

    /// The columns that it computes with, or says in a wording.
    pub(super) fn said_or_computed(&self) -> Vec<String> {
        let inserts = self.phrases().flat_map(|say| in_braces(say)).map(str::to_owned);
        self.operands().into_iter().chain(inserts).collect()
    }

    /// Every name that it uses, each after the key that holds it.
    pub fn names(&self) -> Vec<(&'static str, String)> {
        let key = self.derivation().map_or("formula", Derivation::key);
        let mut names: Vec<(&str, String)> = self.operands().into_iter().map(|name| (key, name)).collect();
        names.extend(self.within.clone().map(|name| ("within", name)));
        let braced = |says: &[String]| -> Vec<String> {
            says.iter()
                .flat_map(|say| in_braces(say))
                .filter(|name| !name.is_empty())
                .map(str::to_owned)
                .collect()
        };
        names.extend(braced(&self.say).into_iter().map(|name| ("say", name)));
        for case in &self.when {
            let compared =
                Expression::parse(&case.condition, true).map(|own| own.columns()).unwrap_or_default();
            names.extend(compared.into_iter().chain(braced(&case.say)).map(|name| ("when", name)));
        }
        names
    }
}

impl Style {
    /// Whether any of its wordings does, or it derives a column.
    pub fn depends_on_row(&self) -> bool {
        self.columns.values().any(ColumnStyle::depends_on_row)
    }

    /// Each sound formula by its column's key, in their order.
    pub fn formulas(&self) -> Vec<(String, Expression)> {
        let parsed = |(name, column): (&String, &ColumnStyle)| {
            Some((slot_key(name), Expression::parse(column.formula.as_ref()?, false).ok()?))
        };
        self.columns.iter().filter_map(parsed).collect()
    }

    /// Without the columns that a table has no cell for, and without its limits.
    pub fn of_cells_alone(mut self) -> Self {
        self.columns.retain(|_, column| !column.is_derived());
        let Self { subject, noun, pronoun, scene, plan, today, columns, sample, .. } = self;
        Self { subject, noun, pronoun, scene, plan, today, columns, sample, ..Self::default() }
    }

    /// A table's columns, and after them those that only this style has.
    pub fn with_added_columns(&self, mut names: Vec<String>) -> Vec<String> {
        for (name, _) in self.columns.iter().filter(|(_, column)| column.needs_no_cell()) {
            let key = slot_key(name);
            names.extend(names.iter().all(|own| slot_key(own) != key).then(|| name.clone()));
        }
        names
    }
}

//! The mistakes in a column's wordings, conditions, formula and message.

use super::{
    check::{Mistake, ensure},
    inserts::in_braces,
    keys::{ColumnStyle, Kind, Style},
};
use crate::{
    facts::{excerpt, slot_key},
    table::expression::Expression,
};

/// Of a column's alternatives, and of its conditions.
const MAX_CHOICES: usize = 20;
const MAX_DERIVED: usize = 100;

impl ColumnStyle {
    /// `is_case` tells that it stands under a condition, where it may do without its value.
    pub(super) fn wording_mistake(&self, phrase: &str, is_case: bool) -> Option<String> {
        let names = in_braces(phrase);
        let may_lack_value = is_case || !self.when.is_empty();
        Some(match names.iter().filter(|name| name.is_empty()).count() {
            _ if phrase.matches(['{', '}']).count() != 2 * names.len() => {
                "has a brace that lacks its partner".to_owned()
            }
            1 if self.is_yes_no() => "does not suit a yes/no column, which takes yes and no".to_owned(),
            0 if may_lack_value && (is_case || !phrase.trim().is_empty()) => return None,
            1 => return None,
            _ => "must hold {} once, where the value goes, as in \"was made by {}\"".to_owned(),
        })
    }

    /// The first such key that is at fault, the text in it if that can be told, and why.
    pub(super) fn derived_mistake(&self) -> Option<(&'static str, &str, String)> {
        let keys = [
            ("formula", self.formula.is_some()),
            ("change", !self.change.is_empty()),
            ("versus", self.versus.is_some()),
            ("rank", self.rank.is_some()),
            ("share", self.share.is_some()),
        ];
        let given: Vec<&str> = keys.iter().filter(|key| key.1).map(|key| key.0).collect();
        let formula = self.formula.as_deref().and_then(|formula| Expression::parse(formula, false).err());
        let condition = self
            .when
            .iter()
            .find_map(|case| Some((&case.condition, Expression::parse(&case.condition, true).err()?)));
        let (key, cause) = match () {
            () if let Some((text, cause)) = condition => {
                return Some(("when", text, format!("has a condition that {cause}")));
            }
            () if let Some(cause) = formula => ("formula", cause),
            () if let [first, second, ..] = given[..] => {
                (second, format!("cannot go with its {first}; give each a column of its own"))
            }
            () if ![0, 2].contains(&self.change.len()) => {
                ("change", "must name two columns, the earlier first".to_owned())
            }
            () if self.to.is_some() && self.versus.is_none() => ("to", "goes only with versus".to_owned()),
            () if self.reference().is_none() => ("to", "must be \"mean\", \"median\" or a figure".to_owned()),
            () if self.within.is_some() && self.statistic().is_none() => {
                ("within", "goes only with a rank, a share, a mean or a median".to_owned())
            }
            () if self.derivation().is_some() && self.number.is_some() => {
                ("number", "belongs to the column of its figures".to_owned())
            }
            () if self.when.len().max(self.say.len()) > MAX_CHOICES
                || self.when.iter().any(|case| case.say.len() > MAX_CHOICES) =>
            {
                (
                    if self.say.len() > MAX_CHOICES { "say" } else { "when" },
                    format!("has more than {MAX_CHOICES} choices"),
                )
            }
            () => return None,
        };
        Some((key, "", cause))
    }
}

impl Style {
    /// That each formula and message computes with figures that are there by then.
    pub fn check_operands(&self) -> Result<(), Mistake> {
        let derived = self.columns.iter().enumerate().filter(|(_, (_, column))| column.is_derived());
        ensure(derived.clone().count() <= MAX_DERIVED, &["columns"], || {
            format!("a style has {MAX_DERIVED} derived columns at most")
        })?;
        for (place, (name, column)) in derived {
            let key = column.derivation().map_or("formula", |derivation| derivation.key());
            for operand in column.operands() {
                let Some((own_place, own)) = self.place(&operand).map(|place| (place, &self.columns[place]))
                else {
                    continue;
                };
                let is_words =
                    own.kind.is_some_and(|kind| kind.is_words() || matches!(kind, Kind::Date | Kind::List));
                let cause = match () {
                    () if own.derivation().is_some() => "is a message, and no figure",
                    () if own.formula.is_some() && column.formula.is_some() && own_place >= place => {
                        "must stand above it"
                    }
                    () if is_words && own.values.is_empty() => {
                        "is not read as figures; give that its kind or its decimal mark"
                    }
                    () => continue,
                };
                ensure(false, &["columns", name, key], || {
                    format!(
                        "the {key} of \"{}\" uses \"{}\", which {cause}",
                        excerpt(name),
                        excerpt(&operand)
                    )
                })?;
            }
        }
        Ok(())
    }

    /// Whether it names a part of a message, as `trend.from` does.
    pub(super) fn is_part(&self, name: &str) -> bool {
        name.rsplit_once('.').is_some_and(|(column, part)| {
            let derivation = self.column(column).and_then(ColumnStyle::derivation);
            derivation.is_some_and(|derivation| derivation.parts().contains(&part.trim()))
        })
    }

    /// That a column which the table lacks has what it says, and that one which it has is not also derived.
    pub(super) fn check_added(&self, is_in_table: &dyn Fn(&str) -> bool) -> Result<(), Mistake> {
        self.columns.iter().try_for_each(|(name, column)| {
            ensure(!column.is_derived() || !is_in_table(name), &["columns", name], || {
                format!(
                    "the table has a column \"{}\" already, so the derived one needs another name",
                    excerpt(name)
                )
            })?;
            let mut own = column.phrases().flat_map(|phrase| in_braces(phrase));
            let needs_cell =
                !column.is_derived() && own.any(|own| own.is_empty() || slot_key(own) == slot_key(name));
            ensure(column.when.is_empty() || !needs_cell || is_in_table(name), &["columns", name], || {
                format!("there is no column called \"{}\" to give {{}} its value", excerpt(name))
            })
        })
    }
}

//! The derived columns that a table's figures invite.

use super::keys::{ColumnStyle, Kind, Style};
use crate::{facts::slot_key, table::FieldName};

impl ColumnStyle {
    /// Whether it can be ranked and compared.
    pub fn holds_figures(&self) -> bool {
        self.formula.is_some() || matches!(self.kind, Some(Kind::Count | Kind::Number | Kind::Amount))
    }
}

impl Style {
    /// The column that has the same figure for the nearest earlier year.
    pub fn earlier_column(&self, name: &str) -> Option<&String> {
        let own = FieldName::of_figures(name);
        let others = self
            .columns
            .iter()
            .filter(|(_, column)| column.holds_figures())
            .map(|(name, _)| (FieldName::of_figures(name), name));
        let earlier = others
            .filter(|(other, _)| other.words == own.words && other.year.is_some() && other.year < own.year);
        earlier.max_by_key(|(other, _)| other.year.clone()).map(|(_, name)| name)
    }

    /// A new column for a message about `host`, with a name that is free. `key` is `change`, `versus`, `rank` or `share`.
    pub fn idea(&self, key: &str, host: &str, earlier: Option<&str>) -> (String, ColumnStyle) {
        let own = |wanted: &str| (key == wanted).then(|| host.to_owned());
        let column = ColumnStyle {
            change: earlier.into_iter().chain(earlier.and(Some(host))).map(str::to_owned).collect(),
            versus: own("versus"),
            rank: own("rank"),
            share: own("share"),
            ..ColumnStyle::default()
        };
        let stem = format!("{} {}", FieldName::of_figures(host).words, key.replace("versus", "comparison"));
        let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        let is_free = |name: &String| self.columns.keys().all(|own| slot_key(own) != slot_key(name));
        (names.find(is_free).unwrap_or_default(), column)
    }
}

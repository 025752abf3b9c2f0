//! Adds a column's rank, share, change or comparison as a chip, and edits one.

use leptos::prelude::*;
use shared::table::style::{ColumnStyle, Reference};

use super::column::Edited;
use crate::{
    columns::{add_derived, remove_derived},
    page::shell::widgets::{action, choice, pick},
};

const MESSAGES: [(&str, &str); 3] =
    [("rank", "Add its rank"), ("share", "Add its share"), ("versus", "Compare with the average")];

impl Edited {
    fn add(self, key: &str, earlier: Option<&str>) {
        let (table, host) = (self.table, self.name.get_value());
        let (name, column) = table.style.get_untracked().idea(key, &host, earlier);
        table.change_plan(&|style| add_derived(style, &host, &name, column.clone()));
    }

    pub(super) fn ideas(self) -> AnyView {
        let button = |(key, label): (&'static str, &str)| {
            action(label.to_owned(), Box::new(move || self.add(key, None)))
        };
        let earlier = Box::new(move || self.others(ColumnStyle::holds_figures));
        let change = pick(
            "Add its change since",
            earlier,
            Box::new(move |earlier| self.add("change", Some(&earlier))),
        );
        view! { <div class="wordings" role="group" aria-label="More about this figure">{MESSAGES.map(button).into_iter().collect_view()} {change}</div> }.into_any()
    }

    pub(super) fn derivation(self) -> AnyView {
        let column = self.column.get_untracked();
        let groups = move || {
            let columns = self.others(|other| !other.holds_figures() && !other.is_derived());
            let named = columns.into_iter().map(|name| (name.clone(), format!("rows with the same {name}")));
            [(String::new(), "all rows".to_owned())].into_iter().chain(named).collect()
        };
        let among = column.statistic().map(|_| {
            let choose = move |name: String| {
                _ = self.change(None, &|own| own.within = Some(name.clone()).filter(|name| !name.is_empty()))
            };
            choice(
                "Among",
                Box::new(groups),
                Box::new(move || self.column.get().within.unwrap_or_default()),
                Box::new(choose),
            )
        });
        let to = column.statistic().and(column.versus.as_ref()).map(|_| {
            let options = || {
                [("mean", "their average"), ("median", "their median")]
                    .map(|(key, name)| (key.to_owned(), name.to_owned()))
                    .to_vec()
            };
            let chosen = move || {
                if self.column.get().reference() == Some(Reference::Median) { "median" } else { "mean" }
                    .to_owned()
            };
            choice(
                "Compared with",
                Box::new(options),
                Box::new(chosen),
                Box::new(move |to| _ = self.change(None, &|own| own.to = Some(to.as_str().into()))),
            )
        });
        let formula =
            column.formula.as_ref().map(|_| self.field("Formula", "", |own| &mut own.formula, true));
        let remove = move || {
            let (table, name) = (self.table, self.name.get_value());
            table.edited.set(None);
            table.change(None, &|style| remove_derived(style, &name));
        };
        (formula, among, to, action("Remove this column".to_owned(), Box::new(remove))).into_any()
    }
}

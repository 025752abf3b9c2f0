//! A column's own wordings: its alternatives, its conditions, and the other columns that they say.

use leptos::prelude::*;
use shared::table::style::{Case, ColumnStyle};

use super::column::Edited;
use crate::page::shell::widgets::{action, list, pick};

fn set_phrase(phrases: &mut Vec<String>, index: usize, typed: String) {
    match phrases.get_mut(index) {
        Some(phrase) => *phrase = typed,
        None => phrases.push(typed),
    }
}

impl Edited {
    /// A change that starts from the wording in effect, where the visitor has typed none.
    fn extend(self, change: &dyn Fn(&mut ColumnStyle)) {
        let shown = self.column.get_untracked().say;
        self.change(None, &|own| {
            own.say = if shown.is_empty() { vec!["is {}".to_owned()] } else { shown.clone() };
            change(own)
        });
    }

    fn alternative(self, index: usize) -> AnyView {
        let label = if index == 0 { "Say".to_owned() } else { format!("Or say ({})", index + 1) };
        let field = self.text(
            label,
            "was made by {}",
            Box::new(move |column| column.say.get(index).cloned()),
            Box::new(move |own, typed| set_phrase(&mut own.say, index, typed)),
        );
        let remove = || {
            action(
                format!("Remove wording {}", index + 1),
                Box::new(move || self.extend(&|own| _ = own.say.remove(index))),
            )
        };
        (field, (index > 0).then(remove)).into_any()
    }

    fn case(self, index: usize) -> AnyView {
        let condition = self.text(
            format!("Where ({})", index + 1),
            "price > 100",
            Box::new(move |column| Some(column.when.get(index)?.condition.clone())),
            Box::new(move |own, typed| own.when[index].condition = typed),
        );
        let wording = self.text(
            format!("Then say ({})", index + 1),
            "nothing",
            Box::new(move |column| column.when.get(index)?.say.first().cloned()),
            Box::new(move |own, typed| set_phrase(&mut own.when[index].say, 0, typed)),
        );
        let remove = Box::new(move || _ = self.change(None, &|own| _ = own.when.remove(index)));
        (condition, wording, action(format!("Remove condition {}", index + 1), remove)).into_any()
    }

    pub(super) fn cases(self) -> AnyView {
        let add_case = move || {
            let column = self.column.get_untracked();
            let operand = if column.holds_figures() || column.is_derived() { "0" } else { "\"\"" };
            let condition = format!("{{{}}} == {operand}", self.name.get_value());
            let say = column.say.first().cloned().unwrap_or_default();
            self.change(None, &|own| {
                own.when.push(Case { condition: condition.clone(), say: vec![say.clone()] })
            });
        };
        let insert = move |other: String| self.extend(&|own| own.say[0] += &format!(" {{{other}}}"));
        view! {
            {list(Memo::new(move |_| self.column.with(|column| column.say.len().max(1))), Box::new(move |index| self.alternative(index)))}
            <small>"Write what follows the subject, with {} for the value. Words such as “for {} days” go on from the phrase before."</small>
            {list(Memo::new(move |_| self.column.with(|column| column.when.len())), Box::new(move |index| self.case(index)))}
            <div class="wordings">
                {action("Add a wording".to_owned(), Box::new(move || self.extend(&|own| own.say.push(own.say[0].clone()))))}
                {action("Add a condition".to_owned(), Box::new(add_case))}
                {pick("Add a column", Box::new(move || self.others(|_| true)), Box::new(insert))}
            </div>
        }
        .into_any()
    }
}

//! The visitor's styles, one for each set of columns, so that opening another table loses none.

use serde::{Deserialize, Serialize};
use shared::{plan::Template, table::style::Style};

use crate::columns::is_subject;

/// Each with the columns that it was made for, and the one in use first. One that waits for a table has none.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Styles(Vec<(Vec<String>, Style)>);

/// What the visitor should know of the style that a table gets.
#[derive(Debug, Clone, PartialEq)]
pub enum Fit {
    /// It is the one in use, and its changes can still be undone.
    Unchanged,
    Plain,
    /// A waiting style has taken the place of this one.
    Replaced(Box<Style>),
    /// The last table's style goes on, and its plan lacks these new columns.
    Unplanned(Vec<String>),
    /// The last table's style does not suit this one.
    SetAside,
}

impl Styles {
    pub fn in_use(&self) -> Style {
        self.0.first().map(|(_, style)| style.clone()).unwrap_or_default()
    }

    pub fn set(&mut self, style: Style) {
        match self.0.first_mut() {
            Some(first) => first.1 = style,
            None => self.0.push((Vec::new(), style)),
        }
    }

    /// Keeps a style for the next table that it suits. It is in use meanwhile, unless a table is open.
    pub fn keep_waiting(&mut self, style: Style, has_table: bool) {
        self.0.insert(self.0.len().min(usize::from(has_table)), (Vec::new(), style));
    }

    /// Puts in use the first that suits these columns: a waiting style, their own, the last table's or the site's.
    pub fn turn_to(&mut self, columns: &[String], sites: Option<&Style>) -> Fit {
        let suits = |style: &Style| *style != Style::default() && style.check_columns(columns).is_ok();
        let (last_columns, last) = self.0.first().cloned().unwrap_or_default();
        let mut take = |is_wanted: &dyn Fn(&[String], &Style) -> bool| {
            let place = self.0.iter().position(|(own, style)| is_wanted(own, style))?;
            Some(self.0.remove(place).1)
        };
        let waiting = take(&|own, style| own.is_empty() && suits(style));
        let (style, fit) = match (waiting, take(&|own, _| own == columns)) {
            (Some(waiting), Some(own)) if own != waiting => (waiting, Fit::Replaced(own.into())),
            (Some(waiting), _) => (waiting, Fit::Plain),
            (None, Some(own)) => (own, if last_columns == columns { Fit::Unchanged } else { Fit::Plain }),
            (None, None) if suits(&last) => {
                let plan = last.plan.as_deref().map(Template::named);
                let is_unplanned = |name: &&String| {
                    !last_columns.contains(name)
                        && !is_subject(&last, name)
                        && plan.as_ref().is_some_and(|plan| !plan.says(name))
                };
                let unplanned: Vec<String> = columns.iter().filter(is_unplanned).cloned().collect();
                (last, if unplanned.is_empty() { Fit::Plain } else { Fit::Unplanned(unplanned) })
            }
            (None, None) => (
                sites.filter(|style| suits(style)).cloned().unwrap_or_default(),
                if last == Style::default() { Fit::Plain } else { Fit::SetAside },
            ),
        };
        self.0.insert(0, (columns.to_vec(), style));
        fit
    }
}

#[test]
fn each_table_gets_its_own_style_back_and_new_columns_are_named() {
    let names = |names: &str| -> Vec<String> { names.split(' ').map(str::to_owned).collect() };
    let planned = |column: &str| Style { plan: Some(vec![names(column)]), ..Style::default() };
    let mut styles = Styles::default();
    assert_eq!(styles.turn_to(&names("name age pay"), None), Fit::Plain);
    styles.set(planned("age"));
    assert_eq!(styles.turn_to(&names("name age pay"), None), Fit::Unchanged);
    assert_eq!(styles.turn_to(&names("name age pay town"), None), Fit::Unplanned(names("town")));
    styles.set(planned("town"));
    assert_eq!(styles.turn_to(&names("boat size"), None), Fit::SetAside);
    assert_eq!(styles.in_use(), Style::default());
    styles.keep_waiting(planned("pay"), true);
    assert_eq!(styles.in_use(), Style::default());
    assert_eq!(styles.turn_to(&names("name age pay"), None), Fit::Replaced(planned("age").into()));
    assert_eq!(styles.turn_to(&names("name age pay town"), None), Fit::Plain);
    assert_eq!(styles.in_use(), planned("town"));
}

//! Keeps a table's statistics in step with its style.

use std::sync::Arc;

use leptos::prelude::*;
use shared::{
    facts::{GivenFacts, slot_key},
    table::{Statistics, style::Style},
};

use super::Opened;

/// All of a style that its statistics depend on, so that a new wording does not count the rows again.
fn measured(style: &Style) -> Style {
    let needed: Vec<String> = style.surveyed_columns().iter().map(|name| slot_key(name)).collect();
    let mut columns = style.columns.clone();
    columns.retain(|name, column| column.statistic().is_some() || needed.contains(&slot_key(name)));
    columns.values_mut().for_each(|column| (column.say, column.when) = Default::default());
    Style { columns, ..Style::default() }
}

/// `None` where the style needs none, or the rows are no table's.
pub fn statistics(
    sheet: RwSignal<Option<Opened>>,
    style: Memo<Arc<Style>>,
) -> Memo<Result<Option<Arc<Statistics>>, String>> {
    let style = Memo::new(move |_| Arc::new(measured(&style.get())));
    Memo::new(move |_| {
        let style = style.get();
        let Some(sheet) = sheet.get().filter(|sheet| sheet.0.is_table && !style.columns.is_empty()) else {
            return Ok(None);
        };
        let mut rows = sheet.0.rows.iter().map(|row| match &row.request.facts {
            GivenFacts::Slots(slots) => {
                slots.iter().map(|slot| (slot.name.as_str(), slot.value.as_str())).collect()
            }
            _ => Vec::new(),
        });
        Statistics::new(&style, &mut rows).map(|all| Some(Arc::new(all))).map_err(|mistake| mistake.cause)
    })
}

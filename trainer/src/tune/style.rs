//! The style that a table's texts suggest.

use std::path::Path;

use anyhow::Result;
use shared::table::style::Style;

use crate::{
    corpus::Reading, disk::files::replace, generation::starter::starter, models, training::run::Run,
};

/// The wordings that were `found`, over Sayso's own choices. A style from an earlier start may have been edited, and stays.
pub fn write(table: &Path, reading: &Reading, found: Style, run: &Run) -> Result<()> {
    let path = run.folder().join("style.toml");
    if path.exists() || found.columns.is_empty() {
        return Ok(());
    }
    let mut reading = reading.clone();
    reading.options.wants_texts = true;
    let own = starter(table, &reading, &models::generator(models::DEFAULT)?)?.style;
    let mut style = own.clone();
    for (name, found) in &found.columns {
        let column = style.column_mut(name);
        if !found.say.is_empty() {
            column.say.clone_from(&found.say);
        }
        for (phrase, found) in [(&mut column.yes, &found.yes), (&mut column.no, &found.no)] {
            *phrase = found.clone().or(phrase.take());
        }
    }
    let names = found.columns.keys().cloned().collect::<Vec<String>>().join(", ");
    replace(
        &path,
        format!(
            "# These wordings are the texts' commonest: {names}. Any others are Sayso's own.\n{}",
            style.to_toml()
        )
        .as_bytes(),
    )?;
    eprintln!(
        "{} has the texts' commonest wordings of {} columns, to read and edit",
        path.display(),
        found.columns.len()
    );
    Ok(())
}

//! `sayso train` on a table: from a user's rows with example texts to their own writer.

mod comparison;
mod left_out;
mod recipe;
mod rows;
mod style;

use std::path::Path;

use anyhow::{Result, ensure};
use candle_core::Device;

use crate::{
    corpus::Reading,
    dataset::{
        audit::{self, Audit},
        found_wordings,
    },
    disk::files::{read_text, replace},
    models,
    pipeline::{Destination, export, train},
    recipe::Recipe,
    training::run::Run,
};

pub struct Tuning<'a> {
    pub table: &'a Path,
    pub reading: Reading,
    /// The file of the reading's style.
    pub style: Option<&'a Path>,
    pub run: Option<&'a Path>,
    pub export: &'a Destination,
}

impl Tuning<'_> {
    pub fn run(&self, device: &Device) -> Result<()> {
        let stem = self.table.file_stem().unwrap_or_default().to_string_lossy();
        let name: String =
            stem.chars().map(|c| if c.is_alphanumeric() || c == '_' { c } else { '-' }).collect();
        let run = Run::new(self.run.map_or_else(|| Path::new("runs").join(&name), Path::to_owned));
        self.export.ensure_free(&run)?;

        let phrasebook = models::phrasebook(models::DEFAULT)?;
        let (mut entries, faults) = rows::with_texts(self.table, &self.reading, &phrasebook)?;
        let dev = rows::hold_out(&mut entries);
        // Each part is read by itself, as training will read it.
        let audits = [&entries, &dev].map(|part| audit::of(part, &phrasebook));
        let report = left_out::report(self.table, &audits, faults)?;
        eprintln!("training on {} rows, with {} held out", audits[0].len(), audits[1].len());
        let sentences = audits[0].iter().map(Audit::sentence_count).sum();
        let inputs = [
            ("train.jsonl", rows::json_lines(&entries)),
            ("dev.jsonl", rows::json_lines(&dev)),
            ("recipe.toml", recipe::text(&name, audits[0].len(), sentences)),
        ];
        let _lock = run.lock()?;
        for (file, text) in &inputs {
            let path = run.folder().join(file);
            ensure!(
                !path.exists() || read_text(&path)? == *text,
                "{0} holds a run on other rows or settings; choose another folder with --run, or go on with: sayso train {0}/recipe.toml --run {0}",
                run.folder().display()
            );
        }
        for (file, text) in inputs.iter().chain([&("left-out.txt", report)]) {
            replace(&run.folder().join(file), text.as_bytes())?;
        }
        style::write(self.table, &self.reading, found_wordings::style(&entries, &audits[0]), &run)?;
        let recipe = Recipe::load(&run.folder().join("recipe.toml"))?;
        train(&recipe, &run, device)?;
        let bundle = export(&recipe, &run, self.export)?;

        comparison::print(&dev, audits[1].len(), &bundle)?;
        eprintln!(
            "next: sayso generate {} --model {}{} --format table",
            self.table.display(),
            bundle.display(),
            self.style.map(|style| format!(" --style {}", style.display())).unwrap_or_default()
        );
        Ok(())
    }
}

//! `sayso train` on a table: from a user's rows with example texts to their own writer.

use std::{io::Write, path::Path};

use anyhow::{Result, ensure};
use candle_core::Device;
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde_json::json;
use shared::{files::Columns, generate::GivenFacts};

use crate::{
    corpus::{self, Entry},
    dataset::audit,
    evaluation::{experiment::Experiment, scores::headline},
    files::{read_text, replace},
    models::{self, ModelArgs},
    pipeline::{Destination, export, train},
    recipe::Recipe,
    run::Run,
};

const MIN_ROWS: usize = 10;
const DEV_SHARE: f64 = 0.15;
const MAX_DEV_ROWS: usize = 200;
/// About as many rows are seen in all, however many the table has.
const ROWS_TO_SEE: usize = 800;
/// Further problems are only in the report's file.
const PROBLEMS_SHOWN: usize = 10;

pub struct Tuning<'a> {
    pub table: &'a Path,
    pub columns: Columns,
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

        let (mut entries, report) = self.usable_entries()?;
        entries.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
        let dev = entries.split_off(
            entries.len() - ((entries.len() as f64 * DEV_SHARE).ceil() as usize).min(MAX_DEV_ROWS),
        );
        eprintln!("training on {} rows, with {} held out", entries.len(), dev.len());
        let inputs = [
            ("train.jsonl", lines(&entries)),
            ("dev.jsonl", lines(&dev)),
            ("recipe.toml", recipe(&name, entries.len())),
        ];
        let _lock = run.lock()?;
        for (file, text) in &inputs {
            let path = run.folder().join(file);
            ensure!(
                !path.exists() || read_text(&path)? == *text,
                "{} holds a run on other rows or settings; choose another folder with --run",
                run.folder().display()
            );
        }
        for (file, text) in inputs.iter().chain([&("left-out.txt", report)]) {
            replace(&run.folder().join(file), text.as_bytes())?;
        }
        let recipe = Recipe::load(&run.folder().join("recipe.toml"))?;
        train(&recipe, &run, device)?;
        let bundle = export(&recipe, &run, self.export)?;

        let mut out = std::io::stdout().lock();
        writeln!(
            out,
            "{:<18}{:>8}{:>8}{:>15}",
            format!("{} held-out rows", dev.len()),
            "BLEU",
            "chrF++",
            "plan followed"
        )?;
        for (label, model) in
            [("before", models::DEFAULT), ("after", &Path::new(".").join(&bundle).to_string_lossy())]
        {
            let generator = ModelArgs::named(model).load()?;
            let [bleu, chrf, followed] = headline(&Experiment::default().run(&generator, &generator, &dev)?);
            writeln!(out, "{label:<18}{bleu:>8.1}{chrf:>8.1}{followed:>14.1}%")?;
        }
        eprintln!("next: sayso generate {} --model {} --format csv", self.table.display(), bundle.display());
        Ok(())
    }

    /// The rows that have texts, and a report on all that the training will have to leave out.
    fn usable_entries(&self) -> Result<(Vec<Entry>, String)> {
        let table = self.table.display();
        let (mut entries, mut problems) = corpus::read_file(self.table, &self.columns)?;
        let rows = entries.len();
        entries.retain(|entry| !entry.references.is_empty());
        ensure!(
            !entries.is_empty(),
            "{table} has no example texts; call their column text, or name it with --text-column"
        );
        eprintln!("{} of {rows} rows have a text", entries.len());
        for column in audit::drop_unspoken_columns(&mut entries) {
            eprintln!("the texts hardly ever say \"{column}\", so the model will not learn it");
        }
        let writer = models::generator(models::DEFAULT)?;
        let audit = |entry: &Entry| {
            audit::of(entry, &writer.lexicalize(&entry.facts).expect("the default model is a writer").0)
        };
        let audits: Vec<audit::Audit> = entries.par_iter().map(audit).collect();
        for (entry, audit) in entries.iter().zip(&audits) {
            problems.extend(audit.problems.iter().map(|problem| (entry.line, problem.clone())));
        }
        problems.sort_by_key(|(line, _)| *line);
        let report: Vec<String> =
            problems.iter().map(|(line, cause)| format!("{table}, line {line}: {cause}\n")).collect();
        report.iter().take(PROBLEMS_SHOWN).for_each(|problem| eprint!("left out: {problem}"));
        if report.len() > PROBLEMS_SHOWN {
            eprintln!("and {} more, all listed in the run's left-out.txt", report.len() - PROBLEMS_SHOWN);
        }
        let usable = audits.iter().filter(|audit| audit.sentences > 0).count();
        ensure!(
            usable >= MIN_ROWS,
            "only {usable} rows have a text that can be aligned with their facts, and training needs {MIN_ROWS}"
        );
        Ok((entries, report.concat()))
    }
}

fn lines(entries: &[Entry]) -> String {
    let line = |entry: &Entry| {
        format!("{}\n", json!({ "facts": GivenFacts::from(&entry.facts), "references": entry.references }))
    };
    entries.iter().map(line).collect()
}

fn recipe(name: &str, rows: usize) -> String {
    let epochs = (ROWS_TO_SEE / rows).clamp(1, 8);
    format!(
        r#"format = 1
name = "{name}"
description = "The writer, fine-tuned on {rows} rows."
seed = 1
from = "writer"

[model]
kind = "writer"

[data]
train = ["train.jsonl"]
dev = ["dev.jsonl"]
recombine = 0.15
min_word_count = 2

[training]
epochs = {epochs}
batch_size = 16
learning_rate = 7e-4
warmup_steps = 5
weight_decay = 0.0
dropout = 0.05
validate_every = 100
"#
    )
}

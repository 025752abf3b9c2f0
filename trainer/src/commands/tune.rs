//! `sayso train` on a table: from a user's rows with example texts to their own writer.

use std::{io::Write, path::Path};

use anyhow::{Result, ensure};
use candle_core::Device;
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use shared::{generate::Request, table::style::Style, writer::Phrasebook};

use crate::{
    corpus::{self, Entry, Fault, Reading},
    dataset::{
        audit::{self, Audit},
        found_wordings,
    },
    evaluation::{experiment::Experiment, scores::headline},
    files::{read_text, replace},
    models::{self, ModelArgs},
    pipeline::{Destination, export, train},
    recipe::Recipe,
    run::Run,
    starter::starter,
};

const MIN_ROWS: usize = 10;
const DEV_SHARE: f64 = 0.15;
const MAX_DEV_ROWS: usize = 200;
/// About as many rows are seen in all, however many the table has.
const ROWS_TO_SEE: usize = 800;
/// Points on the loss curve.
const VALIDATIONS: usize = 6;
const BATCH_SIZE: usize = 16;
/// Further problems are only in the report's file.
const PROBLEMS_SHOWN: usize = 10;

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
        let (mut entries, faults) = self.entries_with_texts(&phrasebook)?;
        entries.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
        let dev = entries.split_off(
            entries.len() - ((entries.len() as f64 * DEV_SHARE).ceil() as usize).min(MAX_DEV_ROWS),
        );
        // Each part is read by itself, as training will read it.
        let audits = [&entries, &dev].map(|part| audit::of(part, &phrasebook));
        let report = self.report(&audits, faults)?;
        eprintln!("training on {} rows, with {} held out", audits[0].len(), audits[1].len());
        let sentences = audits[0].iter().map(Audit::sentence_count).sum();
        let inputs = [
            ("train.jsonl", lines(&entries)),
            ("dev.jsonl", lines(&dev)),
            ("recipe.toml", recipe(&name, audits[0].len(), sentences)),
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
        self.write_style(found_wordings::style(&entries, &audits[0]), &run)?;
        let recipe = Recipe::load(&run.folder().join("recipe.toml"))?;
        train(&recipe, &run, device)?;
        let bundle = export(&recipe, &run, self.export)?;

        let mut out = std::io::stdout().lock();
        writeln!(
            out,
            "{:<18}{:>8}{:>8}{:>15}",
            format!("{} held-out rows", audits[1].len()),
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
        eprintln!(
            "next: sayso generate {} --model {}{} --format table",
            self.table.display(),
            bundle.display(),
            self.style.map(|style| format!(" --style {}", style.display())).unwrap_or_default()
        );
        Ok(())
    }

    /// The wordings that were `found`, over Sayso's own choices. A style from an earlier start may have been edited, and stays.
    fn write_style(&self, found: Style, run: &Run) -> Result<()> {
        let path = run.folder().join("style.toml");
        if path.exists() || found.columns.is_empty() {
            return Ok(());
        }
        let mut reading = self.reading.clone();
        reading.options.wants_texts = true;
        let own = starter(self.table, &reading, &models::generator(models::DEFAULT)?)?.style;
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

    fn entries_with_texts(&self, phrasebook: &Phrasebook) -> Result<(Vec<Entry>, Vec<Fault>)> {
        let (mut entries, faults) = corpus::read_file(self.table, &self.reading)?;
        entries.retain(|entry| !entry.references.is_empty());
        ensure!(
            !entries.is_empty(),
            "{} has no example texts; call their column text, or name it with --text-column",
            self.table.display()
        );
        // The texts teach the wordings, and a style only how to read the cells.
        for column in entries.iter_mut().flat_map(|entry| entry.style.columns.values_mut()) {
            column.forget_wordings();
        }
        for column in audit::drop_unspoken_columns(&mut entries, phrasebook) {
            eprintln!("the texts hardly ever say \"{column}\", so the model will not learn it");
        }
        Ok((entries, faults))
    }

    /// Tells how much of the texts training can use, and gives the list of all that it must leave out.
    fn report(&self, audits: &[Vec<Audit>], mut problems: Vec<Fault>) -> Result<String> {
        let (table, all) = (self.table.display(), || audits.iter().flatten());
        let usable = all().filter(|audit| audit.sentence_count() > 0).count();
        let whole = all().filter(|audit| audit.problems.is_empty()).count();
        eprintln!(
            "of {} rows with a text, {whole} are used whole, {} in part and {} not at all",
            all().count(),
            usable - whole,
            all().count() - usable
        );
        problems.extend(
            all().flat_map(|audit| audit.problems.iter().map(|problem| (audit.line, problem.clone()))),
        );
        problems.sort_by_key(|(line, _)| *line);
        let report: Vec<String> =
            problems.iter().map(|(line, cause)| format!("{table}, line {line}: {cause}\n")).collect();
        report.iter().take(PROBLEMS_SHOWN).for_each(|problem| eprint!("left out: {problem}"));
        if report.len() > PROBLEMS_SHOWN {
            eprintln!("and {} more, all listed in the run's left-out.txt", report.len() - PROBLEMS_SHOWN);
        }
        ensure!(
            usable >= MIN_ROWS,
            "only {usable} rows have a text that can be aligned with their facts, and training needs {MIN_ROWS}"
        );
        Ok(report.concat())
    }
}

fn lines(entries: &[Entry]) -> String {
    let line = |entry: &Entry| {
        let Request { facts, style, .. } = entry.request();
        format!("{}\n", json!({ "facts": facts, "style": style, "references": entry.references }))
    };
    entries.iter().map(line).collect()
}

fn recipe(name: &str, rows: usize, sentences: usize) -> String {
    let epochs = (ROWS_TO_SEE / rows).clamp(1, 8);
    let validate_every = (sentences.div_ceil(BATCH_SIZE) * epochs).div_ceil(VALIDATIONS).max(1);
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

[training]
epochs = {epochs}
batch_size = {BATCH_SIZE}
learning_rate = 7e-4
warmup_steps = 5
weight_decay = 0.0
dropout = 0.05
validate_every = {validate_every}
"#
    )
}

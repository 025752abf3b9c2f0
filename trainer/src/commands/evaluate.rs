use std::{
    collections::HashMap,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use shared::generate::GivenFacts;

use super::report;
use crate::{
    corpus::{self, Selection},
    disk::{
        files::{read_text, replace},
        folders::replace_folder,
    },
    evaluation::{
        References,
        experiment::{Experiment, Prediction},
        judge::{self, Judge},
        scorer_files,
        scores::Scores,
        tables::Table,
    },
    models::{self, PlannerArgs},
};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sayso evaluate data/e2e-dataset/devset.csv --model lstm-position\n  sayso evaluate --table mehta-4\n  sayso evaluate --table mehta-3 --model runs/a/bundle --model runs/b/bundle"
)]
pub struct Args {
    /// A corpus with references
    #[arg(required_unless_present = "table")]
    corpus: Option<PathBuf>,
    /// Rebuild one of the papers' tables, from the shipped models or those of --model
    #[arg(long, value_enum, conflicts_with_all = ["corpus", "Experiment", "single_reference", "groups", "outputs", "scorer_files", "judge"])]
    table: Option<Table>,
    /// The folder in which a table finds the unpacked corpora
    #[arg(long, value_name = "DIR", default_value = "data", conflicts_with = "corpus")]
    data: PathBuf,
    /// A shipped model's name, or a bundle's folder [default: writer]; a table takes several
    #[arg(long = "model", value_name = "NAME|DIR")]
    models: Vec<String>,
    #[command(flatten)]
    planner: PlannerArgs,
    #[command(flatten)]
    experiment: Experiment,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    columns: corpus::ColumnArgs,
    /// Score each text against one reference at a time, as Mehta et al. do
    #[arg(long)]
    single_reference: bool,
    /// Also score by group: a JSON object from input id to group, like WebNLG's instance types
    #[arg(long, value_name = "FILE")]
    groups: Option<PathBuf>,
    /// Also count the facts that an entailment model finds in their texts; downloads 570 MB once
    #[arg(long)]
    judge: bool,
    /// The judge: a DeBERTa for entailment, in a folder or on the Hugging Face hub
    #[arg(long, value_name = "NAME|DIR", default_value = judge::DEFAULT_MODEL, requires = "judge")]
    judge_model: String,
    /// Write each input and its response to a new JSON Lines file
    #[arg(long, value_name = "FILE")]
    outputs: Option<PathBuf>,
    /// Write the texts and references to a new folder, as the challenge's own scorer reads them
    #[arg(long, value_name = "DIR")]
    scorer_files: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let Some(table) = args.table else {
        return measure(args, args.corpus.as_ref().context("give a corpus or --table")?);
    };
    let rebuilt = table.rebuild(&args.data, &args.selection, &args.models, &args.planner)?;
    if args.json { report::print(&rebuilt, true) } else { Ok(write!(std::io::stdout(), "{rebuilt}")?) }
}

fn measure(args: &Args, corpus: &Path) -> Result<()> {
    ensure!(args.models.len() < 2, "only --table takes more than one --model");
    for path in args.outputs.iter().chain(&args.scorer_files) {
        ensure!(!path.exists(), "{} already exists", path.display());
    }
    let groups: HashMap<String, String> = match &args.groups {
        Some(path) => serde_json::from_str(&read_text(path)?)
            .with_context(|| format!("cannot read the groups in {}", path.display()))?,
        None => HashMap::new(),
    };
    let entries = args.selection.apply(corpus::read_with_references(&[corpus], &args.columns.reading()?)?)?;
    let generator =
        args.planner.with_model(args.models.first().map_or(models::DEFAULT, String::as_str)).load()?;
    let judge = args.judge.then(|| Judge::load(&args.judge_model)).transpose()?;
    let predictions = args.experiment.run(&generator, &generator, &entries)?;
    let references = if args.single_reference { References::Single } else { References::All };
    let verdicts = judge.map(|judge| judge.verdicts(&predictions)).transpose()?;
    if let Some(path) = &args.outputs {
        let line = |(index, Prediction { entry, response, resized, .. }): (usize, &Prediction)| {
            let mut line =
                json!({ "facts": GivenFacts::from(&entry.facts), "response": response, "resized": resized });
            if let Some(verdicts) = &verdicts {
                let refused = verdicts[index].iter().filter(|verdict| !verdict.is_entailed);
                line["not_entailed"] = refused.map(|verdict| verdict.hypothesis.as_str()).collect();
            }
            format!("{line}\n")
        };
        replace(path, predictions.iter().enumerate().map(line).collect::<String>().as_bytes())?;
    }
    if let Some(folder) = &args.scorer_files {
        let layout = if entries[0].record().is_some() { scorer_files::e2e } else { scorer_files::webnlg };
        replace_folder(folder, &layout(&references.pair(&predictions).1))?;
    }
    let mut scores = Scores::of_predictions(&generator, &predictions, references);
    if let Some(verdicts) = &verdicts {
        scores.add_entailment(&args.judge_model, &predictions, verdicts);
    }
    scores.add_groups(&predictions, references, |entry| groups.get(&entry.id).cloned());
    report::print(&scores, args.json)
}

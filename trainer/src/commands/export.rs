use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Result, ensure};
use candle_core::Device;
use shared::{
    align::plan_of,
    bundle::{Bundle, MANIFEST_FILE, Manifest, Precision},
    generate::Generator,
    planner::{SEQ2SEQ_MODEL, Seq2seqPlanner},
};

use super::RunArgs;
use crate::{
    corpus::{Entry, Selection},
    dataset::Dataset,
    evaluation::{scores::headline, trial::Trial},
    files::{ensure_replaceable, replace_folder},
    models, network,
    nn::Parameters,
    recipe::{Data, Model, Recipe},
    run::Run,
    training::checkpoint,
};

/// How many inputs of each dev corpus the manifest's scores come from.
const DEV_INPUTS: usize = 100;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sayso export recipe.toml --out my-model")]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Default, PartialEq, Eq, clap::Args)]
pub struct Destination {
    /// The quantized bundle's folder [default: RUN/bundle]; the f32 one goes to RUN/bundle-f32
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace bundles that are already there
    #[arg(long)]
    force: bool,
}

impl Destination {
    /// The folders of the quantized bundle and the f32 one, if they may be written.
    pub fn ensure_free(&self, run: &Run) -> Result<[PathBuf; 2]> {
        let folders = [
            self.out.clone().unwrap_or_else(|| run.folder().join("bundle")),
            run.folder().join("bundle-f32"),
        ];
        for folder in &folders {
            let manifest =
                fs_err::read(folder.join(MANIFEST_FILE)).ok().and_then(|bytes| Manifest::parse(&bytes).ok());
            let names = |manifest: Manifest| {
                manifest.files.into_iter().map(|file| file.name).chain([MANIFEST_FILE.to_owned()]).collect()
            };
            ensure_replaceable(folder, manifest.map(names), "bundle", self.force)?;
        }
        Ok(folders)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (recipe, run) = args.run.open()?;
    export(&recipe, &run, &args.destination).map(drop)
}

/// Gives the quantized bundle's folder.
pub fn export(recipe: &Recipe, run: &Run, destination: &Destination) -> Result<PathBuf> {
    let [quantized_folder, f32_folder] = destination.ensure_free(run)?;
    ensure!(
        run.best_weights().exists(),
        "{} holds no trained weights; run `sayso train` first",
        run.folder().display()
    );
    let dataset = Dataset::load(&run.data())?;
    let mut parameters = Parameters::new(recipe.seed, &Device::Cpu);
    let (_, card) = network::build(recipe, &dataset, &mut parameters)?;
    let progress = checkpoint::load_best(run, &parameters, &dataset.fingerprint(recipe)?)?;
    eprintln!("exporting the weights of step {}", progress.step);
    let weights = parameters.to_weights()?;
    let files = dataset.bundle_files(recipe)?;
    let pack = |precision| Bundle::pack(card.clone(), precision, &weights, files.clone());

    let mut quantized = pack(Precision::Int8);
    quantized.set_scores(dev_scores(&quantized, &recipe.model, &recipe.data)?);

    for (folder, bundle) in [(&f32_folder, pack(Precision::F32)), (&quantized_folder, quantized)] {
        let files = bundle.into_files();
        replace_folder(folder, &files)?;
        eprintln!(
            "wrote {} ({:.1} MB)",
            folder.display(),
            files.values().map(Vec::len).sum::<usize>() as f64 / 1e6
        );
    }
    Ok(quantized_folder)
}

/// Scores on each dev corpus under the planner's plans, keyed like `devset_bleu`.
fn dev_scores(bundle: &Bundle, model: &Model, data: &Data) -> Result<BTreeMap<String, f64>> {
    let generator = (!matches!(model, Model::Planner { .. })).then(|| Generator::new(bundle)).transpose()?;
    if let Some(generator) = &generator {
        models::add_seq2seq(generator, SEQ2SEQ_MODEL)?;
    }
    let mut all = BTreeMap::new();
    for path in &data.dev {
        let entries = Selection { limit: Some(DEV_INPUTS), ..Selection::default() }
            .apply(data.read(std::slice::from_ref(path))?)?;
        let scores = match &generator {
            None => vec![(
                "plan_of_a_reference",
                share_like_a_reference(&Seq2seqPlanner::new(bundle)?, &entries)?,
            )],
            Some(generator) => {
                let [bleu, _, followed] = headline(&Trial::default().run(generator, generator, &entries)?);
                vec![("bleu", bleu), ("plan_followed", followed)]
            }
        };
        for (measure, score) in scores {
            let key = format!("{}_{measure}", path.file_stem().unwrap_or_default().display());
            eprintln!("{key} {score:.2}");
            all.insert(key, (score * 100.0).round() / 100.0);
        }
    }
    Ok(all)
}

/// The percentage of records whose best plan is one that a reference follows.
fn share_like_a_reference(planner: &Seq2seqPlanner, entries: &[Entry]) -> Result<f64> {
    let mut alike = 0;
    for (entry, record) in entries.iter().filter_map(|entry| Some((entry, entry.record()?))) {
        let best = planner.best(record, 1)?.pop().map(|(plan, _)| plan);
        alike += usize::from(entry.references.iter().any(|text| plan_of(&entry.facts, text) == best));
    }
    Ok(100.0 * alike as f64 / entries.len() as f64)
}

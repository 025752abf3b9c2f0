use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use candle_core::Device;
use shared::{
    align::plan_of,
    bundle::{Bundle, MANIFEST_FILE, Manifest, Precision},
    generate::Generator,
    planner::Seq2seqPlanner,
};

use super::RunArgs;
use crate::{
    corpus::{Entry, Selection},
    dataset::Dataset,
    evaluation::{
        scores::{References, Scores},
        trial::Trial,
    },
    files::replace_folder,
    network,
    nn::Parameters,
    recipe::{Data, Model},
    training::checkpoint,
};

/// How many inputs of each dev corpus the manifest's scores come from.
const DEV_INPUTS: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// The quantized bundle's folder [default: RUN/bundle]; the f32 one goes to RUN/bundle-f32
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace bundles that are already there
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (recipe, run) = args.run.open()?;
    let quantized_folder = args.out.clone().unwrap_or_else(|| run.folder().join("bundle"));
    let f32_folder = run.folder().join("bundle-f32");
    check_free(&quantized_folder, args.force)?;
    check_free(&f32_folder, args.force)?;

    ensure!(
        run.best_weights().exists(),
        "{} holds no trained weights; run `sayso train` first",
        run.folder().display()
    );
    let dataset = Dataset::load(&run.data())?;
    let mut parameters = Parameters::new(recipe.seed, &Device::Cpu);
    let (_, card) = network::build(&recipe, &dataset, &mut parameters)?;
    let progress = checkpoint::load_best(&run, &parameters, &dataset.fingerprint(&recipe)?)?;
    eprintln!("exporting the weights of step {}", progress.step);
    let weights = parameters.to_weights()?;
    let files = dataset.bundle_files(&recipe)?;
    let pack = |precision| Bundle::pack(card.clone(), precision, &weights, files.clone());

    let mut quantized = pack(Precision::Int8);
    quantized.set_scores(dev_scores(&quantized, &recipe.model, &recipe.data)?);

    for (folder, bundle) in [(f32_folder, pack(Precision::F32)), (quantized_folder, quantized)] {
        let files = bundle.into_files();
        replace_folder(&folder, &files)?;
        eprintln!(
            "wrote {} ({:.1} MB)",
            folder.display(),
            files.values().map(Vec::len).sum::<usize>() as f64 / 1e6
        );
    }
    Ok(())
}

/// Scores on each dev corpus under the planner's plans, keyed like `devset_bleu`.
fn dev_scores(bundle: &Bundle, model: &Model, data: &Data) -> Result<BTreeMap<String, f64>> {
    let mut all = BTreeMap::new();
    for path in &data.dev {
        let entries = Selection { limit: Some(DEV_INPUTS), ..Selection::default() }
            .apply(data.read(std::slice::from_ref(path))?)?;
        let scores = match model {
            Model::Planner { .. } => vec![(
                "plan_of_a_reference",
                share_like_a_reference(&Seq2seqPlanner::new(bundle)?, &entries)?,
            )],
            _ => {
                let generator = Generator::new(bundle)?;
                let outcomes = Trial::default().run(&generator, &entries)?;
                let measures = Scores::of_outcomes(&generator, &outcomes, References::All).measures.0;
                ["bleu", "plan_followed"].map(|name| (name, measures[name].score)).to_vec()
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

/// Even `--force` replaces only a bundle's own files.
fn check_free(folder: &Path, force: bool) -> Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    let manifest =
        fs_err::read(folder.join(MANIFEST_FILE)).ok().and_then(|bytes| Manifest::parse(&bytes).ok());
    for entry in fs_err::read_dir(folder)? {
        let name = entry?.file_name();
        let is_listed = |manifest: &Manifest| {
            name == MANIFEST_FILE || manifest.files.iter().any(|file| name == *file.name)
        };
        ensure!(
            manifest.as_ref().is_some_and(is_listed),
            "{} holds {}, which is no part of a bundle; choose another folder",
            folder.display(),
            name.display()
        );
        ensure!(force, "{} already holds a bundle; add --force to replace it", folder.display());
    }
    Ok(())
}

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use candle_core::Device;
use shared::{
    bundle::{Bundle, MANIFEST_FILE, Manifest, Precision},
    generate::Generator,
};

use super::RunArgs;
use crate::{
    corpus,
    dataset::Dataset,
    evaluation::model::{self, Trial},
    files::replace_folder,
    network,
    nn::Parameters,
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
    quantized.set_scores(dev_scores(&Generator::new(&quantized)?, &recipe.data.dev)?);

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
fn dev_scores(generator: &Generator, corpora: &[PathBuf]) -> Result<BTreeMap<String, f64>> {
    let mut all = BTreeMap::new();
    for path in corpora {
        let entries = model::spread(corpus::read_with_references(&[path])?, DEV_INPUTS);
        let scores = model::score(generator, &model::run(generator, &entries, Trial::default())?, |_| None)?;
        for (measure, score) in [("bleu", scores.overlap.bleu), ("plan_followed", scores.plan_followed)] {
            let key = format!("{}_{measure}", path.file_stem().unwrap_or_default().display());
            eprintln!("{key} {score:.2}");
            all.insert(key, (score * 100.0).round() / 100.0);
        }
    }
    Ok(all)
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

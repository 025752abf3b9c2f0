use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use candle_core::Device;
use shared::{
    bundle::{Bundle, MANIFEST_FILE, Precision},
    generate::Generator,
};

use super::RunArgs;
use crate::{
    corpus, dataset::Dataset, evaluation::evaluate, files::replace_folder, network, nn::Parameters,
    training::checkpoint,
};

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
    let dev = corpus::read_with_references(&recipe.data.dev)?;
    let scores = evaluate(&Generator::new(&quantized)?, &dev, None)?.planner_plans;
    let scores = [("dev_bleu", scores.overlap.bleu), ("dev_slot_error_rate", scores.errors.slot_error_rate)];
    quantized.set_scores(BTreeMap::from(
        scores.map(|(key, score)| (key.to_owned(), (score * 100.0).round() / 100.0)),
    ));
    eprintln!("{:?}", quantized.manifest().scores);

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

/// Even `--force` replaces only a bundle's own files.
fn check_free(folder: &Path, force: bool) -> Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    for entry in fs_err::read_dir(folder)? {
        let name = entry?.file_name();
        let manifest = fs_err::read(folder.join(MANIFEST_FILE))
            .ok()
            .and_then(|bytes| shared::bundle::Manifest::parse(&bytes).ok());
        let is_listed = manifest.is_some_and(|manifest| {
            name == MANIFEST_FILE || manifest.files.iter().any(|file| name == *file.name)
        });
        ensure!(
            is_listed,
            "{} holds {}, which is no part of a bundle; choose another folder",
            folder.display(),
            name.display()
        );
        ensure!(force, "{} already holds a bundle; add --force to replace it", folder.display());
    }
    Ok(())
}

//! From a run's best weights to its bundles.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use candle_core::Device;
use shared::runtime::bundle::{Bundle, MANIFEST_FILE, Manifest, Precision};

use super::{architecture, provenance::provenance};
use crate::{
    dataset::Dataset,
    disk::folders::{ensure_replaceable, replace_folder},
    evaluation::dev_scores,
    nn::Parameters,
    recipe::Recipe,
    training::{checkpoint, run::Run},
};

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
        let folders = [self.out.clone().unwrap_or_else(|| run.bundle()), run.folder().join("bundle-f32")];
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
    let (_, card) = architecture::build(recipe, &dataset, &mut parameters)?;
    let state = checkpoint::load_best(run, &parameters, &provenance(recipe, &dataset)?)?;
    eprintln!("exporting the weights of step {}", state.step);
    let weights = parameters.to_weights()?;
    let files = dataset.bundle_files(recipe)?;
    let pack = |precision| Bundle::pack(card.clone(), precision, &weights, files.clone());

    let mut quantized = pack(recipe.precision());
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

//! Finds a model: one that the binary carries, or a bundle's folder.

use std::{borrow::Cow, path::Path};

use anyhow::{Context, Result, ensure};
use shared::{
    formats::Format,
    generate::Generator,
    papers::mehta::{SEQ2SEQ_MODEL, Seq2seqPlanner, TOP_FREQUENT_MODEL},
    runtime::bundle::{Bundle, MANIFEST_FILE, MAX_BUNDLE_BYTES, MAX_MANIFEST_BYTES, PLANNER_FILE},
    table::knowledge::{Knowledge, TABLES_FILE, TableKinds},
    writer::{PHRASEBOOK_FILE, Phrasebook, phrasebook::parse},
};

use crate::{disk::files::parent, training::run::Run};

pub const DEFAULT: &str = "writer";

#[derive(clap::Args)]
pub struct ModelArgs {
    /// A shipped model's name, or a bundle's folder
    #[arg(long, value_name = "NAME|DIR", default_value = DEFAULT)]
    model: String,
    #[command(flatten)]
    planner: PlannerArgs,
}

#[derive(Clone, clap::Args)]
pub struct PlannerArgs {
    /// The bundle that `--planner seq2seq` uses
    #[arg(long, value_name = "NAME|DIR", default_value = SEQ2SEQ_MODEL)]
    seq2seq_model: String,
}

impl PlannerArgs {
    pub fn with_model(&self, model: &str) -> ModelArgs {
        ModelArgs { model: model.to_owned(), planner: self.clone() }
    }
}

impl ModelArgs {
    pub fn named(model: &str) -> Self {
        PlannerArgs { seq2seq_model: SEQ2SEQ_MODEL.to_owned() }.with_model(model)
    }

    pub fn load(&self) -> Result<Generator> {
        self.generator(bundle(&self.model)?)
    }

    fn failure(&self) -> String {
        format!("cannot load {}", self.model)
    }

    /// The model's bundle, with what it knows of tables if the file may be one.
    pub fn bundle_for(&self, file: Option<&Path>) -> Result<(Bundle, Option<Knowledge>)> {
        let own = bundle(&self.model)?;
        let may_be_table =
            file.is_some_and(|file| !matches!(Format::of(&file.to_string_lossy()), Format::Lines));
        let kinds = own.text(TABLES_FILE)?.filter(|_| may_be_table).map(TableKinds::from_json).transpose();
        let knowledge = kinds
            .map_err(anyhow::Error::msg)
            .with_context(|| self.failure())?
            .map(|kinds| Knowledge { kinds: kinds.into(), ..Knowledge::default() });
        Ok((own, knowledge))
    }

    pub fn generator(&self, own: Bundle) -> Result<Generator> {
        let generator = Generator::consuming(own).with_context(|| self.failure())?;
        add_seq2seq(&generator, &self.planner.seq2seq_model)?;
        generator.add_top_frequent(bundle(TOP_FREQUENT_MODEL)?.json(PLANNER_FILE)?);
        Ok(generator)
    }
}

pub fn add_seq2seq(generator: &Generator, model: &str) -> Result<()> {
    generator
        .add_seq2seq(Seq2seqPlanner::new(&bundle(model)?).with_context(|| format!("cannot load {model}"))?);
    Ok(())
}

#[derive(rust_embed::Embed)]
#[folder = "../public/models"]
struct Shipped;

/// Those of the snapshots start with their folder.
pub fn shipped_names() -> Vec<String> {
    Shipped::iter()
        .filter_map(|path| Some(path.strip_suffix(MANIFEST_FILE)?.strip_suffix('/')?.to_owned()))
        .collect()
}

pub fn is_shipped(model: &str) -> bool {
    shipped_names().iter().any(|name| name == model)
}

/// A shipped name wins over a folder of that name, which `./name` still reaches.
pub fn bundle(model: &str) -> Result<Bundle> {
    if is_shipped(model) {
        let read = |file: &str| {
            Shipped::get(&format!("{model}/{file}"))
                .map(|file| Cow::into_owned(file.data))
                .ok_or("the binary lacks it")
        };
        return Ok(Bundle::read(read)?);
    }
    let folder = Path::new(model);
    ensure_no_run(folder)?;
    ensure!(
        folder.is_dir(),
        "\"{model}\" is neither a bundle's folder nor a shipped model ({})",
        shipped_names().into_iter().filter(|name| !name.contains('/')).collect::<Vec<String>>().join(", ")
    );
    let read = |file: &str| {
        let path = folder.join(file);
        let limit = if file == MANIFEST_FILE { MAX_MANIFEST_BYTES } else { MAX_BUNDLE_BYTES };
        let found = std::fs::metadata(&path)?;
        ensure!(
            found.is_file() && found.len() <= limit as u64,
            "it is not a file of at most {} MiB",
            limit >> 20
        );
        Ok(std::fs::read(path)?)
    };
    Bundle::read(read).with_context(|| format!("cannot load {model}"))
}

/// A run's folder is easily taken for its model, which is there only after an export.
fn ensure_no_run(folder: &Path) -> Result<()> {
    if folder.join(MANIFEST_FILE).exists() {
        return Ok(());
    }
    let run = Run::new(if folder.exists() { folder } else { parent(folder) }.to_owned());
    let (place, bundle) = (run.folder().display(), run.bundle());
    ensure!(
        !folder.exists() || !bundle.join(MANIFEST_FILE).exists(),
        "{place} is a run's folder, and its model is {}",
        bundle.display()
    );
    ensure!(
        bundle.exists() || !run.best_weights().exists(),
        "the run in {place} has no bundle yet; `sayso export RECIPE` writes {}",
        bundle.display()
    );
    Ok(())
}

pub fn generator(model: &str) -> Result<Generator> {
    Generator::new(&bundle(model)?).with_context(|| format!("cannot load {model}"))
}

pub fn phrasebook(model: &str) -> Result<Phrasebook> {
    Ok(Phrasebook::new(parse(bundle(model)?.text(PHRASEBOOK_FILE)?.unwrap_or_default())?))
}

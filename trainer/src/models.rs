//! Finds a model: one that the binary carries, or a bundle's folder.

use std::{borrow::Cow, path::Path};

use anyhow::{Context, Result, ensure};
use shared::{
    generate::Generator,
    papers::mehta::{SEQ2SEQ_MODEL, Seq2seqPlanner, TOP_FREQUENT_MODEL},
    runtime::bundle::{Bundle, MANIFEST_FILE, MAX_BUNDLE_BYTES, MAX_MANIFEST_BYTES, PLANNER_FILE},
    writer::{PHRASEBOOK_FILE, Phrasebook, phrasebook::parse},
};

pub const DEFAULT: &str = "writer";

#[derive(clap::Args)]
pub struct ModelArgs {
    /// A shipped model's name, or a bundle's folder
    #[arg(long, value_name = "NAME|DIR", default_value = DEFAULT)]
    model: String,
    /// The bundle that `--planner seq2seq` uses
    #[arg(long, value_name = "NAME|DIR", default_value = SEQ2SEQ_MODEL)]
    seq2seq_model: String,
}

impl ModelArgs {
    pub fn named(model: &str) -> Self {
        Self { model: model.to_owned(), seq2seq_model: SEQ2SEQ_MODEL.to_owned() }
    }

    pub fn load(&self) -> Result<Generator> {
        let generator = generator(&self.model)?;
        add_seq2seq(&generator, &self.seq2seq_model)?;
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

pub fn generator(model: &str) -> Result<Generator> {
    Generator::new(&bundle(model)?).with_context(|| format!("cannot load {model}"))
}

pub fn phrasebook(model: &str) -> Result<Phrasebook> {
    Ok(Phrasebook::new(parse(bundle(model)?.text(PHRASEBOOK_FILE)?.unwrap_or_default())?))
}

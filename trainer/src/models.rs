//! Finds a model: one that the binary carries, or a bundle's folder.

use std::{borrow::Cow, path::Path};

use anyhow::{Context, Result, ensure};
use shared::{
    bundle::{Bundle, MANIFEST_FILE},
    generate::Generator,
    planner::{SEQ2SEQ_MODEL, Seq2seqPlanner},
};

#[derive(clap::Args)]
pub struct ModelArgs {
    /// A shipped model's name, or a bundle's folder
    #[arg(long, value_name = "NAME|DIR", default_value = "writer")]
    model: String,
    /// The bundle that `--planner seq2seq` uses
    #[arg(long, value_name = "NAME|DIR", default_value = SEQ2SEQ_MODEL)]
    seq2seq_model: String,
}

impl ModelArgs {
    pub fn shipped(model: &str) -> Self {
        Self { model: model.to_owned(), seq2seq_model: SEQ2SEQ_MODEL.to_owned() }
    }

    pub fn load(&self) -> Result<Generator> {
        let (generator, name) = (generator(&self.model)?, &self.seq2seq_model);
        generator
            .add_seq2seq(Seq2seqPlanner::new(&bundle(name)?).with_context(|| format!("cannot load {name}"))?);
        Ok(generator)
    }
}

#[derive(rust_embed::Embed)]
#[folder = "../public/models"]
struct Shipped;

fn shipped_names() -> Vec<String> {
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
        shipped_names().join(", ")
    );
    Bundle::read(|file| std::fs::read(folder.join(file))).with_context(|| format!("cannot load {model}"))
}

pub fn generator(model: &str) -> Result<Generator> {
    Generator::new(&bundle(model)?).with_context(|| format!("cannot load {model}"))
}

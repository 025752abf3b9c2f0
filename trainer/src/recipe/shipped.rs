//! The recipes that the binary carries, with the phrasebook that two of them read.

use std::collections::BTreeMap;

/// Leads from the recipes' folder to the root of a clone, where their corpora and runs are.
const TO_ROOT: &str = "\"../../";

/// What a recipe's paths may lead to, and how to get it.
const SOURCES: [(&str, &str); 5] = [
    ("data/e2e-dataset", "sayso data fetch e2e"),
    ("data/webnlg-dataset-master", "sayso data fetch webnlg"),
    (
        "data/rel2text",
        "copy train.json and dev.json from data/full/rel2text at https://github.com/kasnerz/rel2text",
    ),
    ("phrasebook", "sayso phrasebook copy phrasebook"),
    ("runs/writer-parent/bundle", "train and export the recipe writer-parent"),
];

#[derive(rust_embed::Embed)]
#[folder = "recipes"]
struct Recipes;

#[derive(rust_embed::Embed)]
#[folder = "../phrasebook"]
struct Phrasebook;

pub fn names() -> Vec<String> {
    Recipes::iter().filter_map(|file| Some(file.strip_suffix(".toml")?.to_owned())).collect()
}

/// The recipe, with paths that start from the folder in which it is saved.
pub fn text(name: &str) -> Option<String> {
    let file = Recipes::get(&format!("{name}.toml"))?;
    Some(String::from_utf8_lossy(&file.data).replace(TO_ROOT, "\""))
}

/// The folders that a shipped recipe's text names, each with the way to get it.
pub fn sources(text: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    SOURCES.into_iter().filter(|(folder, _)| text.contains(&format!("\"{folder}")))
}

/// The files of the writer's phrasebook, with the examples and texts that its bundle leaves out.
pub fn phrasebook() -> BTreeMap<String, Vec<u8>> {
    let with_content = |name: String| Phrasebook::get(&name).map(|file| (name, file.data.into_owned()));
    Phrasebook::iter().filter_map(|name| with_content(name.into_owned())).collect()
}

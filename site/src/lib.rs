//! Puts the built page, models and examples together as a static site, for `trunk build` and `sayso site`.
//!
//! `index.html` alone decides a deploy. It names the folder of the code by that code's checksum,
//! and it holds every model's manifest. So old and new files never meet.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// Contents by path, with `/` between its parts.
pub type Files = BTreeMap<String, Vec<u8>>;

pub const INDEX: &str = "index.html";
const SERVICE_WORKER: &str = "sw.js";
const ICON: &str = "icon.png";
/// Lists the site's own files, so that replacing it can spare any other.
pub const FILE_LIST: &str = "sayso-site.json";
/// The shipped models that the page uses, in the order of its menu.
pub const MODELS: [&str; 7] = [
    "writer",
    "lstm-position",
    "lstm-sentence",
    "lstm-plain",
    "transformer-aligned",
    "transformer-plain",
    "seq2seq-planner",
];

/// Before the name of each bundle that is a snapshot of one training.
pub const SNAPSHOTS: &str = "snapshots/";

pub struct Content {
    pub title: String,
    pub examples: Value,
    pub lessons: Value,
    /// For the tables that visitors open, or null.
    pub style: Value,
    /// Each bundle by its name, the manifest included.
    pub models: Vec<(String, Files)>,
}

impl Content {
    /// Sayso's own title, examples and lessons.
    pub fn with_models(models: Vec<(String, Files)>) -> Self {
        let examples =
            serde_json::from_str(include_str!("../../public/examples.json")).expect("the examples are JSON");
        let mut file: Value =
            toml::from_str(include_str!("../../public/lessons.toml")).expect("the lessons are TOML");
        let mut lessons = file["lessons"].take();
        let steps =
            lessons.as_array_mut().into_iter().flatten().filter_map(|lesson| lesson["steps"].as_array_mut());
        steps.flatten().filter_map(Value::as_object_mut).for_each(|step| drop(step.remove("claims")));
        Self { title: "Sayso".to_owned(), examples, lessons, style: Value::Null, models }
    }
}

/// The papers' measured tables with their notes, and without the intervals and signatures that the page does not show.
fn results() -> Result<Vec<Value>> {
    let measured = BTreeMap::from([
        ("mehta-3", include_str!("../../public/results/mehta-3.json")),
        ("mehta-4", include_str!("../../public/results/mehta-4.json")),
        ("leng-2", include_str!("../../public/results/leng-2.json")),
        ("leng-3", include_str!("../../public/results/leng-3.json")),
        ("leng-4", include_str!("../../public/results/leng-4.json")),
    ]);
    let notes: BTreeMap<String, Vec<Value>> = toml::from_str(include_str!("../../public/result-notes.toml"))?;
    let with_scores = |notes: &Value| {
        let json =
            notes["name"].as_str().and_then(|name| measured.get(name)).context("a note has no table")?;
        let mut table: Value = serde_json::from_str(json)?;
        let rows = table["rows"].as_array_mut().into_iter().flatten();
        for measure in rows.filter_map(|row| row["ours"].as_object_mut()).flat_map(|ours| ours.values_mut()) {
            *measure = measure["score"].take();
        }
        table["notes"] = notes.clone();
        Ok(table)
    };
    notes["tables"].iter().map(with_scores).collect()
}

/// Lets a browser install the site. Its address stays the same from deploy to deploy.
fn web_manifest(title: &str, app: &str) -> Vec<u8> {
    let icon = json!({ "src": format!("{app}/{ICON}"), "sizes": "512x512", "type": "image/png" });
    let manifest = json!({
        "name": title, "start_url": ".", "display": "standalone", "icons": [icon],
        "background_color": "#f7f5f0", "theme_color": "#23262f",
    });
    manifest.to_string().into_bytes()
}

pub fn read_folder(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in walkdir::WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.is_file() {
            let parts: Vec<_> =
                path.strip_prefix(folder)?.iter().map(|part| part.to_string_lossy()).collect();
            files.insert(
                parts.join("/"),
                std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?,
            );
        }
    }
    Ok(files)
}

fn checksum<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    format!("{:x}", parts.into_iter().fold(Sha256::new(), Digest::chain_update).finalize())
}

/// Fills each `{{name}}` once, so that no value is read as a template itself.
fn fill(template: &[u8], values: &[(&str, &str)]) -> Result<Vec<u8>> {
    let mut parts = str::from_utf8(template)?.split("{{");
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_once("}}").context("a template has an open {{")?;
        filled += values
            .iter()
            .find(|value| value.0 == name)
            .with_context(|| format!("the page is from another version of Sayso: it needs {name}"))?
            .1;
        filled += rest;
    }
    Ok(filled.into_bytes())
}

/// `page` is what `trunk build` leaves in `target/page`.
pub fn assemble(
    mut page: Files,
    Content { title, examples, lessons, style, models }: Content,
) -> Result<Files> {
    let mut template = |name: &str| page.remove(name).with_context(|| format!("the built page lacks {name}"));
    let (index, service_worker) = (template(INDEX)?, template(SERVICE_WORKER)?);
    let deferred = json!({
        "results": results()?,
        "restaurants": include_str!("../../public/inputs/restaurants.txt"),
        "things": include_str!("../../public/inputs/things.txt"),
    });
    page.insert("deferred/data.json".to_owned(), deferred.to_string().into_bytes());
    page.insert(ICON.to_owned(), include_bytes!("../../public/icon.png").to_vec());
    let app = format!("app/{}", &checksum(page.values().map(Vec::as_slice))[..16]);
    let mut site: Files = page.into_iter().map(|(name, bytes)| (format!("{app}/{name}"), bytes)).collect();

    let manifest = |(name, files): &(String, Files)| {
        let manifest: Value =
            serde_json::from_slice(files.get("manifest.json").context("a bundle lacks its manifest")?)?;
        anyhow::Ok(json!({ "name": name, "manifest": manifest }))
    };
    let manifests: Vec<Value> = models.iter().map(manifest).collect::<Result<_>>()?;
    // Inside a script element, only `<` could end the data early.
    let data = json!({
        "title": title, "app": app, "examples": examples, "lessons": lessons, "style": style, "models": manifests,
    });
    let (data, web_manifest) = (data.to_string().replace('<', "\\u003c"), web_manifest(&title, &app));
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    let stamp = checksum([data.as_bytes(), &index]);
    site.insert(
        INDEX.to_owned(),
        fill(&index, &[("app", &app), ("title", &title), ("site", &data), ("stamp", &stamp)])?,
    );

    let code: BTreeMap<&String, String> =
        site.iter().map(|(name, bytes)| (name, checksum([&bytes[..]]))).collect();
    let model_files =
        manifests.iter().flat_map(|model| model["manifest"]["files"].as_array().into_iter().flatten());
    let deploy = json!({ "stamp": stamp, "code": code, "modelFiles": model_files.map(|file| &file["sha256"]).collect::<Vec<&Value>>() });
    site.insert(
        SERVICE_WORKER.to_owned(),
        [format!("const DEPLOY = {deploy};\n").into_bytes(), service_worker].concat(),
    );
    site.insert("app.json".to_owned(), web_manifest);
    for (model, files) in models {
        site.extend(files.into_iter().map(|(name, bytes)| (format!("models/{model}/{name}"), bytes)));
    }
    site.insert(FILE_LIST.to_owned(), serde_json::to_vec_pretty(&site.keys().collect::<Vec<&String>>())?);
    Ok(site)
}

#[test]
fn a_title_stays_text_and_new_code_gets_a_new_folder() {
    let build = |code: &str| {
        let page = [
            (INDEX, "<title>{{title}}</title><script>{{site}}</script>"),
            (SERVICE_WORKER, ""),
            ("page.js", code),
        ];
        let page = page.map(|(name, text)| (name.to_owned(), text.into())).into();
        assemble(page, Content { title: "</script>{{app}}".to_owned(), ..Content::with_models(Vec::new()) })
            .unwrap()
    };
    let (old, new) = (build("1"), build("2"));
    let index = str::from_utf8(&old[INDEX]).unwrap();
    assert!(
        index.starts_with("<title>&lt;/script>{{app}}</title>") && index.matches("</script>").count() == 1
    );
    assert!(old.keys().filter(|name| name.starts_with("app/")).all(|name| !new.contains_key(name)));
    assert_ne!(old[SERVICE_WORKER], new[SERVICE_WORKER]);
}

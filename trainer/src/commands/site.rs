use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use shared::{
    facts::Graph,
    formats::Repeats,
    generate::{Generator, Request},
    lessons,
};
use site::{Content, Files};

use crate::{
    corpus::{self, ColumnArgs, Reading},
    disk::{
        files::read_text,
        folders::{ensure_replaceable, replace_folder},
    },
    evaluation::claims,
    models::{self, ModelArgs},
};

const MAX_EXAMPLES: usize = 12;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sayso site my-site --model runs/tents/bundle --title 'Our tents' --examples tents.csv"
)]
pub struct Args {
    /// The folder to write
    #[arg(default_value = "site")]
    out: PathBuf,
    /// The model that the page opens with: a bundle's folder, or a shipped name
    #[arg(long, value_name = "NAME|DIR")]
    model: Option<String>,
    /// The page's heading
    #[arg(long)]
    title: Option<String>,
    /// A file of facts, whose first 12 rows become the examples; a row's id is its title
    #[arg(long, value_name = "FILE")]
    examples: Option<PathBuf>,
    #[command(flatten)]
    columns: ColumnArgs,
    /// Your own lessons in place of Sayso's: a TOML file, whose claims are checked against the models
    #[arg(long, value_name = "FILE")]
    lessons: Option<PathBuf>,
    /// Leave out the shipped models, and so Sayso's lessons and lab
    #[arg(long, requires_all = ["model", "examples"])]
    only_mine: bool,
    /// The built page [default: the folder `page` beside this program]
    #[arg(long, value_name = "DIR")]
    page: Option<PathBuf>,
    /// Replace a site that is already there
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let listed = fs_err::read(args.out.join(site::FILE_LIST))
        .ok()
        .and_then(|list| serde_json::from_slice::<Vec<String>>(&list).ok());
    ensure_replaceable(
        &args.out,
        listed.map(|names| [names, vec![site::FILE_LIST.to_owned()]].concat()),
        "site",
        args.force,
    )?;
    let page = built_page(args.page.as_deref())?;

    let model = args.model.as_deref().unwrap_or(models::DEFAULT);
    let bundle = models::bundle(model)?;
    let name = bundle.manifest().card.name.clone();
    ensure!(crate::recipe::is_plain_name(&name), "the model's name may hold only letters, digits, - and _");
    let mut all: Vec<(String, Files)> = vec![(name.clone(), bundle.into_files())];
    let is_wanted = |shipped: &&str| {
        *shipped != name && (!args.only_mine || *shipped == shared::papers::mehta::SEQ2SEQ_MODEL)
    };
    let snapshots = models::shipped_names().into_iter().filter(|name| name.starts_with(site::SNAPSHOTS));
    for shipped in
        site::MODELS.map(str::to_owned).into_iter().chain(snapshots).filter(|name| is_wanted(&name.as_str()))
    {
        all.push((shipped.clone(), models::bundle(&shipped)?.into_files()));
    }
    let mut content = Content::with_models(all);
    content.title = args.title.clone().unwrap_or(content.title);
    if let Some(file) = &args.lessons {
        let load = |wanted: &str| {
            let names = || content.models.iter().map(|(name, _)| name.as_str());
            let listed: Vec<&str> = names().filter(|name| !name.starts_with(site::SNAPSHOTS)).collect();
            ensure!(
                names().any(|name| name == wanted),
                "the site has no model called \"{wanted}\", only {}",
                listed.join(", ")
            );
            ModelArgs::named(if wanted == name { model } else { wanted }).load()
        };
        content.lessons = lessons(file, load).with_context(|| format!("cannot use {}", file.display()))?;
    } else if args.only_mine || site::MODELS.contains(&name.as_str()) && !models::is_shipped(model) {
        // Sayso's own lessons are true only of its own models.
        content.lessons = json!([]);
    }
    let reading = args.columns.reading()?;
    content.style = json!(reading.options.style.as_ref().filter(|_| args.columns.style.is_some()));
    if let Some(file) = &args.examples {
        content.examples = examples(file, &reading, model, &name)?.into();
    } else if args.model.is_some() {
        content.examples = suitable(content.examples, model, &name)?.into();
    }
    let files = site::assemble(page, content)?;
    replace_folder(&args.out, &files)?;
    eprintln!(
        "wrote {:.0} MB; put it on any static host, or try it with: sayso serve {}",
        files.values().map(Vec::len).sum::<usize>() as f64 / 1e6,
        args.out.display()
    );
    Ok(writeln!(std::io::stdout(), "{}", args.out.display())?)
}

fn lessons(file: &Path, load: impl Fn(&str) -> Result<Generator>) -> Result<Value> {
    let limit = lessons::MAX_LESSONS_BYTES;
    ensure!(fs_err::metadata(file)?.len() <= limit as u64, "it is larger than {} KiB", limit >> 10);
    let lessons = lessons::parse(&read_text(file)?).map_err(anyhow::Error::msg)?;
    claims::check(&lessons, load)?;
    Ok(json!(lessons))
}

fn built_page(folder: Option<&Path>) -> Result<Files> {
    let folder = match folder {
        Some(folder) => folder.to_owned(),
        None => fs_err::canonicalize(std::env::current_exe()?)?.with_file_name("page"),
    };
    ensure!(
        folder.join(site::INDEX).is_file(),
        "a site needs the built page, and {} does not hold it. Either\n  \
         - use the sayso from the release archive, with its folder `page` beside it, or\n  \
         - run `cargo xtask build` in a checkout of Sayso {}, which adds the wasm32-unknown-unknown target and \
         wasm-bindgen, and then add --page CHECKOUT/target/page",
        folder.display(),
        env!("CARGO_PKG_VERSION")
    );
    site::read_folder(&folder)
}

/// Those of Sayso's own examples that the model can say.
fn suitable(examples: Value, model: &str, name: &str) -> Result<Vec<Value>> {
    let generator = ModelArgs::named(model).load()?;
    let mut examples: Vec<Value> = serde_json::from_value(examples)?;
    examples.retain(|example| {
        generator.generate(&Request::new(example["facts"].as_str().unwrap_or_default())).is_ok()
    });
    ensure!(!examples.is_empty(), "the model can say none of Sayso's examples; give --examples");
    examples.iter_mut().for_each(|example| example["model"] = name.into());
    Ok(examples)
}

/// Each is generated once, which finds its plan and shows that the model can say it.
fn examples(file: &Path, reading: &Reading, model: &str, name: &str) -> Result<Vec<Value>> {
    let (generator, mut repeats, mut examples) =
        (ModelArgs::named(model).load()?, Repeats::default(), Vec::new());
    let rows = corpus::rows(file, reading)?.filter(|row| repeats.is_new(row));
    for row in rows.take(MAX_EXAMPLES) {
        let row = row.with_context(|| format!("cannot read {}", file.display()))?;
        let place = format!("{}, line {}", file.display(), row.line);
        if let Some(cause) = row.fault {
            bail!("{place}: {cause}");
        }
        let (plan, styled) = (generator.generate(&row.request).context(place)?.plan, row.request.styled()?);
        let (graph, Request { facts, style, .. }) = (Graph::new(&styled.facts), Request::of_styled(&styled));
        let subject = &graph.entities[graph.edges[0].subject.unwrap_or(0)].text;
        let title = row.request.id.as_str().filter(|id| id.contains(char::is_alphabetic)).unwrap_or(subject);
        examples.push(json!({ "title": title, "model": name, "facts": facts, "plan": plan, "style": style }));
    }
    ensure!(!examples.is_empty(), "{} has no rows", file.display());
    Ok(examples)
}

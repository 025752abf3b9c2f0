use std::{io::Write, path::Path};

use anyhow::{Context, Result};

use crate::recipe::{Recipe, shipped};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sayso recipe short-position > position.toml\n  sayso train position.toml"
)]
pub struct Args {
    /// A shipped recipe; without one, they are listed
    name: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let text_of = |name: &str| {
        shipped::text(name)
            .with_context(|| format!("no recipe is called \"{name}\", only {}", shipped::names().join(", ")))
    };
    let mut out = std::io::stdout().lock();
    let Some(name) = &args.name else {
        let names = shipped::names();
        let width = names.iter().map(String::len).max().unwrap_or(0);
        for name in names {
            writeln!(out, "{name:width$}  {}", Recipe::parse(&text_of(&name)?)?.description)?;
        }
        return Ok(());
    };
    let text = text_of(name)?;
    for (folder, step) in shipped::sources(&text).filter(|(folder, _)| !Path::new(folder).exists()) {
        eprintln!("it needs {folder} beside it: {step}");
    }
    Ok(out.write_all(text.as_bytes())?)
}

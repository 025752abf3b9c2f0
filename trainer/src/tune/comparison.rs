//! The writer's scores on the held-out rows, before and after its tuning.

use std::{io::Write, path::Path};

use anyhow::Result;

use crate::{
    corpus::Entry,
    evaluation::{experiment::Experiment, scores::headline},
    models::{self, ModelArgs},
};

/// `rows` counts the table's rows, of which one entry may hold several.
pub fn print(dev: &[Entry], rows: usize, bundle: &Path) -> Result<()> {
    let mut out = std::io::stdout().lock();
    writeln!(
        out,
        "{:<18}{:>8}{:>8}{:>15}",
        format!("{rows} held-out rows"),
        "BLEU",
        "chrF++",
        "plan followed"
    )?;
    for (label, model) in
        [("before", models::DEFAULT), ("after", &Path::new(".").join(bundle).to_string_lossy())]
    {
        let generator = ModelArgs::named(model).load()?;
        let [bleu, chrf, followed] = headline(&Experiment::default().run(&generator, &generator, dev)?);
        writeln!(out, "{label:<18}{bleu:>8.1}{chrf:>8.1}{followed:>14.1}%")?;
    }
    Ok(())
}

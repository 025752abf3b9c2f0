//! What training cannot use of a table's texts.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::{corpus::Fault, dataset::audit::Audit};

const MIN_ROWS: usize = 10;
/// Further problems are only in the report's file.
const PROBLEMS_SHOWN: usize = 10;

/// Tells how much of the texts training can use, and gives the list of all that it must leave out.
pub fn report(table: &Path, audits: &[Vec<Audit>], mut problems: Vec<Fault>) -> Result<String> {
    let (table, all) = (table.display(), || audits.iter().flatten());
    let usable = all().filter(|audit| audit.sentence_count() > 0).count();
    let whole = all().filter(|audit| audit.problems.is_empty()).count();
    eprintln!(
        "of {} rows with a text, {whole} are used whole, {} in part and {} not at all",
        all().count(),
        usable - whole,
        all().count() - usable
    );
    problems
        .extend(all().flat_map(|audit| audit.problems.iter().map(|problem| (audit.line, problem.clone()))));
    problems.sort_by_key(|(line, _)| *line);
    let report: Vec<String> =
        problems.iter().map(|(line, cause)| format!("{table}, line {line}: {cause}\n")).collect();
    report.iter().take(PROBLEMS_SHOWN).for_each(|problem| eprint!("left out: {problem}"));
    if report.len() > PROBLEMS_SHOWN {
        eprintln!("and {} more, all listed in the run's left-out.txt", report.len() - PROBLEMS_SHOWN);
    }
    ensure!(
        usable >= MIN_ROWS,
        "only {usable} rows have a text that can be aligned with their facts, and training needs {MIN_ROWS}"
    );
    Ok(report.concat())
}

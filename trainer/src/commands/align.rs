use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use shared::{
    align::{Cues, MAX_TEXT_CHARS},
    english::Span,
    facts::{Entity, Facts},
    generate::{Request, char_span},
    notation,
    papers::{
        align_with_cues,
        mehta::{align_record, as_restaurant},
    },
    plan::Plan,
    table::Styled,
    table::said_graph,
    writer::Lexicalization,
};

use crate::{
    corpus::{self, Entry},
    evaluation::score_aligner,
    models,
};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sayso align --facts 'Ada Quill | birthPlace | Łódź' --text 'Łódź is where Quill was born.'"
)]
pub struct Args {
    /// A corpus, each of whose references is aligned
    #[arg(required_unless_present = "facts", conflicts_with = "facts")]
    corpus: Option<PathBuf>,
    /// The facts of one text
    #[arg(long, value_name = "TEXT", requires = "text")]
    facts: Option<String>,
    /// The text to align with --facts
    #[arg(long, requires = "facts")]
    text: Option<String>,
    #[command(flatten)]
    columns: corpus::ColumnArgs,
    /// Score the aligner against the corpus, which must be Enriched WebNLG
    #[arg(long, requires = "corpus")]
    score: bool,
    /// Print one JSON object a line, with the mentions and the paper's notation
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let phrasebook = models::phrasebook(models::DEFAULT)?;
    let Some(path) = &args.corpus else {
        let style = args.columns.reading()?.options.style.map(Into::into);
        let Styled { facts, style, .. } =
            Request { style, ..Request::new(args.facts.as_deref().unwrap_or_default()) }.styled()?;
        let text = args.text.as_deref().unwrap_or_default();
        let found = align(&facts, &Lexicalization::cues(&phrasebook, &facts, &style), text)?;
        found["plan"].as_str().context("the text says none of the facts")?;
        return print(&found, args.json);
    };
    if args.score {
        return super::report::print(&score_aligner(&corpus::read_annotated(path)?)?, args.json);
    }
    let entries = corpus::read(&[path], &args.columns.reading()?)?;
    let mut texts: Vec<(&Entry, (&String, &usize))> = entries
        .iter()
        .flat_map(|entry| std::iter::repeat(entry).zip(entry.references.iter().zip(&entry.reference_lines)))
        .collect();
    // Rows that share their facts are one entry, and each plan belongs beside its own row.
    if path.is_file() {
        texts.sort_by_key(|(_, (_, line))| **line);
    }
    texts.into_iter().try_for_each(|(Entry { facts, style, .. }, (text, _))| {
        print(&align(facts, &Lexicalization::cues(&phrasebook, facts, style), text)?, args.json)
    })
}

fn print(found: &Value, as_json: bool) -> Result<()> {
    let line =
        if as_json { found.to_string() } else { found["plan"].as_str().unwrap_or_default().to_owned() };
    Ok(writeln!(std::io::stdout(), "{line}")?)
}

/// A number or a name as the facts gave it, and a date in words.
fn given(entity: &Entity) -> &str {
    entity.cell.as_deref().filter(|_| entity.date.is_none()).unwrap_or(&entity.text)
}

fn align(facts: &Facts, cues: &Cues, text: &str) -> Result<Value> {
    anyhow::ensure!(
        text.chars().count() <= MAX_TEXT_CHARS,
        "the text is longer than {MAX_TEXT_CHARS} characters"
    );
    let mention = |value: &str, sentence: usize, span: &Span| json!({ "value": value, "sentence": sentence + 1, "span": char_span(text, span), "words": text[span.clone()] });
    let (plan, mentions): (Option<Plan>, Vec<Value>) = match as_restaurant(facts) {
        Some(record) => {
            let alignment = align_record(record, text);
            (
                alignment.plan(record),
                alignment
                    .mentions
                    .iter()
                    .map(|found| mention(&found.said.value, found.sentence, &found.span))
                    .collect(),
            )
        }
        None => {
            let graph = said_graph(facts);
            let alignment = align_with_cues(&graph, cues, text);
            let mentions = alignment
                .mentions
                .iter()
                .map(|found| mention(given(&graph.entities[found.entity]), found.sentence, &found.span));
            (alignment.plan(&graph), mentions.collect())
        }
    };
    let written = plan.as_ref().map(|plan| notation::write(facts, plan));
    Ok(
        json!({ "text": text, "plan": plan.as_ref().map(Plan::to_string), "notation": written, "mentions": mentions }),
    )
}

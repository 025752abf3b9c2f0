use std::{
    io::{IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use serde_json::json;
use shared::{
    files::{Format, Repeats, Row, Rows, spreadsheet},
    generate::{Generator, LengthMethod, Planner, Request, Session, Text, Watch},
    plan::Template,
};

use crate::{
    batch::in_parallel,
    chunks::{self, Chunk},
    corpus::{self, ColumnArgs},
    models::ModelArgs,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sayso generate --facts 'name[The Kiln], eatType[pub], area[riverside]' --plan '1 2 / 3'
  sayso generate products.csv --format csv > texts.csv")]
pub struct Args {
    /// CSV, TSV, JSON, JSON Lines, WebNLG XML, Turtle, N-Triples, or one input's facts a line [default: standard input]
    file: Option<PathBuf>,
    /// The facts of one request
    #[arg(long, value_name = "TEXT", conflicts_with = "file")]
    facts: Option<String>,
    /// Facts, or a table's columns, count from 1 and / starts a sentence, as in '1 3 / 2'; what is left out is not said
    #[arg(long)]
    plan: Option<String>,
    /// Who makes the plan when none is given: learned, top-frequent, seq2seq, depth-first or random [default: the model's own]
    #[arg(long, value_name = "NAME")]
    planner: Option<Planner>,
    /// Write this many words: exactly with the writer, and roughly with the papers' Transformers
    #[arg(long, value_name = "N")]
    words: Option<usize>,
    /// How a paper's Transformer is asked for the length, which it predicts without --words: input or decoding
    #[arg(long, value_name = "METHOD")]
    length_method: Option<LengthMethod>,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    columns: ColumnArgs,
    /// Sample another wording; the same seed gives the same text
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Hypotheses to keep; 1 is greedy search [default: 4]
    #[arg(long, value_name = "N")]
    beam: Option<usize>,
    /// Let the writer decode freely, and report where it strays
    #[arg(long)]
    unmasked: bool,
    /// Join the writer's wordings plainly, to show what its model adds
    #[arg(long, conflicts_with = "unmasked")]
    plain: bool,
    /// What to print for each request
    #[arg(long, value_enum, default_value_t)]
    format: Output,
    /// Short for --format jsonl
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Print JSON Lines with the model's input, and each step's likeliest tokens and attention
    #[arg(long, conflicts_with = "format")]
    inspect: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Output {
    /// One text a line
    #[default]
    Text,
    /// One JSON object a line
    Jsonl,
    /// A table that is safe to open in a spreadsheet
    Csv,
}

struct Batch<'a> {
    args: &'a Args,
    generator: Generator,
    served: usize,
    failed: usize,
    progress: ProgressBar,
}

pub fn run(args: &Args) -> Result<()> {
    let progress =
        if std::io::stdout().is_terminal() { ProgressBar::hidden() } else { ProgressBar::no_length() };
    progress.set_style(indicatif::ProgressStyle::with_template("{pos} texts, {elapsed}")?);
    let mut batch = Batch { args, generator: args.model.load()?, served: 0, failed: 0, progress };
    if let Some(facts) = &args.facts {
        let row = Row { line: 1, request: Request::new(facts.as_str()), ..Row::default() };
        let outcome = batch.serve_all(std::slice::from_ref(&row), None).remove(0);
        if args.output() != Output::Text || outcome.is_ok() {
            batch.print(&row, &outcome, "")?;
        }
        return outcome.map(drop).map_err(anyhow::Error::msg);
    }
    let columns = args.columns.columns();
    match args.file.as_deref().filter(|path| path.as_os_str() != "-") {
        None => batch.serve_chunks(
            chunks::of_pipe(std::io::stdin(), columns),
            None,
            Path::new("standard input"),
        )?,
        Some(path) if is_pipe_of_lines(path) => {
            batch.serve_chunks(chunks::of_pipe(fs_err::File::open(path)?, columns), None, path)?;
        }
        Some(path) => {
            for file in corpus::files(path)? {
                batch.serve_file(corpus::rows(&file, &columns)?, &file)?;
            }
        }
    }
    let Batch { served, failed, progress, .. } = batch;
    progress.finish_and_clear();
    ensure!(failed == 0, "{failed} of {} requests could not be served", served + failed);
    ensure!(served > 0, "there are no requests; give a file with rows, or --facts");
    Ok(())
}

/// Such as a named pipe or `/dev/stdin`, unless its name gives it a format that is not read by the line.
fn is_pipe_of_lines(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
        && matches!(Format::of(&path.to_string_lossy()), Ok(Format::Lines | Format::JsonLines))
}

impl Args {
    fn output(&self) -> Output {
        if self.json || self.inspect { Output::Jsonl } else { self.format }
    }

    /// The options are defaults, which a request's own fields override.
    fn complete(&self, request: Request) -> Request {
        Request {
            plan: request.plan.or_else(|| self.plan.clone()),
            planner: request.planner.or(self.planner),
            words: request.words.or(self.words),
            length_method: request.length_method.or(self.length_method),
            seed: request.seed.or(self.seed),
            beam: request.beam.or(self.beam),
            unmasked: request.unmasked || self.unmasked,
            plain: request.plain || self.plain,
            ..request
        }
    }
}

impl Batch<'_> {
    fn serve_file(&mut self, rows: Rows, file: &Path) -> Result<()> {
        if let Some(column) = &rows.text_column {
            eprintln!("note: the column \"{column}\" holds example texts, and is not said");
        }
        let plan = self.args.plan.as_ref().filter(|_| !rows.fact_columns.is_empty());
        let template = plan.map(|plan| Template::new(&rows.fact_columns, plan)).transpose();
        let template =
            template.with_context(|| format!("the table's facts are {}", rows.fact_columns.join(", ")))?;
        self.serve_chunks(chunks::of_file(rows), template.as_ref(), file)
    }

    fn serve_chunks(
        &mut self,
        chunks: impl Iterator<Item = Chunk>,
        template: Option<&Template>,
        file: &Path,
    ) -> Result<()> {
        let mut repeats = Repeats::default();
        for chunk in chunks {
            let mut rows: Vec<Row> = Vec::new();
            // The rows before a fatal one are still served.
            let reading = chunk.into_iter().try_for_each(|row| row.map(|row| rows.push(row)));
            rows.retain(|row| !repeats.has_seen(row));
            for (row, outcome) in rows.iter().zip(self.serve_all(&rows, template)) {
                self.print(row, &outcome, &format!("{}, line {}: ", file.display(), row.line))?;
            }
            reading.with_context(|| format!("cannot read {}", file.display()))?;
        }
        Ok(())
    }

    fn serve_all(&self, rows: &[Row], template: Option<&Template>) -> Vec<Result<Text, String>> {
        let serve = async |session: &Session, row: &Row| {
            row.fault.clone().map_or(Ok(()), Err)?;
            let request = self.args.complete(
                template
                    .map_or(Ok(row.request.clone()), |template| row.request.planned_by(template))
                    .map_err(|error| error.to_string())?,
            );
            let text = self
                .generator
                .write(session, &request, Watch { inspects: self.args.inspect, on_draft: None })
                .await;
            self.progress.inc(1);
            text.map_err(|error| error.to_string())
        };
        in_parallel(&self.generator, self.args.beam, rows, serve)
    }

    fn print(&mut self, row: &Row, outcome: &Result<Text, String>, place: &str) -> Result<()> {
        let output = self.args.output();
        let header =
            if output == Output::Csv && self.served + self.failed == 0 { spreadsheet::HEADER } else { "" };
        *if outcome.is_ok() { &mut self.served } else { &mut self.failed } += 1;
        let line = match (output, outcome) {
            (Output::Jsonl, Ok(text)) if self.args.inspect => {
                let mut all = serde_json::to_value(&text.response)?;
                all["passes"] = serde_json::to_value(&text.passes)?;
                format!("{all}\n")
            }
            (Output::Jsonl, Ok(text)) => serde_json::to_string(&text.response)? + "\n",
            (Output::Jsonl, Err(error)) => format!("{}\n", json!({ "id": row.request.id, "error": error })),
            (Output::Csv, _) => {
                spreadsheet::line(row, outcome.as_ref().map(|text| &text.response).map_err(String::as_str))
            }
            (Output::Text, Ok(Text { response, .. })) => {
                response
                    .notes()
                    .for_each(|note| self.progress.suspend(|| eprintln!("warning: {place}{note}")));
                format!("{}\n", response.text)
            }
            // An empty line keeps the later texts beside their requests.
            (Output::Text, Err(_)) => "\n".to_owned(),
        };
        if let Some(error) = outcome.as_ref().err().filter(|_| !place.is_empty()) {
            self.progress.suspend(|| eprintln!("error: {place}{error}"));
        }
        Ok(write!(std::io::stdout(), "{header}{line}")?)
    }
}

use std::{
    io::{BufRead, BufReader, IsTerminal, Read, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde_json::{Value, json};
use shared::generate::{LengthMethod, Planner, Request, Response};

use crate::{corpus, files::open_text, models::ModelArgs};

/// Requests in memory at once.
const CHUNK: usize = 64;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sayso generate --facts 'name[The Kiln], eatType[pub], area[riverside]' --plan '1 2 / 3'"
)]
pub struct Args {
    /// Requests: JSON Lines, one input's facts a line, an E2E table or WebNLG XML [default: standard input]
    file: Option<PathBuf>,
    /// The facts of one request
    #[arg(long, value_name = "TEXT", conflicts_with = "file")]
    facts: Option<String>,
    /// Facts count from 1 and / starts a sentence, as in '1 3 / 2'; a fact left out is not said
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
    /// Sample another wording; the same seed gives the same text
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Hypotheses to keep; 1 is greedy search [default: 4]
    #[arg(long, value_name = "N")]
    beam: Option<usize>,
    /// Let the writer decode freely, and report where it strays
    #[arg(long)]
    unmasked: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

struct Failure {
    id: Value,
    error: String,
}

/// A request or the reason why it is unreadable, with its line or row number.
type Numbered = (usize, Result<Request, Failure>);

pub fn run(args: &Args) -> Result<()> {
    let generator = args.model.load()?;
    let serve = |request: Request| {
        // The options are defaults, which a request's own fields override.
        let request = Request {
            plan: request.plan.or_else(|| args.plan.clone()),
            planner: request.planner.or(args.planner),
            words: request.words.or(args.words),
            length_method: request.length_method.or(args.length_method),
            seed: request.seed.or(args.seed),
            beam: request.beam.or(args.beam),
            unmasked: request.unmasked || args.unmasked,
            ..request
        };
        generator
            .generate(&request)
            .map_err(|error| Failure { id: request.id.clone(), error: error.to_string() })
    };
    if let Some(facts) = &args.facts {
        let outcome = serve(Request::new(facts.as_str()));
        if args.json || outcome.is_ok() {
            print(&outcome, "", args.json)?;
        }
        return outcome.map(drop).map_err(|failure| anyhow::anyhow!(failure.error));
    }

    let mut requests = read_requests(args)?;
    let (mut served, mut failed) = (0, 0);
    // Someone at a keyboard wants each answer before typing the next line.
    let chunk_size = if args.file.is_none() && std::io::stdin().is_terminal() { 1 } else { CHUNK };
    loop {
        let chunk: Vec<Numbered> = requests.by_ref().take(chunk_size).collect::<Result<_>>()?;
        if chunk.is_empty() {
            break;
        }
        let outcomes: Vec<_> =
            chunk.into_par_iter().map(|(line, request)| (line, request.and_then(serve))).collect();
        for (line, outcome) in outcomes {
            *if outcome.is_ok() { &mut served } else { &mut failed } += 1;
            print(&outcome, &format!("line {line}: "), args.json)?;
        }
    }
    ensure!(failed == 0, "{failed} of {} requests could not be served", served + failed);
    ensure!(served > 0, "there are no requests; give a file or --facts");
    Ok(())
}

fn read_requests(args: &Args) -> Result<Box<dyn Iterator<Item = Result<Numbered>>>> {
    let reader: Box<dyn Read> = match &args.file {
        Some(path) if corpus::is_corpus(path) => {
            let requests = corpus::read(&[path])?.into_iter().map(|entry| Ok(Request::new(&entry.facts)));
            return Ok(Box::new((1..).zip(requests).map(Ok)));
        }
        Some(path) if path.as_os_str() != "-" => Box::new(open_text(path)?),
        _ => Box::new(std::io::stdin()),
    };
    let lines = BufReader::new(reader).split(b'\n').zip(1..);
    let lines = lines.filter(|(line, _)| !line.as_ref().is_ok_and(|line| line.trim_ascii().is_empty()));
    Ok(Box::new(lines.map(|(line, number)| Ok((number, parse_line(&line?))))))
}

fn parse_line(line: &[u8]) -> Result<Request, Failure> {
    let line = str::from_utf8(line)
        .map_err(|_| Failure { id: Value::Null, error: "the line is not UTF-8 text".to_owned() })?;
    if !line.trim_start().starts_with('{') {
        return Ok(Request::new(line));
    }
    serde_json::from_str(line).map_err(|error| Failure {
        id: serde_json::from_str::<Value>(line).map_or(Value::Null, |request| request["id"].clone()),
        error: format!("the request is malformed: {error}"),
    })
}

fn print(outcome: &Result<Response, Failure>, place: &str, as_json: bool) -> Result<()> {
    let line = match (outcome, as_json) {
        (Ok(response), true) => serde_json::to_string(response)?,
        (Err(Failure { id, error }), true) => json!({ "id": id, "error": error }).to_string(),
        (Ok(response), false) => {
            response
                .violations
                .iter()
                .for_each(|violation| eprintln!("warning: {place}{}", violation.message));
            response.plain_sentences.iter().for_each(|sentence| {
                eprintln!("note: {place}sentence {sentence} fell back to plain wording")
            });
            response.text.clone()
        }
        // An empty line keeps the later texts beside their requests.
        (Err(failure), false) => {
            eprintln!("error: {place}{}", failure.error);
            String::new()
        }
    };
    Ok(writeln!(std::io::stdout(), "{line}")?)
}

use std::{
    borrow::Cow,
    io::{Cursor, IsTerminal, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use same_file::Handle;
use shared::{
    formats::{FileError, Format, Repeats, Row, Rows},
    generate::{Detail, Generator, LengthMethod, Memory, Planner, Request, Session, Templates, Text, Watch},
    plan::{Plan, Template},
    table::style::{Day, Style},
};

use crate::{
    corpus::{self, ColumnArgs, Reading},
    generation::{
        batch::Workers,
        chunks,
        output::{Output, OutputFormat, tell},
        pages::Pages,
        starter,
    },
    models::ModelArgs,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sayso generate --facts 'name[The Kiln], eatType[pub], area[riverside]' --plan '1 2 / 3'
  sayso generate products.csv --style style.toml --format table > texts.csv")]
pub struct Args {
    /// CSV, TSV, .xlsx, .xls, .ods, JSON, JSON Lines, JSON-LD, SPARQL results, WebNLG XML, Turtle, N-Triples, or one input's facts a line [default: standard input]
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
    /// Put this column's fact first
    #[arg(long, value_name = "COLUMN")]
    lead: Option<String>,
    /// Keep each sentence to this many words, where its facts allow that
    #[arg(long, value_name = "N")]
    sentence_words: Option<usize>,
    /// Write at most this many characters; a text that cannot fit is an error, and is never cut
    #[arg(long, value_name = "N")]
    characters: Option<usize>,
    /// A column that may go for the text to fit --characters; give the first to go first
    #[arg(long, value_name = "COLUMN")]
    optional: Vec<String>,
    /// The day that decides tense and centuries, such as 2027-01-31 [default: the style's, or the clock's]
    #[arg(long, value_name = "DAY")]
    today: Option<Day>,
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
    /// Choose every sentence anew, to time the model; the texts are the same
    #[arg(long)]
    afresh: bool,
    /// What to print for each request
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
    /// Short for --format jsonl
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Print JSON Lines with the model's input, and each step's likeliest tokens and attention
    #[arg(long, conflicts_with = "format")]
    inspect: bool,
    /// Write a Markdown file for each row into this folder, with its cells and further texts as front matter
    #[arg(long, value_name = "DIR", conflicts_with_all = ["format", "json", "inspect"])]
    pages: Option<PathBuf>,
    /// Replace pages that are there already
    #[arg(long, requires = "pages")]
    force: bool,
}

/// With more columns, their unsaid facts would give each row a shape of its own.
const WIDE: usize = 24;

type Outcome = Result<Box<Text>, String>;

struct Writer<'a> {
    args: &'a Args,
    generator: Generator,
    memory: Option<Memory>,
    templates: Templates,
    detail: Detail,
}

struct Printer {
    output: Output,
    served: usize,
    failed: usize,
    progress: ProgressBar,
}

struct Batch<'a> {
    writer: Writer<'a>,
    printer: Printer,
}

pub fn run(args: &Args) -> Result<()> {
    crate::process::keep_memory_small();
    let progress =
        if std::io::stdout().is_terminal() { ProgressBar::hidden() } else { ProgressBar::no_length() };
    progress.set_style(indicatif::ProgressStyle::with_template("{pos} texts, {elapsed}")?);
    let mut reading = args.columns.reading()?;
    let further = reading.options.style.iter().flat_map(|style| style.texts.keys().cloned()).collect();
    let pages = args.pages.as_deref().map(|folder| Pages::new(folder, args.force));
    let output = Output::new(args.output_format(), args.inspect, further, pages)?;
    reading.options.keeps_asides = true;
    // A plan in numbers counts the table's own columns, and gives each its place.
    let takes_knowledge =
        args.plan.is_none() && reading.options.style.as_ref().is_none_or(Style::takes_knowledge);
    let (bundle, knowledge) = args.model.bundle_for(args.file.as_deref().filter(|_| takes_knowledge))?;
    reading.options.knowledge = knowledge;
    let files = args.files()?;
    // The model loads while the first file is surveyed.
    let (generator, first) = std::thread::scope(|scope| {
        let loading = scope.spawn(|| args.model.generator(bundle));
        let first = files.iter().flatten().next().map(|file| args.open(file, &reading));
        (loading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), first)
    });
    let writer = Writer {
        args,
        generator: generator?,
        memory: (!args.afresh && !args.inspect).then(Memory::default),
        templates: if args.afresh { Templates::with_capacity(0) } else { Templates::default() },
        detail: if args.output_format() == OutputFormat::Jsonl { Detail::Whole } else { Detail::Text },
    };
    let mut batch = Batch { writer, printer: Printer { output, served: 0, failed: 0, progress } };
    let outcome = match files {
        Some(files) => {
            let opened = first.into_iter().chain(files.iter().skip(1).map(|file| args.open(file, &reading)));
            opened.zip(&files).try_for_each(|(rows, file)| batch.serve_file(rows?, file))
        }
        None => batch.serve_without_files(&reading),
    };
    let Printer { output, served, failed, progress } = batch.printer;
    progress.finish_and_clear();
    output.finish()?;
    outcome?;
    ensure!(failed == 0, "{failed} of {} requests could not be served", served + failed);
    ensure!(served > 0, "there are no requests; give a file with rows, or --facts");
    Ok(())
}

/// Such as a named pipe or `/dev/stdin`, unless its name gives it a format that is not read by the line.
fn is_pipe_of_lines(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
        && matches!(Format::of(&path.to_string_lossy()), Format::Lines | Format::JsonLines)
}

/// Output that is added to its own input would be read again, without end.
fn ensure_apart(input: std::io::Result<Handle>) -> Result<()> {
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|found| found.is_file());
    let is_same =
        input.ok().filter(is_file).is_some_and(|input| Handle::stdout().is_ok_and(|output| output == input));
    ensure!(!is_same, "the output goes into the file that is being read; send it to another");
    Ok(())
}

impl Args {
    fn output_format(&self) -> OutputFormat {
        if self.json || self.inspect { OutputFormat::Jsonl } else { self.format }
    }

    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| path.as_os_str() != "-")
    }

    /// `None` where the requests come from a pipe or from `--facts`.
    fn files(&self) -> Result<Option<Vec<PathBuf>>> {
        self.path().filter(|path| !is_pipe_of_lines(path)).map(corpus::files).transpose()
    }

    fn open(&self, file: &Path, reading: &Reading) -> Result<Rows<'static>> {
        if file.is_file() {
            ensure_apart(Handle::from_path(file))?;
        }
        let mut rows = self.planned_rows(file, reading)?;
        let answered = reading.answered_style().zip(rows.table.as_ref());
        let added = answered.and_then(|(style, table)| starter::added(style, &table.schema));
        rows.notes.extend(added);
        Ok(rows)
    }

    /// A wide table loses the columns that `--plan` leaves out, as it would under a style's plan.
    fn planned_rows(&self, file: &Path, reading: &Reading) -> Result<Rows<'static>> {
        let rows = corpus::rows(file, reading)?;
        let names =
            rows.table.as_ref().map(|table| table.schema.fact_names()).filter(|names| names.len() > WIDE);
        let Some((names, plan)) = names.zip(self.plan.as_ref()).filter(|_| file.is_file()) else {
            return Ok(rows);
        };
        let (plan, mut reading) = (Plan::parse(plan, names.len())?, reading.clone());
        let style = reading.options.style.get_or_insert_default();
        for (_, name) in names.iter().enumerate().filter(|(column, _)| plan.place(*column).is_none()) {
            style.column_mut(name).skip = Some(true);
        }
        let mut narrow = corpus::rows(file, &reading)?;
        narrow.table = rows.table;
        Ok(narrow)
    }

    /// The options are defaults, which a request's own fields override. Among inputs of many kinds, one may lack a field
    /// that they name.
    fn complete<'a>(&self, request: Cow<'a, Request>, is_one_of_many: bool) -> Cow<'a, Request> {
        let counts = [self.sentence_words, self.characters, self.words, self.beam];
        let has_option = counts.iter().any(Option::is_some)
            || self.lead.is_some()
            || !self.optional.is_empty()
            || self.plan.is_some()
            || self.planner.is_some()
            || self.today.is_some()
            || self.length_method.is_some()
            || self.seed.is_some()
            || self.unmasked
            || self.plain;
        if !has_option {
            return request;
        }
        let request = request.into_owned();
        let suits = |name: &&String| {
            !is_one_of_many
                || request.style.as_ref().is_some_and(|style| style.column(name).is_some())
                || request.read().is_ok_and(|(facts, _)| request.has_field(&facts, name))
        };
        let (lead, optional) = (
            self.lead.as_ref().filter(suits).cloned(),
            self.optional.iter().filter(suits).cloned().collect(),
        );
        Cow::Owned(Request {
            lead: request.lead.or(lead),
            optional: if request.optional.is_empty() { optional } else { request.optional },
            sentence_words: request.sentence_words.or(self.sentence_words),
            characters: request.characters.or(self.characters),
            plan: request.plan.or_else(|| self.plan.clone()),
            planner: request.planner.or(self.planner),
            words: request.words.or(self.words),
            today: request.today.or_else(|| self.today.clone()),
            length_method: request.length_method.or(self.length_method),
            seed: request.seed.or(self.seed),
            beam: request.beam.or(self.beam),
            unmasked: request.unmasked || self.unmasked,
            plain: request.plain || self.plain,
            ..request
        })
    }
}

impl Batch<'_> {
    fn serve_without_files(&mut self, reading: &Reading) -> Result<()> {
        match (&self.writer.args.facts, self.writer.args.path()) {
            (Some(facts), _) if Format::is_one_input(facts) => {
                let request = Request {
                    style: reading.options.style.clone().map(Into::into),
                    ..Request::new(facts.as_str())
                };
                self.serve_one(&Row { line: 1, request, ..Row::default() })
            }
            (Some(facts), _) => self.serve_file(
                corpus::rows_of(Cursor::new(facts.clone()), "--facts", reading)?,
                Path::new("--facts"),
            ),
            (None, None) => {
                ensure_apart(Handle::stdin())?;
                self.serve_pipe(std::io::stdin(), Path::new("standard input"), reading)
            }
            (None, Some(path)) => self.serve_pipe(fs_err::File::open(path)?, path, reading),
        }
    }

    fn serve_one(&mut self, row: &Row) -> Result<()> {
        let write = async |session: &Session, row: &Row| self.writer.write(session, row, None).await;
        let outcome = self.writer.workers(false).map(std::slice::from_ref(row), write).remove(0);
        if self.printer.output.holds_notes() || outcome.is_ok() {
            self.printer.output.begin(None)?;
            self.printer.print(row, &outcome, None)?;
        }
        outcome.map(drop).map_err(anyhow::Error::msg)
    }

    fn serve_file(&mut self, rows: Rows, file: &Path) -> Result<()> {
        rows.notes.iter().for_each(|note| tell(format!("note: {note}")));
        if let Some(table) = &rows.table {
            let named = Style {
                lead: self.writer.args.lead.clone(),
                optional: self.writer.args.optional.clone(),
                ..Style::default()
            };
            named.check_columns(&table.schema.style.with_added_columns(table.schema.names()))?;
        }
        let names = rows.table.as_ref().map(|table| table.schema.fact_names());
        let template = names.zip(self.writer.args.plan.as_ref()).map(|(names, plan)| {
            Template::numbered(&names, plan)
                .with_context(|| format!("the table's facts are {}", names.join(", ")))
        });
        let template = template.transpose()?;
        self.printer.output.begin(rows.table.as_ref())?;
        let (is_table, mut repeats) = (rows.table.is_some(), Repeats::default());
        self.serve_rows(rows.filter(|row| repeats.is_new(row)), is_table, template.as_ref(), file)
    }

    fn serve_pipe(&mut self, pipe: impl Read + Send + 'static, name: &Path, reading: &Reading) -> Result<()> {
        self.printer.output.begin(None)?;
        let mut repeats = Repeats::default();
        chunks::of_pipe(pipe, reading.options.clone()).try_for_each(|chunk| {
            self.serve_rows(chunk.into_iter().filter(|row| repeats.is_new(row)), false, None, name)
        })
    }

    /// The rows before one that ends the file's reading are still served.
    fn serve_rows(
        &mut self,
        rows: impl Iterator<Item = Result<Row, FileError>> + Send,
        is_table: bool,
        template: Option<&Template>,
        file: &Path,
    ) -> Result<()> {
        let (Self { writer, printer }, mut fatal) = (self, None);
        writer.workers(is_table).stream(
            rows.map_while(|row| row.map_err(|error| fatal = Some(error)).ok()),
            async |session, row| writer.write(session, row, template).await,
            |written| printer.print_all(written, file),
        )?;
        fatal.map_or(Ok(()), Err).with_context(|| format!("cannot read {}", file.display()))
    }
}

impl Writer<'_> {
    fn workers(&self, is_table: bool) -> Workers<'_> {
        let has_templates = is_table && self.memory.is_some() && self.generator.is_writer();
        Workers {
            generator: &self.generator,
            beam: self.args.beam,
            memory: self.memory.as_ref(),
            has_templates,
        }
    }

    async fn write(&self, session: &Session, row: &Row, template: Option<&Template>) -> Outcome {
        let Self { args, generator, templates, detail, .. } = self;
        row.fault.clone().map_or(Ok(()), Err)?;
        if row.aside.is_some() {
            return Ok(Box::default());
        }
        let request = match template.filter(|_| !row.cells.is_empty()) {
            Some(template) => {
                Cow::Owned(row.request.planned_by(template).map_err(|error| error.to_string())?)
            }
            None => Cow::Borrowed(&row.request),
        };
        let request = args.complete(request, args.facts.is_none());
        let text = match args.inspect {
            true => generator.write(session, &request, Watch { inspects: true, on_draft: None }).await,
            false => {
                let response = generator.write_row(session, templates, &request, *detail).await;
                response.map(|response| Text { response, ..Text::default() })
            }
        };
        text.map(Box::new).map_err(|error| error.to_string())
    }
}

impl Printer {
    fn print_all(&mut self, written: Vec<(Row, Outcome)>, file: &Path) -> Result<()> {
        self.progress.inc(written.len() as u64);
        for (row, outcome) in written {
            let text = outcome.as_ref().map_or("", |text| &text.response.text);
            let outcome = self.output.fault(&row, text).map_or(outcome, Err);
            self.print(&row, &outcome, Some(file))?;
        }
        self.output.flush()
    }

    fn print(&mut self, row: &Row, outcome: &Outcome, file: Option<&Path>) -> Result<()> {
        *if outcome.is_ok() { &mut self.served } else { &mut self.failed } +=
            usize::from(row.aside.is_none() || outcome.is_err());
        let place =
            || file.map(|file| format!("{}, line {}: ", file.display(), row.line)).unwrap_or_default();
        let notes: Vec<String> = match outcome {
            Ok(text) if !self.output.holds_notes() => {
                text.response.notes().map(|note| format!("warning: {}{note}", place())).collect()
            }
            Err(error) if file.is_some() => vec![format!("error: {}{error}", place())],
            _ => Vec::new(),
        };
        if !notes.is_empty() {
            // On a terminal, a note stands beside its row.
            self.output.flush()?;
            notes.into_iter().for_each(|note| self.progress.suspend(|| tell(note)));
        }
        self.output.write(row, outcome.as_deref().map_err(String::as_str))
    }
}

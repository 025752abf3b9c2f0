//! Runs an experiment, one text after another, and keeps what it found.

use std::sync::Arc;

use leptos::prelude::*;
use shared::{formats::SheetRow, generate::Request, metrics::Mean, table::style::Style};

use crate::{
    board::Board,
    experiment::{Experiment, Figure, Inputs, MAX_INPUTS, Quantity, Split, figures},
    page::{
        board::Shown,
        shell::{engine, widgets::effect},
        table::{Opened, Table},
    },
    protocol::{Reply, Task},
    site::DeferredData,
    work::Settings,
};

/// A request, or why a row gives none.
type Input = Result<Request, String>;

/// One side's text of one input, with all that it was asked.
#[derive(Clone)]
pub struct Written {
    pub board: Board,
    pub settings: Settings,
    pub shown: Shown,
    pub scores: Vec<(Quantity, Mean)>,
}

/// The file that a run read, as it was then.
#[derive(Clone)]
pub struct SourceFile {
    pub name: String,
    pub sheet: Opened,
    pub style: Style,
}

#[derive(Clone, Default)]
pub struct Run {
    pub experiment: Option<Experiment>,
    pub file: Option<SourceFile>,
    pub inputs: usize,
    /// Each side's text of each input that every side could write, so that the figures compare.
    pub trials: Vec<Arc<[Written]>>,
    /// Why each of the others was left out.
    pub refusals: Vec<String>,
}

impl Run {
    pub fn done(&self) -> usize {
        self.trials.len() + self.refusals.len()
    }

    pub fn figures(&self, side: usize) -> Vec<(Quantity, Figure)> {
        figures(self.trials.iter().map(|trial| &trial[side].scores[..]))
    }
}

pub struct Runner {
    pub table: Table,
    /// The one that was last started.
    pub experiment: RwSignal<Option<Experiment>>,
    pub run: RwSignal<Run>,
    /// The worker's job, while the experiment runs.
    pub job: RwSignal<Option<u32>>,
    /// What stopped it.
    pub failure: RwSignal<Option<String>>,
    requests: StoredValue<Vec<Input>>,
}

fn rows_of(file: &SourceFile) -> Vec<Input> {
    let style = Arc::new(file.style.over(&file.sheet.0.style));
    let request = |row: &SheetRow| {
        row.fault.clone().map_or(Ok(()), Err)?;
        let styled =
            Request { style: row.request.style.clone().or(Some(style.clone())), ..row.request.clone() };
        styled.styled().map(|styled| Request::of_styled(&styled)).map_err(|error| error.to_string())
    };
    file.sheet.0.rows.iter().take(MAX_INPUTS).map(request).collect()
}

impl Runner {
    pub fn start(table: Table) -> &'static Self {
        let (experiment, run, job, failure, requests) = Default::default();
        let runner: &'static Self =
            Box::leak(Box::new(Self { table, experiment, run, job, failure, requests }));
        effect(move || {
            if let Some(experiment) = runner.experiment.get()
                && let Some(data) = table.state.deferred.get()
            {
                runner.begin(experiment, data);
            }
        });
        runner
    }

    /// From an effect.
    fn begin(&'static self, experiment: Experiment, data: &DeferredData) {
        let sheet = self.table.sheet.get_untracked().filter(|_| experiment.inputs == Inputs::File);
        let file = sheet.map(|sheet| {
            untrack(|| SourceFile { name: self.table.name(), sheet, style: self.table.own.get() })
        });
        let own = || experiment.inputs.lines(data).map(|facts| Ok(Request::new(facts))).collect();
        let requests: Vec<Input> = file.as_ref().map_or_else(own, rows_of);
        if requests.is_empty() {
            // It waits for its file, and once it has run, no other file starts it again.
            self.table.sheet.track();
        }
        self.cancel();
        self.failure
            .set(requests.is_empty().then(|| "this experiment needs its file; choose or drop it".to_owned()));
        self.run.set(Run { experiment: Some(experiment), file, inputs: requests.len(), ..Run::default() });
        self.requests.set_value(requests);
        self.plan_next();
    }

    pub fn cancel(&self) {
        self.job.get_untracked().into_iter().for_each(engine::cancel);
        self.job.set(None);
    }

    fn running(&self) -> Experiment {
        self.run.with_untracked(|run| run.experiment.clone()).expect("an experiment has started")
    }

    fn refuse(&'static self, cause: String) {
        self.run.update(|run| run.refusals.push(cause));
        self.plan_next();
    }

    /// Gives the worker a task, and its last reply to `then`, unless it fails.
    fn ask(&'static self, model: &str, task: Task, then: Box<dyn Fn(Reply)>) {
        let job = self.table.state.ask(model, task, &[], move |reply| match reply {
            Reply::Drafts(_) => {}
            Reply::Failed(failure) if failure.is_transient => {
                self.job.set(None);
                self.failure.set(Some(failure.message));
            }
            Reply::Failed(failure) => self.refuse(failure.message),
            reply => then(reply),
        });
        self.job.set(Some(job).filter(|_| self.failure.get_untracked().is_none()));
    }

    fn plan_next(&'static self) {
        let (index, Experiment { sides, planner, stop_after, .. }) =
            (self.run.with_untracked(Run::done), self.running());
        let next = self.requests.with_value(|requests| requests.get(index).cloned());
        let request = match next.filter(|_| stop_after != Some(index)) {
            None => return self.job.set(None),
            Some(Err(cause)) => return self.refuse(cause),
            Some(Ok(request)) => request,
        };
        let own_plan = request.plan.clone().filter(|_| planner.is_none());
        let task = Task::Plans { facts: request.facts.clone(), planner, seed: index as u64, count: 1 };
        let then = move |reply| {
            let Reply::Plans(plans) = reply else { return };
            match Board::read(request.facts.clone(), Some(own_plan.as_ref().unwrap_or(&plans[0].0))) {
                Ok(mut board) => {
                    board.style = request.style.clone();
                    self.write_next(&board, Vec::new())
                }
                Err(error) => self.refuse(error.to_string()),
            }
        };
        self.ask(&sides[0].model, task, Box::new(then));
    }

    fn write_next(&'static self, board: &Board, trial: Vec<Written>) {
        let Experiment { sides, split, .. } = self.running();
        let Some(mut settings) = sides.get(trial.len()).cloned() else {
            self.run.update(|run| run.trials.push(trial.into()));
            return self.plan_next();
        };
        let Some(board) = split.map_or(Some(board.clone()), |_| board.in_sentences(trial.len() + 1)) else {
            return self.refuse(format!("an input has too few facts for {} sentences", sides.len()));
        };
        if let Some(first) = trial.first().filter(|_| split == Some(Split::SameLength)) {
            settings.words = Some(first.shown.answer.text.response.words);
        }
        let (model, request) = (settings.model.clone(), settings.apply(board.planned_request()));
        let then = move |reply| {
            let (Reply::Written(answer), mut trial) = (reply, trial.clone()) else { return };
            let control =
                answer.text.scores.iter().map(|&(measure, score)| (Quantity::Control(measure), score));
            let words = split.map(|_| (Quantity::Words, Mean::from(answer.text.response.words as f64)));
            let scores = control.chain(words).collect();
            let shown = Shown::new(self.table.state, *answer, &board, &settings);
            trial.push(Written { board: board.clone(), settings: settings.clone(), shown, scores });
            self.write_next(&board, trial);
        };
        self.ask(&model, Task::Write { request, inspects: false, afresh: false }, Box::new(then));
    }
}

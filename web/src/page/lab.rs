//! Runs an experiment, one text after another, and keeps what it found.

use std::sync::Arc;

use leptos::prelude::*;
use shared::generate::{Measure, Request};

use super::{engine, live::Shown, state::State, table::Table};
use crate::{
    board::Board,
    experiment::{Experiment, Figure, Inputs, MAX_INPUTS, figures},
    protocol::{Reply, Task},
};

/// A request, or why a row gives none.
type Input = Result<Request, String>;

/// One input under its plan, with each side's text.
#[derive(Clone)]
pub struct Trial {
    pub board: Board,
    pub texts: Vec<Shown>,
}

#[derive(Clone, Default)]
pub struct Run {
    pub experiment: Option<Experiment>,
    pub inputs: usize,
    /// Only inputs that every side could write, so that the figures compare.
    pub trials: Vec<Arc<Trial>>,
    /// Why each of the others was left out.
    pub refusals: Vec<String>,
}

impl Run {
    pub fn done(&self) -> usize {
        self.trials.len() + self.refusals.len()
    }

    pub fn figures(&self, side: usize) -> Vec<(Measure, Figure)> {
        figures(self.trials.iter().map(|trial| &trial.texts[side].answer.text.scores[..]))
    }
}

#[derive(Clone, Copy)]
pub struct Lab {
    pub state: State,
    pub table: Table,
    pub run: RwSignal<Run>,
    /// The worker's job, while the experiment runs.
    pub job: RwSignal<Option<u32>>,
    /// What stopped it.
    pub failure: RwSignal<Option<String>>,
    requests: StoredValue<Vec<Input>>,
}

impl Lab {
    pub fn new(table: Table) -> Self {
        let (run, job, failure, requests) = Default::default();
        let lab = Self { state: table.state, table, run, job, failure, requests };
        Effect::new(move || {
            let Some(experiment) = lab.state.experiment.get() else { return };
            let requests = lab.read(experiment.inputs);
            lab.cancel();
            lab.failure.set(
                requests.is_empty().then(|| "this experiment needs its file; choose or drop it".to_owned()),
            );
            lab.run.set(Run { experiment: Some(experiment), inputs: requests.len(), ..Run::default() });
            lab.requests.set_value(requests);
            lab.plan_next();
        });
        lab
    }

    fn read(self, inputs: Inputs) -> Vec<Input> {
        if inputs != Inputs::File {
            return inputs.lines(self.state.site).map(|facts| Ok(Request::new(facts))).collect();
        }
        let (Some(sheet), style) = (self.table.sheet.get_untracked(), self.state.style.get_untracked())
        else {
            // It waits for its file, and once it has run, no other file starts it again.
            self.table.sheet.track();
            return Vec::new();
        };
        let style = std::sync::Arc::new(style.over(&sheet.0.style));
        let request = |row: &shared::formats::SheetRow| {
            row.fault.clone().map_or(Ok(()), Err)?;
            let styled =
                Request { style: row.request.style.clone().or(Some(style.clone())), ..row.request.clone() };
            styled.styled().map(|styled| Request::of_styled(&styled)).map_err(|error| error.to_string())
        };
        sheet.0.rows.iter().take(MAX_INPUTS).map(request).collect()
    }

    pub fn cancel(self) {
        self.job.get_untracked().into_iter().for_each(engine::cancel);
        self.job.set(None);
    }

    fn experiment(self) -> Experiment {
        self.run.with_untracked(|run| run.experiment.clone()).expect("an experiment has started")
    }

    fn refuse(self, cause: String) {
        self.run.update(|run| run.refusals.push(cause));
        self.plan_next();
    }

    /// Gives the worker a task, and its last reply to `then`, unless it fails.
    fn ask(self, model: &str, task: Task, then: impl Fn(Reply) + 'static) {
        let job = self.state.ask(model, task, &[], move |reply| match reply {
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

    fn plan_next(self) {
        let (index, Experiment { sides, planner, .. }) =
            (self.run.with_untracked(Run::done), self.experiment());
        let request = match self.requests.with_value(|requests| requests.get(index).cloned()) {
            None => return self.job.set(None),
            Some(Err(cause)) => return self.refuse(cause),
            Some(Ok(request)) => request,
        };
        let own_plan = request.plan.clone().filter(|_| planner.is_none());
        let task = Task::Plans { facts: request.facts.clone(), planner, seed: index as u64, count: 1 };
        self.ask(&sides[0].model, task, move |reply| {
            let Reply::Plans(plans) = reply else { return };
            match Board::read(request.facts.clone(), Some(own_plan.as_ref().unwrap_or(&plans[0].0))) {
                Ok(mut board) => {
                    board.style = request.style.clone();
                    self.write_next(Trial { board, texts: Vec::new() })
                }
                Err(error) => self.refuse(error.to_string()),
            }
        });
    }

    fn write_next(self, trial: Trial) {
        let Some(side) = self.experiment().sides.into_iter().nth(trial.texts.len()) else {
            self.run.update(|run| run.trials.push(Arc::new(trial)));
            return self.plan_next();
        };
        let task = Task::Write {
            request: side.apply(trial.board.planned_request()),
            inspects: false,
            afresh: false,
        };
        self.ask(&side.model, task, move |reply| {
            let (Reply::Written(answer), mut trial) = (reply, trial.clone()) else { return };
            trial.texts.push(Shown::new(*answer, &trial.board));
            self.write_next(trial);
        });
    }
}

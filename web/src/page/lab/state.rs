//! What the student is studying, and the link that restores it.

use leptos::prelude::*;
use shared::table::style::Style;

use super::{notebook::Notebook, runner::Runner};
use crate::{
    experiment::Experiment,
    link::Link,
    page::{
        board::{Desk, Live, LiveText, Side},
        inspect::Inspection,
        shell::State,
        table::{RowTexts, Table, TableState, Texts, Whose},
    },
    work::{Settings, View},
};

pub type Lab = &'static LabState;

pub struct LabState {
    pub state: State,
    pub desk: Desk,
    /// The board's text, and the one that it is compared with.
    pub sides: [Live; 2],
    pub inspection: Inspection,
    pub notebook: Notebook,
    /// Whether the prediction of the lesson's step has been revealed.
    pub is_revealed: RwSignal<bool>,
    /// Of a lesson's own table.
    pub texts: Texts,
    /// The lesson whose table that is.
    table_lesson: StoredValue<Option<usize>>,
    /// The step of the snapshot that is being watched.
    pub snapshot: RwSignal<Option<usize>>,
    /// That snapshot's text.
    pub trainee: Live,
    pub runner: &'static Runner,
}

/// The place and the name of the snapshot of this step, or else of the first.
pub fn snapshot_at(state: State, step: Option<usize>) -> Option<(usize, &'static str)> {
    let all = state.snapshots();
    let place = all.iter().position(|snapshot| Some(snapshot.0) == step).unwrap_or(0);
    Some((place, all.get(place)?.2))
}

impl LabState {
    /// Experiments can take their inputs from the visitor's `table`.
    pub fn start(sides: [Live; 2], table: Table) -> Lab {
        let (desk, state, snapshot) = (sides[0].desk, table.state, RwSignal::default());
        let watched = move || {
            let found = (state.view.get() == View::Learning).then(|| snapshot_at(state, snapshot.get()))?;
            Some(Settings::of(found?.1))
        };
        Box::leak(Box::new(Self {
            state,
            desk,
            sides,
            inspection: Inspection { live: sides[0], picked: RwSignal::default() },
            notebook: Notebook::start(&state.site.lessons),
            is_revealed: RwSignal::default(),
            texts: RowTexts::start(TableState::start(state, Whose::Lessons)),
            table_lesson: StoredValue::default(),
            snapshot,
            trainee: LiveText::start(desk, Side::Fixed, Box::new(watched)),
            runner: Runner::start(table),
        }))
    }

    /// The texts of the board in this view.
    pub fn shown_sides(&self, view: Option<View>) -> Vec<Live> {
        match view {
            Some(View::Compare) => self.sides.to_vec(),
            Some(View::Learning) => vec![self.trainee],
            _ => vec![self.sides[0]],
        }
    }

    pub fn is_on_table(&self) -> bool {
        self.state.lesson.get().is_some_and(|(lesson, _)| !self.state.site.lessons[lesson].table.is_empty())
    }

    /// Shows a step of a lesson on a table, under the step's own style unless there is another.
    pub fn show_table(&self, (number, index): (usize, usize), style: Option<Style>) {
        let lesson = &self.state.site.lessons[number];
        let (step, table) = (&lesson.steps[index], self.texts.table);
        let is_open =
            self.table_lesson.get_value() == Some(number) && table.sheet.with_untracked(Option::is_some);
        self.table_lesson.set_value(Some(number));
        let style = style.unwrap_or_else(|| step.table_style());
        table.open_lesson((!is_open).then_some(&lesson.table), style, &step.sides[0].model);
        self.state.show(View::Data, Some((number, index)));
    }

    /// Of the page as it stands, but for the visitor's table.
    pub fn link(&self) -> Link {
        let (view, lesson) = (self.state.view.get(), self.state.lesson.get());
        let experiment: Option<Experiment> = self.runner.experiment.get();
        Link {
            work: self.desk.work.get(),
            view,
            lesson,
            is_revealed: lesson.is_some() && self.is_revealed.get(),
            token: self.inspection.picked.get().filter(|_| view == View::Inside),
            style: self.is_on_table().then(|| self.texts.table.own.get()),
            snapshot: self.snapshot.get().filter(|_| view == View::Learning),
            experiment: experiment.filter(|_| view == View::Experiment),
        }
    }
}

//! The guided lessons, which are data.

use serde::Deserialize;

use crate::{
    board::Board,
    work::{Settings, View, Work},
};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub title: String,
    pub summary: String,
    pub facts: String,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub text: String,
    pub plan: String,
    /// One model to show, or two to compare.
    pub sides: Vec<Settings>,
    /// The part of the page that it explains.
    pub lights: String,
    /// What the text claims of each side, which the browser tests hold the models to.
    #[serde(default)]
    pub shows: Vec<String>,
}

impl Lesson {
    pub fn all() -> Vec<Self> {
        serde_json::from_str(include_str!("../../public/lessons.json")).expect("the lessons are valid")
    }

    pub fn models(&self) -> impl Iterator<Item = &String> {
        self.steps.iter().flat_map(|step| &step.sides).map(|settings| &settings.model)
    }

    pub fn scene(&self, step: usize) -> (Work, View) {
        let Step { plan, sides, .. } = &self.steps[step];
        let board =
            Board::read(self.facts.as_str().into(), Some(plan)).expect("the lessons' plans are valid");
        let view = if sides.len() > 1 { View::Compare } else { View::Play };
        (Work { board, settings: sides[0].clone(), other: sides.get(1).cloned() }, view)
    }
}

#[test]
fn each_step_opens_with_its_plan() {
    for lesson in Lesson::all() {
        for (number, step) in lesson.steps.iter().enumerate() {
            assert_eq!(lesson.scene(number).0.board.plan(), step.plan);
        }
    }
}

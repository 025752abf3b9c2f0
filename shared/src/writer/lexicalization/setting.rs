//! The fact that says when a row holds, which is worded by where the plan puts it.

use super::Lexicalization;
use crate::{
    plan::{Plan, Step},
    value::Type,
    writer::{
        phrasebook::{Verbatim, Wording},
        spelling::has_three_figures,
    },
};

impl Lexicalization {
    /// "in _" or "on _"
    pub fn setting(&self, fact: usize) -> String {
        let is_day = self.facts[fact].ty == Type::Day || has_three_figures(self.value_of(fact));
        format!("{} _", if is_day { "on" } else { "in" })
    }

    pub fn opens_with_scene(&self, steps: &[Step]) -> bool {
        self.scene == Some(steps[0].fact)
            && steps[1..].iter().any(|step| !self.graph.names_subject(step.fact))
    }

    /// After another fact, it only ends that one's phrase.
    pub(super) fn place_scene(&mut self, plan: &Plan) {
        let Some(scene) = self.scene else { return };
        let mut pairs = plan.sentences().iter().flat_map(|steps| steps.windows(2));
        if pairs.any(|pair| pair[1].fact == scene && !self.graph.names_subject(pair[0].fact)) {
            let say = vec![format!("is {}", self.setting(scene))];
            self.facts[scene].wording = Wording { say, verbatim: Some(Verbatim::Tail), ..Wording::default() };
        }
    }
}

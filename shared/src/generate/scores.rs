//! One text's scores. They come from the reading that gave its violations, so a text has no violation of
//! its plan exactly when each of them is perfect.

use super::{
    measures::Measure,
    response::{Response, Violation, ViolationKind},
};
use crate::{metrics::Mean, papers::leng::control::length_error, plan::Plan};

impl Violation {
    /// Whether it is about where or whether something is said, and not about the text as a whole.
    fn is_slot_error(&self) -> bool {
        use ViolationKind::*;
        matches!(self.kind, Missing | Added | Repeated | WrongValue | WrongSentence | WrongPosition)
    }
}

impl Response {
    /// `entities` are the distribution and the order of a freely written text of triples, and `words` its aim.
    pub(super) fn scores(
        &self,
        plan: &Plan,
        entities: Option<[Mean; 2]>,
        words: Option<usize>,
    ) -> Vec<(Measure, Mean)> {
        let holds = |holds: bool| Mean::percentage(usize::from(holds), 1);
        let errors = self.violations.iter().filter(|violation| violation.is_slot_error()).count();
        let mut scores = vec![
            (Measure::NoViolation, holds(self.violations.is_empty())),
            (Measure::SlotErrorRate, Mean::percentage(errors, plan.steps().count())),
            (Measure::SentenceCount, holds(self.sentences.len() == plan.sentences().len())),
        ];
        if let Some([distribution, order]) = entities {
            scores.extend([(Measure::EntityDistribution, distribution), (Measure::EntityOrder, order)]);
        }
        scores.extend(words.map(|words| (Measure::LengthError, length_error(&self.text, words))));
        scores
    }
}

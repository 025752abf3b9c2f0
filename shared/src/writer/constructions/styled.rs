//! A style's phrases that are no verb phrases: whole clauses, and tails such as "for 3 days".

use super::{
    automaton::{Grammar, Moves, State},
    costs::{MISLEADING, STYLED_ALTERNATIVE},
    items::Items,
    phrase::{Form, Phrase},
    references::Mention,
};
use crate::{
    english::{Clause, is_plural},
    writer::{lattice::Cost, part::Part, referent::Case, wording::is_set_off},
};

/// Of a style's alternatives, in their order.
pub fn styled_costs() -> impl Iterator<Item = Cost> {
    [0].into_iter().chain(std::iter::repeat(STYLED_ALTERNATIVE))
}

impl Items<'_> {
    /// Sayso's own "its head coach is _" agrees with its subject's tense and its values' number, as its noun does.
    pub(super) fn clauses(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let clause = |(say, cost): (&String, Cost)| {
            let text = match self.noun(item).filter(|_| cost == 0 && say.starts_with("its ")) {
                Some(noun) => {
                    let verb = Clause::parse("is").inflected(self.is_past(item), is_plural(&noun));
                    format!("its {noun} {verb} {}", item.worded.slot)
                }
                None => say.clone(),
            };
            Phrase {
                is_first_choice: cost == 0,
                ..self.phrase(index, self.fill(item, &text), Form::Noun, cost)
            }
        };
        item.wording().say.iter().zip(styled_costs()).map(clause).collect()
    }

    pub(super) fn tails(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let tail = |(say, cost): &(Clause, Cost)| {
            let text = say.reduced();
            let text = if is_set_off(&text) { format!(", {text}") } else { text };
            let phrase = self.phrase(index, self.fill(item, &text), Form::Verb, *cost);
            Phrase { needs_comma: phrase.needs_comma || text.starts_with(','), ..phrase }
        };
        item.says.iter().map(tail).collect()
    }
}

impl Grammar<'_> {
    /// A style's whole clause: "Ada's coach is Bo" for "its coach is _", and "for Ada, the record is 9".
    pub(super) fn say_clause(&self, state: State, moves: &mut Moves) {
        let (sentence, index, after) = (self.sentence, state.item, State { subject: None, ..state });
        for (clause, say) in self.phrases[index].clauses.iter().zip(&sentence.items[index].wording().say) {
            if say.starts_with("its ") {
                let rest = clause.without_first_word();
                for owner in sentence.references(index, Case::Possessive) {
                    moves.phrase(&owner.parts, &rest, owner.cost, after);
                }
            } else if sentence.needs_subject(index) {
                for name in sentence.references(index, Case::Object) {
                    let lead = [Part::words("for"), name.parts, Part::words(",")].concat();
                    let cost = if name.mention == Mention::Pronoun { MISLEADING } else { name.cost };
                    moves.phrase(&lead, clause, cost, after);
                }
            } else {
                moves.phrase(&[], clause, 0, after);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::styled;

    const PAY: &str = "name[Bath], pay[900], before[750]";

    #[test]
    fn a_tail_follows_only_the_fact_that_it_was_written_for() {
        let says = [("pay", "pays {} a week"), ("before", "up from {}")];
        assert_eq!(styled(PAY, "1 2 3", &says), "Bath pays 900 a week, up from 750.");
        assert!(!styled(PAY, "1 3 / 2", &says).contains("up from"));
    }

    #[test]
    fn a_whole_clause_keeps_its_words_and_names_its_subject_once() {
        let says = [("pay", "the median pay is {}"), ("before", "its old rate was {}")];
        assert_eq!(styled(PAY, "1 2 3", &says), "For Bath, the median pay is 900, and its old rate was 750.");
    }
}

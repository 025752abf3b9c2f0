//! A style's phrases that are no verb phrases: whole clauses, and tails such as "for 3 days".

use super::{
    automaton::{Grammar, Moves, State},
    costs::MISLEADING,
    items::Items,
    phrase::{Form, Phrase},
    references::Mention,
};
use crate::{
    english::{Clause, is_plural},
    writer::{part::Part, referent::Case, wording::is_set_off},
};

impl Items<'_> {
    /// Sayso's own "its head coach is _" agrees with its subject's tense and its values' number, as its noun does.
    pub(super) fn clause(&self, index: usize) -> Phrase {
        let item = &self.items[index];
        let own_noun = self.noun(item).filter(|_| item.wording().say[0].starts_with("its "));
        let text = own_noun.map_or_else(
            || item.wording().say[0].clone(),
            |noun| {
                format!(
                    "its {noun} {} {}",
                    Clause::parse("is").inflected(self.is_past(item), is_plural(&noun)),
                    item.worded.slot
                )
            },
        );
        Phrase { is_first_choice: true, ..self.phrase(index, self.fill(item, &text), Form::Noun, 0) }
    }

    pub(super) fn tail(&self, index: usize) -> Phrase {
        let item = &self.items[index];
        let text = &item.lead.reduced();
        let parts = self.fill(item, &if is_set_off(text) { format!(", {text}") } else { text.to_owned() });
        let phrase = self.phrase(index, parts, Form::Verb, 0);
        Phrase { is_first_choice: true, needs_comma: phrase.needs_comma || is_set_off(text), ..phrase }
    }
}

impl Grammar<'_> {
    /// A style's whole clause: "Ada's coach is Bo" for "its coach is _", and "for Ada, the record is 9".
    pub(super) fn say_clause(&self, state: State, moves: &mut Moves) {
        let (sentence, index, after) = (self.sentence, state.item, State { subject: None, ..state });
        let Some(clause) = &self.phrases[index].clause else { return };
        if sentence.items[index].wording().say[0].starts_with("its ") {
            let rest = clause.without_first_word();
            for owner in sentence.references(index, Case::Possessive) {
                moves.phrase(&owner.parts, &rest, owner.cost, after);
            }
        } else if sentence.needs_subject(index) {
            for name in sentence.references(index, Case::Object) {
                let lead = [Part::words("for"), name.parts, Part::words(",")].concat();
                moves.phrase(
                    &lead,
                    clause,
                    if name.mention == Mention::Pronoun { MISLEADING } else { name.cost },
                    after,
                );
            }
        } else {
            moves.phrase(&[], clause, 0, after);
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

//! "Also" and its like, which need a like statement before them.

use super::{
    costs::{ALSO, EMPHASIS, UNMARKED_REPEAT},
    items::{Item, Items, Precedent},
    phrase::{Form, Phrase},
};
use crate::{
    english::{Clause, is_negation},
    writer::{lattice::Cost, part::Part, phrasebook::Topic},
};

/// Longer ways to say a phrase that ends in a list of so many names.
fn emphatic_lists(parts: &[Part], names: usize) -> Vec<Vec<Part>> {
    let [opening @ .., before, and, last] = parts else { return Vec::new() };
    let (before, last) = (std::slice::from_ref(before), std::slice::from_ref(last));
    let as_well_as = Part::words(if names == 2 { "as well as" } else { ", as well as" });
    match opening {
        _ if names < 2 || and.text != "and" || before[0].entity.is_none() => Vec::new(),
        _ if names == 2 => vec![
            [opening, &Part::words("both"), before, &Part::words("and"), last].concat(),
            [opening, before, &as_well_as, last].concat(),
        ],
        [opening @ .., comma] if comma.text == "," => {
            vec![[opening, &Part::words("and"), before, &as_well_as, last].concat()]
        }
        _ => Vec::new(),
    }
}

fn is_negated(clause: &Clause) -> bool {
    clause.is_negative || clause.to_string().split(' ').any(is_negation)
}

/// Whether a subject can have more of what the item says. It has only one birthplace.
fn is_one_of_many(item: &Item) -> bool {
    !matches!(
        item.wording().topic,
        Some(Topic::Kind | Topic::Identity | Topic::Place | Topic::Start | Topic::End)
    )
}

impl Items<'_> {
    /// A verb phrase as it is and, where that suits, with "also". `rank` is its place among the item's.
    pub(super) fn additives(&self, item: &Item, rank: usize, clause: Clause) -> Vec<(Clause, Cost)> {
        let takes_also =
            !is_negated(&clause) && !clause.has_adverb() && !self.lexicon.graph.names_subject(item.facts[0]);
        let (bare, marked) = match item.precedent {
            Precedent::SameField if takes_also => (UNMARKED_REPEAT, 0),
            Precedent::SameValue if takes_also && clause.is_passive => (ALSO, 0),
            Precedent::Alike if takes_also && rank == 0 && is_one_of_many(item) => (0, ALSO),
            _ => return vec![(clause, 0)],
        };
        vec![(clause.clone(), bare), (clause.with_also(), marked)]
    }

    /// The longer forms of the `phrase` that `say` gave, for a word count.
    pub(super) fn emphatic(&self, index: usize, say: &Clause, phrase: &Phrase) -> Vec<Phrase> {
        let (item, parts) = (&self.items[index], &phrase.segment.parts);
        let has_closing_list = say.around_preposition().is_some() || say.rest == "_";
        let longer = match item.values.len() {
            _ if !is_one_of_many(item) || item.is_verbatim() => Vec::new(),
            2.. if has_closing_list && !say.rest.contains("between ") => {
                emphatic_lists(parts, item.values.len())
            }
            ..2 if item.precedent != Precedent::None
                && index + 1 == self.items.len()
                && phrase.is_first_choice
                && !is_negated(say) =>
            {
                vec![[parts, &Part::words("as well")[..]].concat()]
            }
            _ => Vec::new(),
        };
        longer
            .into_iter()
            .map(|parts| self.phrase(index, parts, Form::Verb, phrase.cost + EMPHASIS))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn marks_a_field_that_comes_again_and_nothing_else() {
        let facts = "Night Ferry: cast member = Ines Roca; director = Bo Lind; cast member = Sam Okoro; number of pages = 90";
        assert_eq!(
            best(facts, "1 2 / 3"),
            "Night Ferry stars Ines Roca and was directed by Bo Lind. It also features Sam Okoro."
        );
        assert!(!builds(facts, "2 / 4", "It also has 90 pages."));
        assert!(!builds(facts, "2 / 4", "It has 90 pages as well."));
        assert!(!builds(facts, "1", "Night Ferry also stars Ines Roca."));
    }
}

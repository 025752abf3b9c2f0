//! Phrases that take in the items after them: a shared verb or preposition, and places within places.

use super::{
    items::Items,
    phrase::{Form, Phrase},
};
use crate::{
    english::{Clause, Tense, is_function_word, is_preposition},
    writer::{
        lattice::Cost,
        part::Part,
        phrasebook::{Mark, Topic, ValueType},
    },
};

impl Items<'_> {
    /// The phrase, and the longer ones in which the next items share its verb ("born in Łódź on April 9")
    /// or widen its place ("in Łódź, Poland"). Without a `say`, there is no verb to share.
    pub(super) fn with_tails(&self, phrase: Phrase, say: Option<&Clause>, index: usize) -> Vec<Phrase> {
        let (item, mut all) = (&self.items[index], vec![phrase.clone()]);
        if item.is_verbatim() {
            return all;
        }
        let around = say.and_then(Clause::around_preposition);
        let preposition = around.as_ref().map_or("", |around| around.1);
        let event = around.as_ref().map(|around| around.0.inflected(true, false)).filter(|_| {
            matches!(item.wording().topic, Some(Topic::Start | Topic::Makers | Topic::End))
                && say.is_some_and(|say| say.is_passive || say.tense == Tense::Past)
        });
        let mut used = vec![(preposition, item.worded.ty.is_date())];
        let mut is_in_place = self.lexicon.value_is(item.facts[0], ValueType::Place);
        let (mut longest, mut is_wide) = (phrase, item.wording().has(Mark::Region));
        while let Some(next) = self
            .items
            .get(longest.next)
            .filter(|next| !next.is_flipped && !next.values.is_empty() && !next.is_verbatim())
        {
            let locates_subject = next.subject == item.subject
                && item.wording().topic == Some(Topic::Place)
                && matches!(preposition, "in" | "at")
                && !is_wide
                // An island that lies in the Pacific and belongs to France is not in "the Pacific, France".
                && !item.lead.is_of("lie");
            let widens = is_in_place
                && next.values.len() == 1
                && !next.is_partial
                && longest.last.is_some()
                && (self.widens_place(longest.next) || locates_subject && next.wording().has(Mark::Region));
            // "By Tern Ltd of oak" would say where the maker is from.
            let follows_agent = used.last().is_some_and(|last| last.0 == "by");
            let shared =
                next.says.iter().filter_map(|say| say.0.around_preposition()).find(|(own, preposition)| {
                    next.subject == item.subject
                        && event == Some(own.inflected(true, false))
                        && !used.contains(&(preposition, next.worded.ty.is_date()))
                        && !(follows_agent && *preposition == "of")
                });
            let extend = |tail: Vec<Part>, cost: Cost| Phrase {
                cost: longest.cost + cost,
                ..self.extended(&longest, &tail, longest.form)
            };
            if widens {
                all.push(extend(self.fill(next, "in _"), 2));
                let wider = match (
                    next.wording().has(Mark::Region) || preposition == "in",
                    self.referent(next.values[0]).takes_the,
                ) {
                    (true, true) => ", in _",
                    (true, false) => ", _",
                    (false, _) => "in _",
                };
                longest = Phrase { needs_comma: wider.starts_with(','), ..extend(self.fill(next, wider), 0) };
                // A clause after both places could be about either.
                all.iter_mut().last().into_iter().chain([&mut longest]).for_each(|phrase| phrase.last = None);
                is_wide = true;
            } else if let Some((_, preposition)) = shared {
                let comma = if longest.needs_comma && longest.last.is_none() && item.values.len() == 1 {
                    ", "
                } else {
                    ""
                };
                longest = extend(self.fill(next, &format!("{comma}{preposition} _")), 0);
                used.push((preposition, next.worded.ty.is_date()));
                is_in_place = preposition == "in" && self.lexicon.value_is(next.facts[0], ValueType::Place);
            } else {
                break;
            }
            all.push(longest.clone());
        }
        all
    }

    /// The phrase with the next item's, where both open alike: "is at latitude 16 and longitude 71".
    pub(super) fn with_shared_opening(
        &self,
        phrase: &Phrase,
        clause: &Clause,
        index: usize,
    ) -> Option<Phrase> {
        let (item, next) = (&self.items[index], self.items.get(index + 1)?);
        let other = self.inflected(next, &next.says.iter().find(|say| say.1 == 0)?.0);
        let (text, other) = (clause.to_string(), other.to_string());
        let shared = text
            .split(' ')
            .zip(other.split(' '))
            .take_while(|(own, theirs)| own == theirs && !own.contains('_'))
            .count();
        let (opening, rest) =
            (other.split(' ').take(shared).collect::<Vec<&str>>(), other.splitn(shared + 1, ' ').last()?);
        // Words of their own must tell the two values apart, and "has" or "is" alone is shared by the grammar.
        let is_named =
            |rest: &str| rest.split(' ').any(|word| !word.contains('_') && !is_function_word(word));
        let opens_well = opening.last().is_some_and(|last| {
            is_preposition(last) || shared <= 2 && !is_function_word(last) && rest.starts_with(['_', '"'])
        });
        let own_rest = text.splitn(shared + 1, ' ').last()?;
        let are_alike = next.subject == item.subject
            && !next.is_flipped
            && [item, next].iter().all(|item| item.values.len() == 1 && !item.is_verbatim());
        // Without such words, the preposition comes again: "is set in Velm and in the 1920s".
        let is_bare = !is_named(own_rest) && !is_named(rest) && clause.has_full_verb();
        let again = opening.last().filter(|last| is_bare && is_preposition(last));
        (are_alike && opens_well && (again.is_some() || is_named(own_rest) && is_named(rest))).then(|| {
            let tail = self.fill(next, &format!("and {} {rest}", again.unwrap_or(&"")));
            Phrase { needs_comma: true, last: None, ..self.extended(phrase, &tail, Form::Verb) }
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn names_no_wider_place_where_there_are_two() {
        let facts = "Vale Inn: located in = Hayle; country = United Kingdom; country = Peru";
        assert!(!builds(facts, "1 3", "Vale Inn is in Hayle, Peru."));
    }

    #[test]
    fn places_only_a_place() {
        let facts = "Tarn Rovers: home ground = Oak Park; Oak Park > location = Leeds; owned by = Tern Ltd; Tern Ltd > location = York";
        assert_eq!(
            best(facts, "1 2 / 3"),
            "Tarn Rovers plays its home games at Oak Park in Leeds. It is owned by Tern Ltd."
        );
        assert!(!builds(facts, "3 4", "Tarn Rovers is owned by Tern Ltd in York."));
    }

    #[test]
    fn says_one_verb_once_for_two_fields() {
        let facts = "Tides: narrative location = Leeds; set in period = 1920s; instance of = film";
        assert_eq!(best(facts, "1 2"), "Tides is set in Leeds and in the 1920s.");
    }

    #[test]
    fn puts_no_of_after_an_agent() {
        let facts = "Nook Vault: maker = Tern Ltd; fabric = canvas";
        assert_eq!(best(facts, "1 2"), "Nook Vault was made by Tern Ltd and is made of canvas.");
        assert!(!builds(facts, "1 2", "Nook Vault was made by Tern Ltd of canvas."));
    }

    #[test]
    fn shares_the_verb_of_one_event() {
        let facts = "Ada Quill: place of birth = Leeds; date of birth = 1961-04-09; place of death = York";
        assert_eq!(best(facts, "1 2"), "Ada Quill was born in Leeds on April 9, 1961.");
        assert!(!builds(facts, "3 2", "Ada Quill died in York on April 9, 1961."));
    }
}

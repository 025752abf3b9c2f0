//! The clauses of a flipped item, which open with its value.

use super::{
    costs::{ALTERNATIVE, CLEFT, EXAMPLE, NOUN_FOR_VERB},
    items::{Item, Items, Precedent},
    noun_clauses::doubled_preposition,
    phrase::{Form, Phrase},
    references::Mention,
};
use crate::{
    english::{ADVERBS, VerbPhrase, conjugate, is_adjective, is_article, is_plural, is_preposition, plural},
    value::Type,
    writer::{
        lattice::Cost,
        part::Part,
        phrasebook::{Mark, ValueType},
        referent::Case,
    },
};

impl Items<'_> {
    /// Whether a flipped kind has no other clause than "one example of a pub is @".
    pub(super) fn is_example(&self, item: &Item) -> bool {
        item.is_flipped
            && item.is_kind()
            && item.wording().flips.is_empty()
            && (self.noun(item).is_none() || item.wording().has(Mark::Many))
    }

    /// What a flipped item's clause opens with.
    pub(super) fn flipped_subject(&self, item: &Item) -> Vec<Part> {
        match self.is_example(item) {
            true => self.fill_with(item, "one example of a _", &[], true),
            false => self.fill(item, &item.worded.slot),
        }
    }

    /// What can follow a flipped item's value, with `@` for its subject.
    fn flips(&self, item: &Item) -> Vec<(String, Cost)> {
        let (wording, is_list, ty) = (item.wording(), item.values.len() > 1, item.worded.ty);
        if self.is_example(item) {
            return vec![("is @".to_owned(), EXAMPLE)];
        }
        let written = wording.flips.iter().map(|flip| &flip[2..]).filter(|flip| {
            !is_list || !flip.split(' ').take(3).any(|word| is_article(word) || word == "@'s")
        });
        let indefinite =
            |flip: &str| if item.is_partial { flip.replace("is the ", "is a ") } else { flip.to_owned() };
        let mut flips: Vec<(String, Cost)> =
            written.map(indefinite).zip((0..).map(|rank| rank * ALTERNATIVE)).collect();
        // "Potter is an occupation of @" is a last resort.
        let cost = if flips.is_empty() && !item.is_kind() { 0 } else { NOUN_FOR_VERB };
        if let Some(noun) = self.noun(item) {
            let [of, owned] = match () {
                () if is_plural(&noun) && !is_list && !ty.is_text() => {
                    [format!("is the figure for the {noun} of @"), format!("is the figure for @'s {noun}")]
                }
                () if is_plural(&noun) && !is_list && is_adjective(self.lexicon.value_of(item.facts[0])) => {
                    [format!("describes the {noun} of @"), format!("describes @'s {noun}")]
                }
                () if is_plural(&noun) && (item.is_partial || !is_list) => {
                    [format!("is among the {noun} of @"), format!("is among @'s {noun}")]
                }
                () if item.is_partial => {
                    [format!("is a {noun} of @"), format!("is one of @'s {}", plural(&noun))]
                }
                () => [format!("is the {noun} of @"), format!("is @'s {noun}")],
            };
            flips.extend([(of, cost + doubled_preposition(&noun)), (owned, cost + 1)]);
        }
        let is = |value_type: ValueType| self.lexicon.value_is(item.facts[0], value_type);
        let cleft = self.says(item).first().filter(|say| say.1 == 0).and_then(|(say, _)| {
            let (link, verb) = match VerbPhrase::around_preposition(say) {
                Some((verb, "in" | "at" | "on")) if ty.is_date() && wording.takes_dates() => ("when", verb),
                Some((verb, preposition @ ("in" | "at")))
                    if is(ValueType::Place) || preposition == "at" && ty == Type::Name =>
                {
                    ("where", verb)
                }
                _ => {
                    let verb = say.strip_suffix(" _").map(|verb| verb.strip_suffix(" a").unwrap_or(verb))?;
                    let is_verbal = verb.rsplit(' ').next().is_some_and(is_preposition)
                        || if item.is_verbatim() {
                            !verb.contains(' ')
                        } else {
                            !verb.split(' ').any(is_article)
                        };
                    (is_verbal && verb != "has").then_some(())?;
                    (
                        if self.referent(item.values[0]).is_person
                            || wording.value_types == [ValueType::Person]
                        {
                            "who"
                        } else {
                            "what"
                        },
                        verb,
                    )
                }
            };
            Some(format!("is {link} @ {}", self.conjugated(item, verb)))
        });
        flips.extend(cleft.map(|cleft| (cleft, CLEFT)));
        if flips.is_empty() {
            flips.push((format!("is given under \"{}\" for @", item.worded.name), CLEFT));
        }
        flips
    }

    pub(super) fn flipped_verbs(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let is_plural = item.values.len() > 1 || self.referent(item.values[0]).is_plural;
        let mut verbs = Vec::new();
        for (flip, cost) in self.flips(item) {
            let before = flip.split(' ').take_while(|word| !word.starts_with('@')).last().unwrap_or_default();
            let case = match before {
                _ if flip.contains("@'s") => Case::Possessive,
                "when" | "where" | "who" | "what" | "that" | "which" | "whom" | "how" | "someone"
                | "something" => Case::Subject,
                _ => Case::Object,
            };
            let is_cleft = ["is wh", "is given"].iter().any(|opening| flip.starts_with(opening));

            let agrees = is_plural && !self.is_example(item);
            let mut text = conjugate(&flip, !is_cleft && self.is_past(item), agrees);
            let has_adverb = text.split(' ').any(|word| ADVERBS.contains(word));
            if item.precedent == Precedent::SameField && !is_cleft && !has_adverb && !self.is_example(item) {
                text = VerbPhrase::parse(&text).with_also();
            }
            for reference in self.references(index, case) {
                // "the director of it" is no English, and a long name reads badly as a possessive.
                let awkward = match case {
                    Case::Object
                        if reference.mention == Mention::Pronoun && matches!(before, "of" | "is") =>
                    {
                        2 * CLEFT
                    }
                    // "Leeds is home to it"
                    Case::Object if reference.parts[0].text == "it" && is_preposition(before) => CLEFT + 1,
                    Case::Possessive => reference.as_possessive(),
                    _ => 0,
                };
                let phrase = self.phrase(
                    index,
                    self.fill_with(item, &text, &reference.parts, false),
                    Form::Verb,
                    cost + reference.cost + awkward,
                );
                verbs.push(Phrase { is_first_choice: true, needs_comma: false, ..phrase });
            }
        }
        verbs
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn calls_no_thing_who() {
        let facts = "Ada Quill: makes = teapots; eyes = blue; gender = female";
        assert_eq!(best(facts, "<1"), "Teapots are what Ada Quill makes.");
        assert_eq!(best(facts, "<2"), "Blue describes the eyes of Ada Quill.");
        assert!(!builds(facts, "<1", "Teapots are who Ada Quill makes."));
    }
}

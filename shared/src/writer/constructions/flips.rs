//! The clauses of a flipped item, which open with its value.

use super::{
    costs::{ALTERNATIVE, CLEFT, EXAMPLE, NOUN_FOR_VERB},
    items::{Item, Items, Precedent},
    noun_clauses::doubled_preposition,
    partitives::{determiner, indefinite},
    phrase::{Form, Phrase},
    references::{Mention, Reference},
};
use crate::{
    english::{
        Clause, Feature, MainVerb, Tense, is_adjective, is_article, is_plural, is_preposition, plural,
    },
    writer::{lattice::Cost, part::Part, phrasebook::Mark, referent::Case},
};

/// The word before a flip's `@`, and the case that it asks for.
fn subjects_place(flip: &Clause) -> (&str, Case) {
    let before = flip.rest.split(' ').take_while(|word| !word.starts_with('@')).last().unwrap_or_default();
    let opens_clause =
        Feature::Question.marks(before) || matches!(before, "that" | "whom" | "someone" | "something");
    match () {
        () if flip.rest.contains("@'s") => (before, Case::Possessive),
        () if opens_clause => (before, Case::Subject),
        () => (before, Case::Object),
    }
}

fn awkwardness(flip: &Clause, reference: &Reference) -> Cost {
    let is_pronoun = reference.mention == Mention::Pronoun;
    match subjects_place(flip) {
        // "the director of it", "was held by him" and "is called it" are no English.
        ("of" | "by" | "called" | "named", Case::Object) if is_pronoun => 2 * CLEFT,
        // "Leeds is home to it"
        (before, Case::Object)
            if reference.parts[0].text == "it"
                && is_preposition(before)
                && (before == "in" || !flip.has_full_verb()) =>
        {
            CLEFT + 1
        }
        (_, Case::Possessive) => reference.as_possessive(),
        _ => 0,
    }
}

impl Items<'_> {
    /// Whether a flipped kind has no clause of its own, and so needs "there is a pub called @".
    pub(super) fn is_example(&self, item: &Item) -> bool {
        item.is_flipped
            && item.is_kind()
            && item.wording().flips.is_empty()
            && (item.is_opening || self.noun(item).is_none() || item.wording().has(Mark::Many))
    }

    pub(super) fn has_plural_value(&self, item: &Item) -> bool {
        item.values.len() > 1 || self.referent(item.values[0]).is_plural
    }

    /// What a flipped item's clause opens with.
    pub(super) fn flipped_subject(&self, item: &Item) -> Vec<Part> {
        match self.is_example(item) {
            true if item.is_opening => {
                let verb = Clause::parse("is a _").inflected(self.is_past(item), false);
                self.fill(item, &format!("there {verb}"))
            }
            true => self.fill(item, if item.values.len() > 1 { "the terms _" } else { "the term _" }),
            false => self.fill(item, &item.worded.slot),
        }
    }

    /// The phrasebook's, or else the active of a passive.
    fn verbal_flips(&self, item: &Item) -> Vec<(Clause, Cost)> {
        let suits = |flip: &Clause| {
            !self.has_plural_value(item)
                || !flip.rest.split(' ').take(2).any(|word| is_article(word) || word == "@'s")
        };
        let written =
            item.wording().flips.iter().map(|flip| Clause::parse(&flip["_ ".len()..])).filter(suits);
        let mut flips: Vec<Clause> = written.map(|flip| indefinite(item, flip)).collect();
        flips.extend(item.lead.active().filter(|_| flips.is_empty() && !item.is_verbatim()));
        flips.into_iter().zip((0..).map(|rank| rank * ALTERNATIVE)).collect()
    }

    /// "is the capital of @" and "is @'s capital".
    fn nominal_flips(&self, item: &Item, noun: &str) -> [String; 2] {
        let (is_list, is_one_of) = (item.values.len() > 1, is_plural(noun) && item.values.len() == 1);
        match () {
            () if is_one_of && !item.worded.ty.is_text() => {
                [format!("is the figure for the {noun} of @"), format!("is the figure for @'s {noun}")]
            }
            () if is_one_of && is_adjective(self.lexicon.value_of(item.facts[0])) => {
                [format!("describes the {noun} of @"), format!("describes @'s {noun}")]
            }
            () if is_one_of || is_plural(noun) && item.is_partial => {
                [format!("is among the {noun} of @"), format!("is among @'s {noun}")]
            }
            () if item.is_partial && !is_list => {
                let determiner = determiner(item);
                let article = if determiner == "one" { "a" } else { determiner };
                [format!("is {article} {noun} of @"), format!("is {determiner} of @'s {}", plural(noun))]
            }
            () => [format!("is the {noun} of @"), format!("is @'s {noun}")],
        }
    }

    /// What can follow a flipped item's value, with `@` for its subject.
    fn flips(&self, item: &Item) -> Vec<(Clause, Cost)> {
        let is_repeat = item.precedent == Precedent::SameField;
        let marked = |flip: Clause, in_past: bool| {
            let needs_also = is_repeat && !flip.has_adverb() && !flip.rest.starts_with("another ");
            let flip = flip.inflected(in_past, self.has_plural_value(item));
            if needs_also { flip.with_also() } else { flip }
        };
        if self.is_example(item) {
            let is_person = self.referent(item.subject).is_person;
            let flip = match item.is_opening {
                true => Clause::parse(if is_person { "named @" } else { "called @" }),
                false => marked(Clause::parse("applies to @"), false),
            };
            return vec![(flip, EXAMPLE)];
        }
        let mut flips = self.verbal_flips(item);
        // "Potter is an occupation of @" is a last resort, and so is a date that could open its clause.
        let is_best = flips.is_empty() && !item.is_kind() && !item.worded.ty.is_date();
        // "Peru is its country" is worse than "Peru is home to it".
        let is_label = !flips.is_empty() && item.wording().has(Mark::Region);
        let cost = (Cost::from(!is_best) + Cost::from(is_label)) * NOUN_FOR_VERB;
        if let Some(noun) = self.noun(item) {
            let [of, owned] = self.nominal_flips(item, &noun).map(|flip| Clause::parse(&flip));
            flips.extend([(of, cost + doubled_preposition(noun.split(' '))), (owned, cost + 1)]);
        }
        let mut flips: Vec<(Clause, Cost)> =
            flips.into_iter().map(|(flip, cost)| (marked(flip, self.is_past(item)), cost)).collect();
        let given = || {
            flips.is_empty().then(|| Clause::parse(&format!("is given under \"{}\" for @", item.worded.name)))
        };
        let cleft = self.cleft(item).or_else(given);
        flips.extend(cleft.map(|cleft| (cleft.inflected(false, self.has_plural_value(item)), CLEFT)));
        flips
    }

    /// "Bo Lind founded it in 1961", where the next item dates the same event.
    fn with_date(&self, phrase: &Phrase, flip: &Clause) -> Option<Phrase> {
        let (item, next) = (&self.items[phrase.next - 1], self.items.get(phrase.next)?);
        let is_date = next.subject == item.subject && !next.is_flipped && next.worded.ty.is_date();
        let is_same =
            |(verb, _): &(Clause, &str)| verb.verb == flip.verb && verb.is_passive && verb.rest.is_empty();
        let mut events = next.says.iter().filter_map(|say| say.0.around_preposition());
        let (_, preposition) =
            events.find(is_same).filter(|_| is_date && flip.rest == "@" && !next.is_verbatim())?;
        let date = self.fill(next, &format!("{preposition} _"));
        Some(Phrase { last: None, ..self.extended(phrase, &date, Form::Verb) })
    }

    /// "Bo Lind edited it, as did Ines Roca", where the next item has more values of the field.
    fn with_peers(&self, phrase: &Phrase, flip: &Clause) -> Option<Phrase> {
        let (item, next) = (&self.items[phrase.next - 1], self.items.get(phrase.next)?);
        let is_peer = !next.is_flipped && self.lexicon.are_one_field(item.facts[0], next.facts[0]);
        let is_simple =
            flip.has_full_verb() && !flip.is_passive && !flip.is_perfect && !self.is_example(item);
        (is_peer && is_simple && item.worded.name == next.worded.name).then(|| {
            let verb =
                Clause::parse("does").inflected(flip.tense == Tense::Past, self.has_plural_value(next));
            let peers = self.fill(next, &format!(", as {verb} {}", next.worded.slot));

            Phrase { last: None, needs_comma: true, ..self.extended(phrase, &peers, Form::Verb) }
        })
    }

    pub(super) fn flipped_verbs(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let own =
            self.flips(item).into_iter().map(|(flip, cost)| (flip, cost + self.repeated_value(index), index));
        let shared = self.with_shared_object(index, |item| self.verbal_flips(item)).into_iter().map(
            |(flip, cost, last)| {
                (flip.inflected(self.is_past(item), self.has_plural_value(item)), cost, last)
            },
        );
        let mut verbs = Vec::new();
        for (flip, cost, last) in own.chain(shared) {
            let opening = flip.rest.split(' ').next().unwrap_or_default();
            let is_role =
                flip.verb == MainVerb::Be && !flip.is_perfect && (is_article(opening) || opening == "@'s");
            for reference in self.references(index, subjects_place(&flip).1) {
                let parts = self.fill_with(item, &flip.to_string(), &reference.parts, false);
                let cost = cost + reference.cost + awkwardness(&flip, &reference);
                let phrase =
                    self.phrase(last, parts, if is_role { Form::Appositive } else { Form::Verb }, cost);
                let phrase = Phrase { is_first_choice: last == index, needs_comma: false, ..phrase };
                // After two verbs, either would hold of both.
                let longer = [self.with_date(&phrase, &flip), self.with_peers(&phrase, &flip)];
                verbs.extend(longer.into_iter().flatten().filter(|_| last == index).chain([phrase]));
            }
        }
        verbs
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn has_a_clause_for_any_value() {
        let facts = "Vale Inn: instance of = inn; instance of = pub; walls = blue";
        assert_eq!(best(facts, "<1"), "There is an inn called Vale Inn.");
        assert_eq!(best("Bo Lind: occupation = potter", "<1"), "There is a potter named Bo Lind.");
        assert_eq!(best(facts, "1 / <2"), "Vale Inn is an inn. The term pub also applies to it.");
        assert_eq!(best(facts, "<3"), "Blue describes the walls of Vale Inn.");
        assert!(!builds(facts, "1 / <2", "There is a pub called it."));
    }

    #[test]
    fn lends_its_verb_only_to_its_own_field() {
        let facts = "Night Ferry: film editor = Bo Lind; film editor = Ines Roca; director = Sam Okoro";
        assert_eq!(best(facts, "<1 2"), "Bo Lind edited Night Ferry, as did Ines Roca.");
        assert!(!builds(facts, "<1 3", "Bo Lind edited Night Ferry, as did Sam Okoro."));
    }

    #[test]
    fn dates_only_the_same_event() {
        let facts = "Tarn Works: founded by = Bo Lind; inception = 1961; owned by = Rook Mills";
        assert_eq!(best(facts, "<1 2"), "Bo Lind founded Tarn Works in 1961.");
        assert!(!builds(facts, "<3 2", "Rook Mills owns Tarn Works in 1961."));
    }
}

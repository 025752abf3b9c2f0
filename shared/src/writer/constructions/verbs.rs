//! An item's verb phrases, in its subject's tense and number.

use super::{
    costs::{ALTERNATIVE, NOUN_AS_OBJECT, NOUN_FOR_VERB, REPETITION, ROLE},
    items::{Item, Items},
    partitives::indefinite,
    phrase::{Form, Head, Phrase},
    styled::styled_costs,
};
use crate::{
    english::{Clause, Complement},
    writer::{lattice::Cost, phrasebook::Verbatim},
};

pub fn verb_form(item: &Item, clause: &Clause) -> Form {
    // "no" would reach over what follows it, and a list would run on into it.
    let is_closed = clause.complement == Complement::Possession
        && (matches!(clause.rest.split(' ').next(), Some("no" | "its"))
            || item.is_verbatim() && clause.rest.starts_with("the ")
            || item.values.len() > 1 && !clause.rest.contains("_ as "));
    // "has an engine that gives 95 horsepower and 4 gears"
    let has_more = item.is_verbatim()
        && [" that ", " which ", " with ", " and ", ", "].iter().any(|link| clause.rest.contains(link));
    let is_figure = item.is_verbatim() && item.values.len() == 1 && item.worded.ty.is_figure();
    let head = Head::of(clause).or_else(|| Head::of_object(clause).filter(|_| is_figure));
    head.filter(|_| !is_closed && !has_more).map_or(Form::Verb, Form::Headed)
}

impl Items<'_> {
    pub(super) fn says(&self, item: &Item) -> Vec<(Clause, Cost)> {
        let wording = item.wording();
        let own = wording.list.as_ref().filter(|_| item.values.len() > 1).unwrap_or(&wording.say);
        match wording.verbatim {
            Some(Verbatim::Clause) => return Vec::new(),
            Some(_) => return own.iter().map(|say| Clause::parse(say)).zip(styled_costs()).collect(),
            None => {}
        }
        // A value cannot be put into the plural, so "are a potter" is left to the noun.
        let agrees = |say: &Clause| {
            !self.referent(item.subject).is_plural
                || say.complement != Complement::Noun
                || wording.nouns.is_empty()
        };
        let clauses =
            own.iter().map(|say| Clause::parse(say)).filter(agrees).map(|say| indefinite(item, say));
        let mut says: Vec<(Clause, Cost)> = clauses.zip((0..).map(|rank| rank * ALTERNATIVE)).collect();
        if let Some(noun) =
            self.noun(item).filter(|_| item.worded.ty.is_text() && !item.is_kind() && !item.worded.is_dated)
        {
            says.push((
                indefinite(item, Clause::parse(&format!("has _ as its {noun}"))),
                NOUN_AS_OBJECT + if says.is_empty() { 0 } else { NOUN_FOR_VERB },
            ));
        }
        if says.is_empty() && wording.nouns.is_empty() {
            says.extend(wording.say.first().map(|say| (Clause::parse(say), 0)));
        }
        says
    }

    /// What it costs that another field has had this verb, or that the item before has had this value.
    pub(super) fn repetition(&self, index: usize, say: &Clause) -> Cost {
        let (lexicon, item) = (self.lexicon, &self.items[index]);
        let is_own = |fact: usize| lexicon.are_one_field(fact, item.facts[0]);
        let has_one_verb = |fact: usize| lexicon.facts[fact].wording.say.len() == 1;
        let is_echo = |fact: usize| lexicon.lead(fact).has_verb_of(say) && !is_own(fact);
        // Of two fields with one verb, the one that has another gives way: "is a native of" leaves "was born" to a date.
        let gave_way = |fact: usize| has_one_verb(item.facts[0]) && !has_one_verb(fact);
        let here = self.items.iter().skip(index + 2).flat_map(|later| &later.facts);
        let mut later =
            here.chain(&self.script.later).filter(|&&fact| lexicon.subject_of(fact) == item.subject);
        let is_taken = self.said_before(index).any(|(fact, _)| is_echo(fact) && !gave_way(fact))
            || item.says.len() > 1 && later.any(|&fact| is_echo(fact) && has_one_verb(fact));
        // A list that the plan has scattered takes its first two verbs in turn.
        let said = self.said_before(index).filter(|(fact, _)| is_own(*fact)).count();
        let has_second =
            item.says.get(1).is_some_and(|second| second.0.has_full_verb() && !second.0.has_verb_of(say));
        let is_out_of_turn = said % 2 == 1 && has_second && say.has_verb_of(&item.lead);
        let repeats_verb = is_taken && say.has_full_verb() && (!item.is_verbatim() || item.says.len() > 1);
        Cost::from(repeats_verb || is_out_of_turn)
            * (REPETITION + Cost::from(item.is_verbatim()) * ALTERNATIVE)
            + self.repeated_value(index)
    }

    pub(super) fn repeated_value(&self, index: usize) -> Cost {
        let values = &self.items[index].values;
        Cost::from(index > 0 && !values.is_empty() && self.items[index - 1].values == *values) * REPETITION
    }

    pub(super) fn verbs(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let mut verbs = Vec::new();
        for (rank, (say, cost)) in item.says.iter().enumerate() {
            let is_roundabout = *cost < NOUN_AS_OBJECT
                && !item.is_verbatim()
                && say.complement == Complement::Role
                && self.noun(item).is_some();
            let is_first_choice = rank == 0 && *cost == 0;
            let cost = cost + Cost::from(is_roundabout) * ROLE + self.repetition(index, say);
            for (number, (clause, marking)) in
                self.additives(item, rank, self.inflected(item, say)).into_iter().enumerate()
            {
                let repeats_a = say.rest == "a _" || say.rest.ends_with(" a _");
                let parts = self.fill_with(item, &clause.to_string(), &[], repeats_a);
                let phrase = Phrase {
                    is_first_choice,
                    ..self.phrase(index, parts, verb_form(item, &clause), cost + marking)
                };
                if number == 0 {
                    verbs.extend(self.emphatic(index, say, &phrase));
                }
                let shared = self.with_shared_opening(&phrase, &clause, index);
                let repeated = Cost::from(shared.is_some()) * ALTERNATIVE;
                let with_cost = |verb: Phrase| Phrase {
                    cost: verb.cost + Cost::from(verb.next == index + 1) * repeated,
                    ..verb
                };
                verbs.extend(
                    shared
                        .into_iter()
                        .chain(self.with_tails(phrase, Some(say), index).into_iter().map(with_cost)),
                );
            }
        }
        for (clause, cost, last) in self.with_shared_object(index, |item| item.says.clone()) {
            let form = if self.items[last].lead.is_passive { verb_form(item, &clause) } else { Form::Verb };
            let phrase = self.phrase(last, self.realized(item, &clause), form, cost);
            // Its place may widen, but a date after it would hold of both verbs.
            verbs.extend(self.with_tails(phrase, None, last));
        }
        verbs
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn takes_another_verb_where_one_would_come_twice() {
        let facts = "Tarn Works: founded by = Bo Lind; inception = 1961; instance of = company";
        assert_eq!(best(facts, "1 / 2"), "Tarn Works was founded by Bo Lind. It was established in 1961.");
        assert_eq!(best(facts, "1 2"), "Tarn Works was founded by Bo Lind in 1961.");
    }

    #[test]
    fn agrees_with_several_and_with_the_dead() {
        let facts = "Ida Brenn and Tom Vale: residence = Leeds; place of death = York";
        assert_eq!(best(facts, "1 2"), "Ida Brenn and Tom Vale lived in Leeds and died in York.");
        assert!(!builds(facts, "1", "Ida Brenn and Tom Vale lives in Leeds."));
    }
}

//! A value before its subject, with no verb of its own: "Born in Łódź, Ada is a potter".

use super::{
    automaton::{Grammar, Moves, Next, Series, State},
    costs::{FRONTED_DATE, INTERRUPTION, MODIFIER},
    items::{Item, Precedent},
    phrase::{Form, Phrase},
};
use crate::{
    english::MainVerb,
    value::Type,
    writer::{lattice::Cost, part::Part, referent::Case},
};

impl Grammar<'_> {
    /// "In 1963, it entered service". No other verb may follow, since the date would hold of that too.
    pub(super) fn front_date(&self, state: State, moves: &mut Moves) {
        let (sentence, index) = (self.sentence, state.item);
        let item = &sentence.items[index];
        if !item.worded.ty.is_date() || !item.wording().takes_dates() || item.values.len() != 1 {
            return;
        }
        let comma = Part::words(if index == 0 || item.worded.ty == Type::Day { "," } else { "" });
        for (say, cost) in &item.says {
            let Some((verb, preposition @ ("in" | "on" | "since" | "until"))) = say.around_preposition()
            else {
                continue;
            };
            let date = sentence.fill(item, &format!("{preposition} _"));
            let is_whole = verb.verb != MainVerb::Be || !verb.rest.is_empty();
            for reference in sentence.references(index, Case::Subject).into_iter().filter(|_| is_whole) {
                let parts = [&date[..], &comma, &reference.parts, &sentence.realized(item, &verb)].concat();
                let phrase =
                    Phrase { last: None, ..sentence.phrase(index, parts, Form::Verb, cost + reference.cost) };
                for phrase in sentence.with_tails(phrase, Some(say), index) {
                    moves.phrase(&[], &phrase, FRONTED_DATE, State { subject: None, ..state });
                }
            }
        }
    }

    /// "The foldable Swift 3 weighs 9 kg", where a record's plan has a yes before its name.
    fn front_adjective(&self, state: State, moves: &mut Moves) {
        let sentence = self.sentence;
        let [yes, name, _, ..] = &sentence.items[state.item..] else { return };
        if state.item == 0 && yes.values.is_empty() && sentence.lexicon.graph.names_subject(name.facts[0]) {
            let takes_article =
                !sentence.referent(name.subject).is_person && !sentence.opens_with_article(name.subject);
            let to = State { item: 2, next: Next::Verb(None), ..state };
            for adjective in self.phrases[0].premodifiers.iter().filter(|_| takes_article) {
                let parts = [
                    &Part::words("the")[..],
                    &adjective.segment.parts,
                    &[sentence.name(name.subject, true)][..],
                ];
                moves.parts(parts.concat(), adjective.cost, to);
            }
        }
    }

    /// At the start of a sentence, or after a semicolon.
    pub(super) fn front(&self, state: State, moves: &mut Moves) {
        let (sentence, index) = (self.sentence, state.item);
        let (item, phrases) = (&sentence.items[index], &self.phrases[index]);
        // A record's later sentence may open with a value too, since its subject has no place in the plan.
        let is_free = index == 0 && sentence.lexicon.graph.is_record && sentence.script.topic.is_some();
        // "Called Swift 3, it is foldable."
        let is_late_name = index == 0 && sentence.lexicon.graph.names_subject(item.facts[0]);
        if self.is_plain_only || state.clauses != Series::Single {
            return;
        }
        self.front_adjective(state, moves);
        if !item.is_flipped && !is_free && !is_late_name {
            return;
        }
        let is_in_name = |kind: &Item| {
            let noun = sentence.lexicon.value_of(kind.facts[0]).rsplit(' ').next().unwrap_or_default();
            sentence.referent(kind.subject).name.to_lowercase().contains(noun)
        };
        let also = Part::words(if item.precedent == Precedent::SameField { "also" } else { "" });
        let modifiers = phrases.modifiers.iter().filter(|modifier| {
            // "With 186 rooms, it…"
            let is_figure = modifier.form == Form::With && item.is_flipped && !item.worded.ty.is_text();
            is_figure || matches!(modifier.form, Form::Participial | Form::Progressive | Form::Appositive)
        });
        for phrase in modifiers.chain(&phrases.kinds) {
            let to =
                State { item: phrase.next, next: Next::Verb(None), subject: Some(item.subject), ..state };
            // A flipped item ends at its subject, so no other value may come between.
            if !self.goes_on(to, to.item)
                || sentence.items[to.item].is_flipped
                || item.is_flipped && to.item > index + 1
            {
                continue;
            }
            // Never "Discovered by Ada, it was discovered in 1981."
            let next = &sentence.items[to.item];
            if item.lead.has_full_verb() && item.lead.has_verb_of(&next.lead) {
                continue;
            }
            let (is_kind, parts) = (phrase.form == Form::Kind, &phrase.segment.parts[..]);
            let cost = phrase.cost + MODIFIER + Cost::from(!item.is_flipped && !is_late_name) * INTERRUPTION;
            // "The potter Ada Quill was born in Łódź."
            let introduces = is_kind
                && item.values.len() == 1
                && item.is_opening
                && !sentence.referent(item.subject).takes_the
                && !is_in_name(item)
                && !sentence.items[to.item].is_kind();
            if introduces {
                moves.parts(
                    [&Part::words("the"), parts, &[sentence.name(item.subject, true)]].concat(),
                    cost,
                    to,
                );
            }
            let article = Part::words(if is_kind { "a" } else { "" });
            for reference in sentence.references(index, Case::Subject) {
                let parts = [&also, &article, parts, &Part::words(","), &reference.parts].concat();
                moves.parts(parts, cost + reference.cost + Cost::from(introduces), to);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds, styled};

    #[test]
    fn a_date_opens_only_its_own_event() {
        let facts = "Vale Inn: inception = 1961; owned by = Tern Ltd; instance of = company";
        assert_eq!(best(facts, "<1"), "In 1961, Vale Inn was founded.");
        assert!(!builds(facts, "<1 2", "In 1961, Vale Inn was founded and is owned by Tern Ltd."));
    }

    #[test]
    fn a_records_name_may_come_late() {
        let record = "name[Swift 3], foldable[yes], weight[9 kg], waterproof[no]";
        assert_eq!(styled(record, "2 1 3", &[]), "The foldable Swift 3 weighs 9 kg.");
        assert_eq!(styled(record, "2 / 1 3", &[]), "It is foldable. Called Swift 3, it weighs 9 kg.");
        assert!(styled(record, "4 1 3", &[]).contains("not waterproof"));
    }

    #[test]
    fn puts_a_flipped_value_before_its_subject() {
        let facts =
            "Ada Quill: occupation = potter; place of birth = Leeds; occupation = poet; gender = female";
        assert_eq!(best(facts, "<1 2"), "The potter Ada Quill was born in Leeds.");
        assert_eq!(best(facts, "<2 1"), "Born in Leeds, Ada Quill is a potter.");
        assert_eq!(best(facts, "1 / <3 2"), "Ada Quill is a potter. Also a poet, she was born in Leeds.");
        assert!(!builds(facts, "2 1", "Born in Leeds, Ada Quill is a potter."));
    }
}

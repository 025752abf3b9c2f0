//! Clauses for which the subject is only a setting: "In Bergen, the temperature is 7 °C, with 91% humidity".

use super::{
    automaton::{Grammar, Moves, Next, Scope, State},
    costs::{ALTERNATIVE, PERSONAL, RELATIVE, SHARED_VERB},
    items::{Items, Naming},
    phrase::{Form, Phrase},
};
use crate::{
    english::{Clause, Feature},
    writer::part::Part,
};

impl Items<'_> {
    /// "in Bergen"
    fn setting(&self, index: usize) -> Option<Vec<Part>> {
        let subject = self.items[index].subject;
        Some(vec![Part::word(self.referent(subject).setting?), self.name(subject, false)])
    }

    pub(super) fn impersonals(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let clause = |(text, rank): (&String, _)| {
            let verb = text.split(' ').find(|word| Feature::Auxiliary.marks(word))?;
            let (subject, predicate) = text.split_at(text.find(&format!(" {verb} "))? + 1);
            let predicate = Clause::parse(predicate).inflected(self.is_past(item), false);
            let parts = self.fill(item, &format!("{subject}{predicate}"));
            Some(Phrase { last: None, ..self.phrase(index, parts, Form::Impersonal, rank * ALTERNATIVE) })
        };
        let suits = self.referent(item.subject).setting.is_some() && item.values.len() < 2;
        item.wording().impersonals.iter().zip(0..).filter(|_| suits).filter_map(clause).collect()
    }
}

impl Grammar<'_> {
    fn names_subject(&self, index: usize) -> bool {
        self.sentence
            .items
            .get(index)
            .is_some_and(|item| self.sentence.lexicon.graph.names_subject(item.facts[0]))
    }

    /// Every other way to open the clause is in `moves` already, and becomes second best.
    pub(super) fn say_impersonal(&self, state: State, moves: &mut Moves) {
        let (sentence, index) = (self.sentence, state.item);
        let (item, is_name) = (&sentence.items[index], self.names_subject(index));
        let clauses = self.phrases.get(index + usize::from(is_name)).map_or(&[][..], |own| &own.impersonals);
        let Some(setting) = sentence.setting(index).filter(|_| !clauses.is_empty() && !self.is_plain_only)
        else {
            return;
        };
        moves.all.iter_mut().for_each(|other| other.1 += PERSONAL);
        let is_named = is_name || item.naming != Naming::NotYet && sentence.needs_subject(index);
        for clause in clauses {
            let parts = match (item.is_flipped, is_named) {
                (true, _) => [&clause.segment.parts[..], &setting].concat(),
                (false, true) => [&setting[..], &Part::words(","), &clause.segment.parts].concat(),
                (false, false) => clause.segment.parts.clone(),
            };
            let phrase = sentence.phrase(clause.next - 1, parts, Form::Impersonal, clause.cost);
            moves.phrase(&[], &Phrase { last: None, ..phrase }, 0, State { subject: None, ..state });
        }
    }

    /// What follows such a clause: a record's late name, or a like fact after "with".
    pub(super) fn extend_impersonal(&self, state: State, after: Form, moves: &mut Moves) {
        let (sentence, index) = (self.sentence, state.item);
        let (before, item, phrases) =
            (&sentence.items[index - 1], &sentence.items[index], &self.phrases[index]);
        if !matches!(after, Form::Impersonal | Form::Circumstance) || before.subject != item.subject {
            return;
        }
        if let Some(setting) = sentence.setting(index).filter(|_| self.names_subject(index)) {
            let next = Next::Join { form: Form::Noun, last: None, needs_comma: false, must_elide: false };
            moves.parts(setting, 0, State { item: index + 1, next, scope: Scope::Main, ..state });
        }
        // After a forecast, "with" would be part of what is expected.
        let is_alike = !phrases.impersonals.is_empty() && !item.is_flipped && !before.values.is_empty();
        for with in phrases.modifiers.iter().filter(|modifier| is_alike && modifier.form == Form::With) {
            match after {
                Form::Impersonal => {
                    let phrase = Phrase { form: Form::Circumstance, ..with.clone() };
                    moves.phrase(&Part::words(","), &phrase, RELATIVE, state)
                }
                _ => {
                    let phrase = Phrase { form: Form::Noun, ..with.without_first_word() };
                    moves.phrase(&Part::words("and"), &phrase, SHARED_VERB, state)
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::styled;

    const WEATHER: &str = "city[Bergen], temperature[7 °C], humidity[91%], frost expected[no]";

    #[test]
    fn sets_the_place_where_the_plan_has_its_name() {
        for (plan, text) in [
            ("1 2 3 / 4", "In Bergen, the temperature is 7 °C, with 91% humidity. No frost is expected."),
            ("2 1 / 3 4", "The temperature is 7 °C in Bergen. Humidity is 91%, and no frost is expected."),
            ("2 / 1 3", "The temperature is 7 °C. In Bergen, humidity is 91%."),
            ("2 3 1", "The temperature is 7 °C, with 91% humidity in Bergen."),
        ] {
            assert_eq!(styled(WEATHER, plan, &[]), text);
        }
    }

    #[test]
    fn only_a_place_or_a_date_is_a_setting() {
        assert_eq!(
            styled("patient[Bo Lind], temperature[38 °C]", "1 2", &[]),
            "Bo Lind has a temperature of 38 °C."
        );
        assert_eq!(
            styled("date[2020-03-09], temperature[7 °C]", "1 2", &[]),
            "On March 9, 2020, the temperature was 7 °C."
        );
    }
}

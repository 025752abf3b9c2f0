//! From a clause to its words.

use std::fmt;

use super::{Clause, MainVerb, Tense};
use crate::english::lexicon::Feature;

impl Clause {
    /// Its auxiliaries and its main verb, of which the first agrees with the subject.
    fn verbs(&self) -> Vec<&str> {
        let is_past = self.tense == Tense::Past;
        let finite = |forms: [&'static str; 4]| forms[2 * usize::from(is_past) + usize::from(self.is_plural)];
        let (mut verbs, mut be) = (Vec::new(), finite(["is", "are", "was", "were"]));
        if self.tense == Tense::Future {
            (verbs, be) = (vec!["will"], "be");
        } else if self.is_perfect {
            (verbs, be) = (vec![finite(["has", "have", "had", "had"])], "been");
        }
        verbs.extend((self.is_passive || self.verb == MainVerb::Be).then_some(be));
        match &self.verb {
            MainVerb::Be => {}
            MainVerb::Fixed(word) => verbs.push(match word.as_str() {
                "can" if is_past => "could",
                "cannot" if is_past => "could not",
                word => word,
            }),
            MainVerb::Known(verb) if self.is_passive || self.is_perfect => verbs.push(&verb.participle),
            MainVerb::Known(verb) if self.tense == Tense::Future => verbs.push(verb.base),
            MainVerb::Known(verb) if self.is_negative => {
                verbs = vec![finite(["does", "do", "did", "did"]), verb.base]
            }
            MainVerb::Known(verb) => verbs.push(finite([&verb.present, verb.base, &verb.past, &verb.past])),
        }
        verbs
    }

    /// What is left without its "be" or "have": "born in _", "a member of _" or "_ pages".
    pub fn reduced(&self) -> String {
        self.to_string().split_once(' ').map_or_else(String::new, |(_, rest)| rest.to_owned())
    }

    /// "employing _ people", for a simple active clause.
    pub fn participial(&self) -> Option<String> {
        let MainVerb::Known(verb) = self.verb else { return None };
        let is_simple = !self.is_passive && !self.is_perfect && !self.is_negative && !self.has_adverb();
        let participle = verb.present_participle().filter(|_| is_simple && self.has_full_verb())?;
        Some(format!("{participle} {}", self.rest))
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verbs, [opening, inner]) = (self.verbs(), &self.adverbs);
        let (first, later) = (verbs[0], verbs[1..].join(" "));
        let has_auxiliary = verbs.len() > 1 || self.verb == MainVerb::Be || Feature::Modal.marks(first);
        let words = match (has_auxiliary, self.is_negative) {
            (true, true) if first == "can" => format!("cannot {inner}"),
            (true, true) => format!("{first} not {inner}{later}"),
            (true, false) => format!("{first} {inner}{later}"),
            // A verb that the lexicon lacks has no base form for "does not".
            (false, true) => format!("never {inner}{first}"),
            (false, false) => format!("{inner}{first}"),
        };
        let space = if self.rest.is_empty() { "" } else { " " };
        write!(f, "{opening}{}{space}{}", words.trim_end(), self.rest)
    }
}

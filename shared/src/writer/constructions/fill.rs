//! Puts an item's values into a phrase, with the changes that English then needs.

use super::items::{Item, Items};
use crate::{
    english::{Clause, Feature, is_article, is_function_word, is_plural, is_preposition, singular},
    value::Type,
    writer::{part::Part, phrasebook::Mark, referent::Referent, wording::unescaped},
};

/// Clears the words beside the slot that the value has too: "has blood type _" takes "blood type O".
fn drop_overlap(words: &mut [String], slot: usize, value: &str) {
    let own: Vec<&str> = value.split(' ').collect();
    let before = (2..own.len().min(slot)).rfind(|&count| words[slot - count..slot] == own[..count]);
    let after = (1..own.len().min(words.len() - slot))
        .rfind(|&count| words[slot + 1..=slot + count] == own[own.len() - count..]);
    words[slot - before.unwrap_or(0)..slot].iter_mut().for_each(String::clear);
    words[slot + 1..=slot + after.unwrap_or(0)].iter_mut().for_each(String::clear);
}

impl Items<'_> {
    pub fn is_past(&self, item: &Item) -> bool {
        item.worded.is_dated || self.referent(item.subject).is_past && !item.wording().has(Mark::Timeless)
    }

    /// In the tense and number of the item's subject.
    pub(super) fn inflected(&self, item: &Item, clause: &Clause) -> Clause {
        clause.inflected(
            self.is_past(item),
            self.referent(item.subject).is_plural || self.they == Some(item.subject),
        )
    }

    pub(super) fn realized(&self, item: &Item, clause: &Clause) -> Vec<Part> {
        self.fill(item, &self.inflected(item, clause).to_string())
    }

    /// "A, B and C". With `repeats_a`, each value after the first gets its own "a".
    fn list(&self, item: &Item, is_bare: bool, repeats_a: bool) -> Vec<Part> {
        let has_and = item.values.iter().any(|&value| self.referent(value).name.contains(" and "));
        let mut parts = Vec::new();
        for (index, (&value, &fact)) in item.values.iter().zip(&item.facts).enumerate() {
            parts.extend(Part::words(match index {
                0 => "",
                _ if index + 1 < item.values.len() || self.lexicon.are_nested(&item.facts) => ",",
                _ if has_and && index > 1 => ", and",
                _ => "and",
            }));
            parts
                .extend((repeats_a && index > 0 && !self.opens_with_article(value)).then(|| Part::word("a")));
            let name = self.name(value, is_bare || value == item.subject && !self.lexicon.graph.is_record);
            let name = Part { fact: Some(fact), ..name };
            // A record's label belongs to its subject, and not to its name as a value.
            let is_own_name = self.lexicon.graph.is_record && value == item.subject;
            parts.push(if is_own_name {
                Part { text: self.lexicon.graph.entities[value].text.clone(), ..name }
            } else if let Some(text) =
                self.referent(value).short_name.clone().filter(|_| item.known.contains(&value))
            {
                Part { text, ..name }
            } else {
                name
            });
        }
        parts
    }

    pub(super) fn opens_with_article(&self, value: usize) -> bool {
        let Referent { name, plain_name, .. } = self.referent(value);
        let first = plain_name.as_ref().unwrap_or(name).split_once(' ').map_or("", |(first, _)| first);
        is_article(first) || matches!(first, "The" | "one") && (first == "The" || plain_name.is_some())
    }

    pub(super) fn fill(&self, item: &Item, phrase: &str) -> Vec<Part> {
        self.fill_with(item, phrase, &[], false)
    }

    /// `subject` stands for `@`.
    pub(super) fn fill_with(
        &self,
        item: &Item,
        phrase: &str,
        subject: &[Part],
        repeats_a: bool,
    ) -> Vec<Part> {
        let mut words: Vec<String> = phrase.split(' ').map(str::to_owned).collect();
        let slot = words.iter().position(|word| word.contains('_'));
        let mut is_bare = false;
        if let Some(slot) = slot {
            let is_content = |word: &&String| !is_preposition(word) && !is_function_word(word);
            let opening = words[..slot].iter().rev().take_while(|word| !is_preposition(word));
            is_bare = words[slot] != "_"
                || opening
                    .clone()
                    .any(|word| is_article(word) || word == "its" || word.starts_with(char::is_uppercase))
                || slot > 0 && words.get(slot + 1).filter(is_content).is_some();
            if let [value] = item.values[..]
                && words[slot] == "_"
                && !item.is_verbatim()
            {
                drop_overlap(&mut words, slot, &self.referent(value).name);
            }
            let ty = item.worded.ty;
            let is_date = item.wording().takes_dates();
            let first_date =
                item.values.first().and_then(|&value| self.lexicon.graph.entities[value].date.as_ref());
            let is_qualified = first_date.is_some_and(|date| date.qualifier.is_some());
            match slot.checked_sub(1).map(|before| words[before].as_str()) {
                // "about 1790" and "before 1822" need no other preposition.
                Some("in" | "on" | "at") if is_qualified => words[slot - 1].clear(),
                Some("on") if is_date && matches!(ty, Type::Year | Type::Period) => {
                    words[slot - 1] = "in".to_owned()
                }
                Some("in") if ty == Type::Day => words[slot - 1] = "on".to_owned(),
                Some("a" | "an" | "the")
                    if item.values.first().is_some_and(|&value| self.opens_with_article(value)) =>
                {
                    words[slot - 1].clear()
                }
                _ => {}
            }
            if matches!(item.values[..], [value] if self.referent(value).name == "1") {
                let mut counted = words[slot + 1..].iter_mut().take_while(|word| !is_preposition(word));
                counted.find(|word| is_plural(word)).into_iter().for_each(|word| *word = singular(word));
            }
        }
        // In "_ counts @ among its members" it is the value's, and in "_ is where @ has its seat" the subject's.
        let is_cleft = words.get(1).is_some_and(|second| Feature::Question.marks(second));
        let possessive = match item.values[..] {
            _ if subject.is_empty() || is_cleft => self.referent(item.subject).possessive(),
            [value] => self.referent(value).possessive(),
            _ => "their",
        };
        // The words after a list go with its last value.
        let word_part = |word: &str, index: usize| {
            let fact = if Some(index) >= slot { item.facts.last() } else { item.facts.first() };
            Part { fact: fact.copied(), ..Part::word(&unescaped(word)) }
        };
        let mut parts = Vec::new();
        for (index, word) in words.iter().enumerate().filter(|(_, word)| !word.is_empty()) {
            match (word.as_str(), word.split_once('_')) {
                ("@" | "@'s", _) => parts.extend_from_slice(subject),
                ("its", _) => parts.push(word_part(possessive, index)),
                (_, None) => parts.push(word_part(word, index)),
                (_, Some((prefix, suffix))) => {
                    let mut values = self.list(item, is_bare, repeats_a);
                    values.iter_mut().take(1).for_each(|first| first.is_attached = !prefix.is_empty());
                    parts.extend((!prefix.is_empty()).then(|| word_part(prefix, index.saturating_sub(1))));
                    parts.extend(values);
                    parts.extend(
                        (!suffix.is_empty()).then(|| Part { is_attached: true, ..word_part(suffix, index) }),
                    );
                }
            }
        }
        parts
    }
}

#[test]
fn says_no_words_twice() {
    use super::testing::best;
    assert_eq!(best("Bo Lind: blood type = blood type O", "1"), "Bo Lind has blood type O.");
    assert_eq!(best("Bo Lind: blood type = O", "1"), "Bo Lind has blood type O.");
}

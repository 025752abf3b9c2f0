//! Puts an item's values into a phrase, with the changes that English then needs.

use super::items::{Item, Items};
use crate::{
    english::{
        Clause, Feature, has_nickname, is_article, is_function_word, is_plural, is_preposition, singular,
        takes_the,
    },
    table::style::insert_index,
    value::Type,
    writer::{part::Part, phrasebook::Mark, referent::Referent, spelling, wording::unescaped},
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

/// Whether the value in this place goes without its own "the": after an article, or before a noun.
fn stands_bare(words: &[String], place: usize) -> bool {
    let is_content = |word: &String| !is_preposition(word) && !is_function_word(word);
    let mut opening = words[..place].iter().rev().take_while(|word| !is_preposition(word));
    words[place].trim_end_matches(',').chars().count() > 1
        || opening.any(|word| is_article(word) || word == "its" || word.starts_with(char::is_uppercase))
        || place > 0
            && words[place - 1].ends_with(',')
            && words[place].starts_with(|c| insert_index(c).is_some())
        || place > 0 && !words[place].ends_with(',') && words.get(place + 1).is_some_and(is_content)
}

/// Puts what a value of 1 counts into the singular. `words` are those after it.
fn count_one(words: &mut [String]) {
    let is_figure =
        |word: &String| word.starts_with(|c: char| !c.is_alphabetic() || insert_index(c).is_some());
    let mut counted = words.iter_mut().take_while(|word| !is_preposition(word) && !is_figure(word));
    if let Some(word) = counted.find(|word| is_plural(word)) {
        *word = singular(word);
    }
}

/// A word of a wording, with a part of its own for each insert in it.
fn with_inserts(item: &Item, word: &str, is_bare: bool, is_of_teams: bool) -> Vec<Part> {
    let mut parts = Vec::new();
    for piece in word.split_inclusive(|c| item.worded.insert(c).is_some()) {
        let mark = piece.chars().next_back();
        let (value, insert) = (
            mark.and_then(|mark| item.worded.insert(mark)),
            mark.and_then(insert_index).map(|index| [item.facts[0], index]),
        );
        let words = piece.trim_end_matches(|c| item.worded.insert(c).is_some());
        parts.extend((!words.is_empty()).then(|| Part::word(&unescaped(words))));
        parts.extend(value.map(|value| {
            let article = if !is_bare
                && value.ty == Type::Name
                && takes_the(&value.text, is_of_teams && has_nickname(&value.text))
            {
                "the "
            } else {
                ""
            };
            let keeps_case = article.is_empty() && spelling::opens_with_capitals(&value.text);
            Part { text: format!("{article}{}", value.text), keeps_case, insert, ..Part::word("") }
        }));
    }
    parts.iter_mut().skip(1).for_each(|part| part.is_attached = true);
    parts
}

impl Items<'_> {
    pub fn is_past(&self, item: &Item) -> bool {
        item.worded.is_dated || self.referent(item.subject).is_past && !item.wording().has(Mark::Timeless)
    }

    /// In the tense and number of the item's subject.
    pub(super) fn inflected(&self, item: &Item, clause: &Clause) -> Clause {
        let is_plural = self.referent(item.subject).is_plural || self.they == Some(item.subject);
        match item.is_verbatim() {
            true => clause.inflected_throughout(self.is_past(item), is_plural),
            false => clause.inflected(self.is_past(item), is_plural),
        }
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
        spelling::opens_with_article(plain_name.as_ref().unwrap_or(name))
            || plain_name.as_ref().is_some_and(|name| name.starts_with("one "))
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
            is_bare = stands_bare(&words, slot);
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
                count_one(&mut words[slot + 1..]);
            }
        }
        for place in 0..words.len() {
            let Some(value) = words[place].chars().next().and_then(|mark| item.worded.insert(mark)) else {
                continue;
            };
            if value.text == "1" {
                count_one(&mut words[place + 1..]);
            } else if value.ty == Type::Day && place > 0 && words[place - 1] == "in" {
                words[place - 1] = "on".to_owned();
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
            with_inserts(item, word, stands_bare(&words, index), self.lexicon.is_of_teams)
                .into_iter()
                .map(move |part| Part { fact: fact.copied(), ..part })
        };
        let mut parts = Vec::new();
        for (index, word) in words.iter().enumerate().filter(|(_, word)| !word.is_empty()) {
            match (word.as_str(), word.split_once('_')) {
                ("@" | "@'s", _) => parts.extend_from_slice(subject),
                ("its", _) => parts.extend(word_part(possessive, index)),
                (_, None) => parts.extend(word_part(word, index)),
                (_, Some((prefix, suffix))) => {
                    let mut values = self.list(item, is_bare, repeats_a);
                    values.iter_mut().take(1).for_each(|first| first.is_attached = !prefix.is_empty());
                    parts.extend(word_part(prefix, index.saturating_sub(1)));
                    parts.extend(values);
                    parts.extend(word_part(suffix, index).map(|part| Part { is_attached: true, ..part }));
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

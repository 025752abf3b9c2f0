//! Finds each slot of a record in a text.

use super::{
    phrases::{Phrase, phrases},
    restaurant::{self, EAT_TYPE, GENERIC_EAT_TYPE, NAME},
    value_key,
};
use crate::{
    align::{folded::Folded, literal},
    english::{Span, overlap, sentences, without_article},
    facts::{Record, Slot, slot_key},
    order::Order,
    plan::Plan,
};

/// How a mention stands to the record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// It says this fact.
    Says(usize),
    /// It gives this fact another value.
    Contradicts(usize),
    /// It says a slot that the record does not have.
    Adds,
    /// It is "restaurant", used as a plain noun for the place.
    Generic,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SlotMention {
    /// The slot and value that the words state.
    pub said: Slot,
    pub reading: Reading,
    pub span: Span,
    /// Index into [`RecordAlignment::sentences`].
    pub sentence: usize,
}

impl SlotMention {
    /// The fact whose slot this mentions, rightly or wrongly.
    pub fn fact(&self) -> Option<usize> {
        match self.reading {
            Reading::Says(fact) | Reading::Contradicts(fact) => Some(fact),
            Reading::Adds | Reading::Generic => None,
        }
    }

    /// Whether saying it again only refers back to the subject, as "The Kiln" and "the pub" do.
    pub fn names_subject(&self) -> bool {
        [slot_key(NAME), slot_key(EAT_TYPE)].contains(&slot_key(&self.said.name))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RecordAlignment {
    pub sentences: Vec<Span>,
    /// In the order of the text.
    pub mentions: Vec<SlotMention>,
}

impl RecordAlignment {
    /// The first mention of each fact, in the order of the text.
    pub fn first_mentions(&self) -> Vec<(usize, &SlotMention)> {
        let mut firsts: Vec<(usize, &SlotMention)> = Vec::new();
        for mention in &self.mentions {
            if let Some(fact) = mention.fact()
                && !firsts.iter().any(|&(seen, _)| seen == fact)
            {
                firsts.push((fact, mention));
            }
        }
        firsts
    }

    /// The plan that the text follows, or `None` if it says no fact. A sentence that says nothing
    /// new has no place in a plan.
    pub fn plan(&self, record: &Record) -> Option<Plan> {
        let mut sentences = vec![Vec::new(); self.sentences.len()];
        for (fact, mention) in self.first_mentions() {
            sentences[mention.sentence].push(fact);
        }
        sentences.retain(|facts| !facts.is_empty());
        Plan::new(sentences, record.slots().len()).ok()
    }
}

pub fn align_record(record: &Record, text: &str) -> RecordAlignment {
    let copied: Vec<(usize, &str)> = (record.slots().iter().enumerate())
        .filter(|(_, slot)| !restaurant::covers(&slot.name, &slot.value))
        .map(|(fact, slot)| (fact, slot.value.as_str()))
        .collect();
    let folded = Folded::new(text, &[]);
    // Copies are hidden first, so that "Raja Indian Cuisine" says nothing about the food.
    let mut copies = find_copies(&copied, text, &folded);
    let names: Vec<Span> = copies.iter().map(|(_, span)| span.clone()).collect();
    let phrases = phrases(&Folded::new(text, &names));
    for &(fact, value) in &copied {
        if !copies.iter().any(|(found, _)| *found == fact) {
            let is_free = |span: &Span| {
                !phrases.iter().any(|phrase| overlap(&phrase.span, span))
                    && !copies.iter().any(|(_, taken)| overlap(taken, span))
            };
            let short = literal::shortenings(&folded, value).into_iter().find(is_free);
            copies.extend(short.map(|span| (fact, span)));
        }
    }

    let sentences = sentences(text, &names);
    let mention = |said: Slot, reading: Reading, span: Span| SlotMention {
        sentence: sentences.iter().rposition(|sentence| sentence.start <= span.start).unwrap_or(0),
        said,
        reading,
        span,
    };
    let mut mentions: Vec<SlotMention> = copies
        .into_iter()
        .map(|(fact, span)| mention(record.slots()[fact].clone(), Reading::Says(fact), span))
        .collect();
    for phrase in &phrases {
        mentions.push(mention(
            Slot::new(phrase.slot, phrase.value),
            read(phrase, &phrases, record),
            phrase.span.clone(),
        ));
    }
    mentions.order_by_key(|mention| mention.span.start);
    RecordAlignment { sentences, mentions }
}

/// Where each of the `copied` values stands, as (fact, span).
fn find_copies(copied: &[(usize, &str)], text: &str, folded: &Folded) -> Vec<(usize, Span)> {
    let mut candidates: Vec<(usize, Span)> = Vec::new();
    for &(fact, value) in copied {
        let mut spans = literal::occurrences(text, value);
        if is_also_a_phrase(value) && !spans.is_empty() {
            // A pub called "Riverside" may be by the riverside too: only one mention is its name.
            spans.truncate(1);
        } else {
            spans.extend(literal::folded_occurrences(folded, value));
        }
        if spans.is_empty() {
            spans.extend(literal::misspelling(folded, value));
        }
        candidates.extend(spans.into_iter().map(|span| (fact, span)));
    }
    // The longest wins, so "The Mill" is not found inside "The Mill Lane Car Park".
    candidates.order_by_key(|(_, span)| (std::cmp::Reverse(span.len()), span.start));
    let mut copies: Vec<(usize, Span)> = Vec::new();
    for (fact, span) in &candidates {
        let is_found = |fact: usize| copies.iter().any(|(found, _)| *found == fact);
        // Two facts with one value share its mentions.
        let owed_to_twin =
            is_found(*fact) && candidates.iter().any(|(twin, same)| same == span && !is_found(*twin));
        if !owed_to_twin && !copies.iter().any(|(_, taken)| overlap(taken, span)) {
            copies.push((*fact, span.clone()));
        }
    }
    copies
}

fn is_also_a_phrase(value: &str) -> bool {
    let key = value_key(value);
    let bare = without_article(&key);
    phrases(&Folded::new(bare, &[])).iter().any(|phrase| phrase.span.len() == bare.len())
}

fn read(phrase: &Phrase, all: &[Phrase], record: &Record) -> Reading {
    let is_generic = phrase.slot == EAT_TYPE && phrase.value == GENERIC_EAT_TYPE;
    let Some(fact) = record.find(phrase.slot) else {
        return if is_generic { Reading::Generic } else { Reading::Adds };
    };
    let is_true = |phrase: &Phrase| restaurant::is_true_of(phrase.value, &record.slots()[fact].value);
    if is_true(phrase) {
        Reading::Says(fact)
    } else if is_generic && all.iter().any(|other| other.slot == EAT_TYPE && is_true(other)) {
        Reading::Generic
    } else {
        Reading::Contradicts(fact)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(record: &str, text: &str) -> String {
        let record: Record = record.parse().unwrap();
        let alignment = align_record(&record, text);
        assert!(
            alignment.mentions.iter().all(|mention| matches!(mention.reading, Reading::Says(_))),
            "{alignment:?}"
        );
        alignment.plan(&record).unwrap().to_string()
    }

    #[test]
    fn reads_paraphrases_and_negation() {
        for (text, expected) in [
            ("It is not for kids.", "familyFriendly[no]"),
            ("It isn't very child-friendly.", "familyFriendly[no]"),
            ("Children are not welcome.", "familyFriendly[no]"),
            ("An adults-only place.", "familyFriendly[no]"),
            ("Good for adults and children.", "familyFriendly[yes]"),
            ("Not expensive and family friendly.", "priceRange[cheap], familyFriendly[yes]"),
            ("A five-star place.", "customer rating[5 out of 5]"),
            ("Rated one out of five stars.", "customer rating[1 out of 5]"),
            ("It is not highly rated.", "customer rating[low]"),
            ("Customers rate the food as average.", "customer rating[average]"),
            ("High prices, and its rating is low.", "priceRange[high], customer rating[low]"),
            ("An average price and rating.", "priceRange[moderate], customer rating[average]"),
            ("Meals cost between £20 and £25.", "priceRange[£20-25]"),
            ("Under twenty pounds, by the river.", "priceRange[less than £20], area[riverside]"),
            ("A café in the center of town.", "eatType[coffee shop], area[city centre]"),
        ] {
            let alignment = align_record(&"name[Kiln]".parse().unwrap(), text);
            let said: Vec<_> = alignment.mentions.iter().map(|mention| mention.said.to_string()).collect();
            assert_eq!(said.join(", "), expected, "{text}");
        }
    }

    #[test]
    fn recovers_the_plan() {
        assert_eq!(
            plan(
                "name[The Kiln], eatType[pub], food[French], near[Ravi's Indian Café], area[riverside]",
                "Near Ravis Indian Cafe is a pub, the kiln. Do visit. The Kiln has French food."
            ),
            "4 2 1 / 3"
        );
    }

    #[test]
    fn a_name_says_nothing_else() {
        assert_eq!(plan("name[Cheap. Kids Pub], area[riverside]", "Cheap. Kids Pub is by the river."), "1 2");
        assert_eq!(
            plan("name[Riverside], area[riverside]", "Riverside is good. It is by the riverside."),
            "1 / 2"
        );
        assert_eq!(plan("name[Ash], near[Ash Park]", "Near Ash Park is Ash."), "2 1");
        assert_eq!(plan("name[Ash], near[Ash]", "Ash is near Ash."), "1 2");
        assert_eq!(plan("name[寿司 🍣], food[Thai]", "Thai food is at 寿司 🍣."), "2 1");
    }

    #[test]
    fn a_word_is_true_of_a_figure_but_not_the_reverse() {
        let reading = |record: &str, text| align_record(&record.parse().unwrap(), text).mentions[0].reading;
        assert_eq!(reading("priceRange[less than £20]", "It is cheap."), Reading::Says(0));
        assert_eq!(reading("priceRange[cheap]", "It costs less than £20."), Reading::Contradicts(0));
        assert_eq!(reading("eatType[pub]", "A restaurant."), Reading::Contradicts(0));
        assert_eq!(reading("eatType[pub]", "A restaurant and pub."), Reading::Generic);
    }
}

//! One E2E reference as planned sentences, each labelled with just what it says.
//!
//! The corpus's texts often miss, add or change a slot. A model trained on the records as given
//! learns to do the same, so the labels come from the text.

use std::collections::HashMap;

use shared::{
    english::{Span, capitalized, overlap, tokenize},
    facts::{Record, Slot},
    papers::mehta::{Reading, Schema, SlotMention, align_record, placeholder},
};

/// Words that claim what no slot gives. Most describe the pictures that some writers were shown.
const UNSUPPORTED: &str = "sushi pasta pastas spaghetti pizza burger burgers hamburger hamburgers fries chips curry \
    noodles rice fish seafood breakfast breakfasts wine wines cheese cheeses fruit grapes spirits alcohol snacks bar \
    delivery deliveries delivers takeaway take-away restrooms euro euros dollar dollars north south east west northern \
    outside outskirts edge end new newly opened view views delicious tasty authentic traditional beautiful amazing \
    wonderful fantastic lovely popular best quiet small chain licensed thames euro's drink drinks beverages grub amenities oriental \
    british café awesome neat nice fun favorite";

/// Slips that the corpus makes often enough to pass for words.
const MISSPELT: &str = "chines clentele costumer hight rage rang ship prince pup friend moderated locate server \
    servers thats theres l20 l30 l20-25 gbp 5of5";

#[derive(Debug, Clone)]
pub struct Sentence {
    /// Words and marks, with names as placeholders.
    pub tokens: Vec<String>,
    /// The facts that it is the first to say, in order.
    pub facts: Vec<Slot>,
    /// Whether it mentions an earlier sentence's fact again.
    pub refers_back: bool,
}

#[derive(Debug, Clone)]
pub struct PlannedText {
    pub sentences: Vec<Sentence>,
    pub unsaid: Vec<Slot>,
}

/// The usual spelling of each word away from a sentence's start.
pub struct Spelling(HashMap<String, String>);

impl Spelling {
    pub fn learn<'a>(texts: impl Iterator<Item = &'a String>) -> Self {
        let mut counts: HashMap<String, (usize, usize)> = HashMap::new();
        for text in texts {
            for pair in tokenize(text).windows(2).filter(|pair| pair[0].is_word()) {
                let (capitalized, all) = counts.entry(pair[1].text.to_lowercase()).or_default();
                *capitalized += usize::from(pair[1].text.starts_with(char::is_uppercase));
                *all += 1;
            }
        }
        let proper = counts.into_iter().filter(|(_, (capitalized, all))| capitalized * 5 > all * 4);
        Self(proper.map(|(word, _)| (word.clone(), capitalized(&word))).collect())
    }
}

impl PlannedText {
    /// Fails with the reason why the text would teach the wrong thing.
    pub fn new(
        record: &Record,
        text: &str,
        schema: &Schema,
        spelling: &Spelling,
    ) -> Result<Self, &'static str> {
        let alignment = align_record(record, text);
        let mut said: Vec<&Slot> = Vec::new();
        let mut sentences = Vec::new();
        for (index, span) in alignment.sentences.iter().enumerate() {
            let mentions: Vec<&SlotMention> =
                alignment.mentions.iter().filter(|mention| mention.sentence == index).collect();
            let said_before = said.len();
            let mut refers_back = false;
            for mention in &mentions {
                match said.iter().position(|slot| schema.find(&slot.name) == schema.find(&mention.said.name))
                {
                    None => said.push(&mention.said),
                    Some(first) if *said[first] == mention.said && mention.names_subject() => {
                        refers_back |= first < said_before
                    }
                    Some(_) => return Err("it says a slot twice"),
                }
            }
            // A plan has no place for a sentence that says nothing new.
            if said.len() > said_before {
                let facts = said[said_before..].iter().map(|&slot| slot.clone()).collect();
                sentences.push(Sentence {
                    tokens: tokens(text, span, &mentions, schema, spelling)?,
                    facts,
                    refers_back,
                });
            }
        }
        if sentences.is_empty() {
            return Err("it says no fact");
        }
        let is_said =
            |slot: &Slot| said.iter().any(|said| schema.find(&said.name) == schema.find(&slot.name));
        Ok(Self { sentences, unsaid: record.slots().iter().filter(|slot| !is_said(slot)).cloned().collect() })
    }

    pub fn tokens(&self) -> impl Iterator<Item = &String> {
        self.sentences.iter().flat_map(|sentence| &sentence.tokens)
    }
}

fn tokens(
    text: &str,
    sentence: &Span,
    mentions: &[&SlotMention],
    schema: &Schema,
    spelling: &Spelling,
) -> Result<Vec<String>, &'static str> {
    let words = |span: Span| {
        let word = |token: shared::english::Token| {
            let word = token.text.to_lowercase().replace('’', "'");
            let at = span.start + token.span.start..span.start + token.span.end;
            let mention = mentions.iter().find(|mention| overlap(&mention.span, &at));
            let in_mention = mention.is_some();
            match spelling.0.get(&word) {
                _ if UNSUPPORTED.split(' ').any(|claim| claim == word) || word.starts_with(['$', '€']) => {
                    Err("it claims what no slot gives")
                }
                _ if MISSPELT.split(' ').any(|slip| slip == word) => Err("it is misspelt"),
                Some(proper) if mention.is_some_and(|mention| mention.said.name == "food") => {
                    Ok(proper.clone())
                }
                Some(_) if in_mention => Ok(word),
                Some(_) => Err("it names what no slot gives"),
                None if !in_mention && word.contains(|c: char| c.is_numeric()) => {
                    Err("it has a number that no slot gives")
                }
                None if token.is_word() || [",", ".", "!"].contains(&token.text) => Ok(word),
                None => Err("it has unusual punctuation"),
            }
        };
        tokenize(&text[span.clone()]).into_iter().map(word).collect::<Result<Vec<String>, _>>()
    };
    let open_slot = |mention: &SlotMention| {
        let spec = &schema.slots[schema.find(&mention.said.name)?];
        (spec.values.is_empty() && matches!(mention.reading, Reading::Says(_))).then_some(&spec.name)
    };
    let mut tokens: Vec<String> = Vec::new();
    let mut position = sentence.start;
    for (mention, slot) in mentions.iter().filter_map(|mention| Some((mention, open_slot(mention)?))) {
        tokens.extend(words(position..mention.span.start)?);
        // A name brings its own article, or needs none.
        tokens.pop_if(|last| ["the", "a", "an"].contains(&last.as_str()));
        tokens.push(placeholder(slot));
        position = mention.span.end.min(sentence.end);
    }
    tokens.extend(words(position..sentence.end)?);
    while tokens.pop_if(|last| [",", ".", "!"].contains(&last.as_str())).is_some() {}
    if tokens.iter().any(|token| token == "." || token == "!") {
        return Err("it has unusual punctuation");
    }
    tokens.push(".".to_owned());
    Ok(tokens)
}

#[cfg(test)]
mod tests {
    use shared::papers::mehta::restaurant_schema;

    use super::*;

    fn plan(text: &str) -> Result<PlannedText, &'static str> {
        let record =
            "name[The Kiln], food[French], priceRange[less than £20], area[riverside]".parse().unwrap();
        let spelling = Spelling::learn(["good French food in Leeds".to_owned()].iter());
        PlannedText::new(&record, text, &restaurant_schema(), &spelling)
    }

    #[test]
    fn labels_come_from_the_text() {
        let text = plan("the kiln's food is Cheap and FRENCH! Do go. It is a pub").unwrap();
        assert_eq!(
            text.tokens().cloned().collect::<Vec<_>>().join(" "),
            "<name> 's food is cheap and French . it is a pub ."
        );
        assert_eq!(text.sentences[0].facts[1], Slot::new("priceRange", "cheap"));
        assert_eq!(text.sentences[1].facts, [Slot::new("eatType", "pub")]);
        assert_eq!(text.unsaid, [Slot::new("area", "riverside")]);
    }

    #[test]
    fn leaves_out_texts_that_would_teach_invention() {
        assert_eq!(plan("The Kiln is in Leeds.").unwrap_err(), "it names what no slot gives");
        assert_eq!(plan("The Kiln has wine.").unwrap_err(), "it claims what no slot gives");
        assert_eq!(plan("The Kiln is cheap and expensive.").unwrap_err(), "it says a slot twice");
    }
}

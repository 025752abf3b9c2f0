//! Reads a phrasebook's text.

use super::entry::{Block, Field, Mark, OwnWordsExample, Subject, Topic, ValueType};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct PhrasebookError {
    pub line: usize,
    pub cause: String,
}

/// With no room to spare, since a phrasebook has tens of thousands of these lists.
fn items(text: &str) -> Vec<String> {
    let items: Vec<&str> = text.split(';').map(str::trim).filter(|item| !item.is_empty()).collect();
    items.iter().copied().map(str::to_owned).collect()
}

fn keyword<T: Copy>(word: &str, known: &[(&str, T)]) -> Result<T, String> {
    let names = || known.iter().map(|pair| pair.0).collect::<Vec<&str>>().join(", ");
    let found = known.iter().find(|pair| pair.0 == word);
    found.map(|pair| pair.1).ok_or_else(|| format!("\"{word}\" is none of {}", names()))
}

fn keywords<T: Copy>(text: &str, known: &[(&str, T)]) -> Result<Vec<T>, String> {
    text.split(';').map(|word| keyword(word.trim(), known)).collect()
}

/// Phrases that each hold the value so many times, and the subject so many.
fn phrases(text: &str, values: usize, subjects: usize) -> Result<Vec<String>, String> {
    let phrases = items(text);
    match phrases
        .iter()
        .find(|phrase| [values, subjects] != ['_', '@'].map(|slot| phrase.matches(slot).count()))
    {
        Some(phrase) => Err(format!("\"{phrase}\" must hold {values} _ and {subjects} @")),
        None => Ok(phrases),
    }
}

fn set_field_key(field: &mut Field, key: &str, text: &str) -> Result<(), String> {
    let wording = &mut field.wording;
    match key {
        "value" => wording.value_types = keywords(text, ValueType::WORDS)?,
        "topic" => wording.topic = Some(keyword(text, Topic::WORDS)?),
        "marks" => wording.marks = keywords(text, Mark::WORDS)?,
        "say" => wording.say = phrases(text, 1, 0)?,
        "list" => wording.list = Some(if text == "-" { Vec::new() } else { phrases(text, 1, 0)? }),
        "noun" => wording.nouns = phrases(text, 0, 0)?,
        "before" => wording.before = phrases(text, 1, 0)?,
        "after" => wording.after = phrases(text, 1, 0)?,
        "flip" if items(text).iter().all(|flip| flip.starts_with("_ ")) => {
            wording.flips = phrases(text, 1, 1)?
        }
        "flip" => return Err("a flip must start with _".to_owned()),
        "impersonal" => wording.impersonals = phrases(text, usize::from(field.yes.is_empty()), 0)?,
        "yes" => field.yes = phrases(text, 0, 0)?,
        "no" => field.no = phrases(text, 0, 0)?,
        "only" => field.only = items(&text.to_lowercase()),
        "if" => field.conditions = items(text),
        "e.g." => field.examples = items(text),
        _ => return Err(format!("a field has no key \"{key}\"")),
    }
    Ok(())
}

fn add_line(block: &mut Block, line: usize, text: &str) -> Result<(), String> {
    if let Some(sentence) = text.strip_prefix("- ") {
        block.sentences.push((line, sentence.to_owned()));
    } else if let Some(example) = text.strip_prefix("> ") {
        let parts: Vec<String> = example.split(" | ").map(|part| part.trim().to_owned()).collect();
        let [name, value, wording] = parts.try_into().map_err(|_| "write it as > name | value | wording")?;
        block.own_words.push(OwnWordsExample { line, name, value, wording });
    } else if text.starts_with([' ', '\t']) {
        let (key, text) = text.trim_start().split_once(": ").ok_or("write it as key: text")?;
        set_field_key(block.fields.last_mut().ok_or("a key must follow a field's names")?, key, text.trim())?;
    } else {
        match text.split_once(": ") {
            Some(("kinds", text)) => block.kinds = items(&text.to_lowercase()),
            Some(("clues", text)) => block.clues = items(text),
            Some(("noun", text)) => block.noun = Some(text.to_owned()),
            Some(("subject", text)) => block.subject = Some(keyword(text, Subject::WORDS)?),
            Some(("names", text)) => block.has_titles = keyword(text, &[("titles", true)])?,
            Some(("e.g.", text)) => block.examples = items(text),
            Some((key, _)) => {
                return Err(format!("a block has no key \"{key}\"; a field's keys are indented"));
            }
            None => block.fields.push(Field { line, names: items(text), ..Field::default() }),
        }
    }
    Ok(())
}

pub fn parse(text: &str) -> Result<Vec<Block>, PhrasebookError> {
    let mut blocks: Vec<Block> = Vec::new();
    for (text, line) in text.trim_start_matches('\u{feff}').lines().map(str::trim_end).zip(1..) {
        if let Some(title) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            blocks.last_mut().into_iter().for_each(|block| block.fields.shrink_to_fit());
            blocks.push(Block { line, title: title.to_owned(), ..Block::default() });
        } else if !text.is_empty() && !text.starts_with('#') {
            let block = blocks.last_mut().ok_or_else(|| "a phrasebook starts with a [title]".to_owned());
            block
                .and_then(|block| add_line(block, line, text))
                .map_err(|cause| PhrasebookError { line, cause })?;
        }
    }
    let says_nothing = |field: &&Field| {
        field.wording.say.is_empty() && field.wording.nouns.is_empty() && field.yes.is_empty()
    };
    let fields = || blocks.iter().flat_map(|block| &block.fields);
    let fault =
        (fields().find(says_nothing).map(|field| (field, "a field needs say, noun or yes"))).or_else(|| {
            fields()
                .find(|field| field.yes.is_empty() != field.no.is_empty())
                .map(|field| (field, "yes and no go together"))
        });
    match fault {
        Some((field, cause)) => Err(PhrasebookError { line: field.line, cause: cause.to_owned() }),
        None => Ok(blocks),
    }
}

/// The text without what only training and contributors read.
pub fn without_examples(text: &str) -> String {
    let is_needed = |line: &&str| {
        !line.is_empty()
            && !["#", "- ", "> ", "e.g.:"].iter().any(|start| line.trim_start().starts_with(start))
    };
    text.lines().filter(is_needed).flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn names_the_line_and_cause_of_each_mistake() {
    for (text, line, cause) in [
        ("director\n", 1, "starts with a [title]"),
        ("[a]\ndirector\n  say: was directed by", 3, "must hold 1 _"),
        ("[a]\ndirector\n  says: by _", 3, "no key \"says\""),
        ("[a]\ndirector\n  topic: maker", 3, "none of kind, identity"),
        ("[a]\ndirector\nsay: by _", 3, "indented"),
        ("[a]\n\ndirector\n  value: person", 3, "needs say"),
        ("[a]\nopen\n  yes: is open", 2, "go together"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{error}");
    }
}

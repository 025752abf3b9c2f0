//! What the writer may ask about one value's words, apart from the rest of its row.

use std::{cell::RefCell, rc::Rc};

use super::{frame::Concerns, key::Key};
use crate::{
    english::{
        around_brackets, count_words, definiteness, has_honorific, has_nickname, is_adjective,
        is_function_word, is_plural, is_preposition,
    },
    hash::HashMap,
    value::{Value, is_region},
    writer::{
        phrasebook::Phrasebook,
        spelling,
        wording::{describes, is_prose},
    },
};

/// A thread forgets them all when it knows so many values.
const MOST_KNOWN: usize = 8000;

pub(super) struct Traits {
    pub key: Key,
    pub lower: String,
    /// If it may be a kind, the noun that refers back to one.
    pub class_noun: Option<String>,
}

thread_local! {
    /// A column's words come again and again.
    static KNOWN: RefCell<HashMap<Vec<u8>, Rc<Traits>>> = RefCell::default();
}

/// Whether its type tells all about its words.
pub(super) fn is_figure(value: &Value) -> bool {
    value.ty.is_figure() || value.date.is_some()
}

/// What the words around any value depend on, an insert included.
pub(super) fn add_words(key: &mut Key, value: &Value, concerns: &Concerns) {
    let text = value.text.as_str();
    key.add(text == "1");
    if concerns.counts_words {
        key.add(count_words(text));
    }
    if !is_figure(value) {
        // The grammar would take it for a word of its own.
        let is_small =
            text.starts_with(char::is_lowercase) && (is_function_word(text) || is_preposition(text));
        key.add_if(is_small || text.ends_with(','), text);
        key.add(concerns.may_be_of_teams && has_nickname(text));
    }
}

/// Of a fact's own value, or of a record's name.
pub(super) fn add_value(key: &mut Key, value: &Value, concerns: &Concerns, phrasebook: &Phrasebook) {
    let text = value.text.as_str();
    add_words(key, value, concerns);
    concerns.selective.iter().for_each(|field| key.add(field.fit(text, value.ty)));
    key.add_if(concerns.may_be_gender, text);
    let is_lower = text.starts_with(char::is_lowercase);
    key.add(is_lower.then(|| {
        [spelling::opens_in_lower_case(text), !text.contains(char::is_uppercase) && is_plural(text)]
    }));
    key.add(concerns.takes_own_wording && text.bytes().filter(|&byte| byte == b' ').count() > 1);
    if is_figure(value) {
        return;
    }
    let (bare, epithet) = around_brackets(text);
    let epithet = epithet.filter(|noun| noun.starts_with(char::is_lowercase));
    key.add(epithet.map(|noun| phrasebook.blocks_of_kind(noun)));
    key.add(definiteness(bare));
    key.add([
        has_honorific(text),
        spelling::names_several(text),
        spelling::opens_with_article(text),
        concerns.may_open_phrase && spelling::opens_with_verb(text),
        concerns.may_be_definite && spelling::is_spelled_out(bare),
    ]);
    if concerns.takes_own_wording {
        let is_described = concerns.may_describe && describes(text);
        key.add([is_prose(text), is_region(text), is_described, spelling::may_be_institution(bare)]);
        let is_wordings =
            |word: &str| concerns.words.contains(word) || is_function_word(word) || is_preposition(word);
        let overlaps = text.rsplit_once(' ').is_some_and(|(rest, last)| {
            is_wordings(last) || rest.contains(' ') && rest.split(' ').take(2).all(is_wordings)
        });
        key.add_if(overlaps, text);
    }
}

impl Traits {
    fn new(value: &Value, concerns: &Concerns, phrasebook: &Phrasebook) -> Self {
        let (mut key, text) = (Key(Vec::new()), value.text.as_str());
        add_value(&mut key, value, concerns, phrasebook);
        let class_noun = concerns.may_be_kind.then(|| phrasebook.class_noun(text)).flatten();
        if concerns.may_be_kind {
            key.add((phrasebook.blocks_of_kind(text), &class_noun));
            key.add([is_adjective(text), text.split(' ').any(is_preposition)]);
        }
        Self { key, lower: text.to_lowercase(), class_noun }
    }

    /// `scratch` is left as it was.
    pub fn of(value: &Value, concerns: &Concerns, phrasebook: &Phrasebook, scratch: &mut Key) -> Rc<Self> {
        let start = scratch.0.len();
        scratch.0.extend_from_slice(&concerns.signature.0);
        scratch.add((value.date.is_some(), &value.text));
        let traits = KNOWN.with_borrow_mut(|known| {
            known.get(&scratch.0[start..]).cloned().unwrap_or_else(|| {
                if known.len() >= MOST_KNOWN {
                    known.clear();
                }
                let traits = Rc::new(Self::new(value, concerns, phrasebook));
                known.insert(scratch.0[start..].to_vec(), Rc::clone(&traits));
                traits
            })
        });
        scratch.0.truncate(start);
        traits
    }
}

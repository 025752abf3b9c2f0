//! Wordings that keep to a name's own words, from the frames in `data/frames.txt`.

use std::{cell::RefCell, sync::LazyLock};

use crate::{
    english::{
        Clause, Complement, Feature, is_adjective, is_article, is_function_word, is_mass, is_participle,
        is_past, is_plural, is_preposition, is_present, is_verb, plural,
    },
    facts::Entity,
    hash::HashMap,
    value::Type,
    writer::phrasebook::{Field, Wording, parse},
};

static FRAMES: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let blocks = parse(include_str!("data/frames.txt")).expect("the frames are a phrasebook");
    blocks.into_iter().flat_map(|block| block.fields).collect()
});

/// A thread forgets them all when it knows so many.
const MOST_KNOWN: usize = 500;

/// A name, and all that frames ask of its value: the type, a yes or no, and whether it describes or is prose.
type Occasion = (String, Type, Option<bool>, [bool; 2]);

thread_local! {
    /// Each fact is looked up several times, and a table's again for each new shape.
    static KNOWN: RefCell<HashMap<Occasion, Vec<(Wording, String)>>> = RefCell::default();
}

/// Whether the words can be what a frame's condition asks. Many can be several things.
fn can_be(condition: &str, phrase: &str) -> bool {
    let words: Vec<&str> = phrase.split(' ').collect();
    let opening = words.iter().position(|word| !Feature::Adverb.marks(word)).unwrap_or(0);
    let (first, second, last) = (words[opening], words.get(opening + 1).copied(), words[words.len() - 1]);
    let is_helper = matches!(first, "is" | "was" | "has" | "had") || Feature::Modal.marks(first);
    let is_question = Feature::Question.marks(first) && words.len() > 2;
    let is_relation = is_preposition(last) && !is_helper;
    let is_only_past = is_past(first) && !is_participle(first) && !is_verb(first);
    let can = |condition: &str| can_be(condition, phrase);
    match condition {
        "question" => is_question,
        // These are asked of the value.
        "describing value" | "no year" => true,
        "no count" => last != "count",
        "verb" => is_helper || is_present(first) || is_past(first),
        // What follows the verb shows that it is one: "wants to visit", "runs on".
        "sentence verb" => {
            is_helper && second.is_some()
                || is_only_past
                || is_present(first)
                    && (second.is_some_and(|next| next == "to" || is_article(next))
                        || is_relation && last != "of")
        }
        "prepositional verb" => {
            is_present(first) && second.is_some_and(|next| is_preposition(next) && next != "of")
        }
        "short verb" => can("verb") && (words.len() <= 2 || !can("noun")),
        "no verb" => !is_helper && !is_question,
        "passive" => !is_helper && is_relation && words.iter().any(|word| is_participle(word)),
        "participle" => !is_helper && !is_relation && is_participle(last) && opening + 1 == words.len(),
        "comparison" => {
            is_relation
                && (matches!(last, "than" | "as") || words.len() == 1 || is_adjective(words[words.len() - 2]))
        }
        "role" => {
            is_relation && words.len() > 1 && !can("comparison") && !words[words.len() - 2].ends_with("ed")
        }
        "relation" => is_relation,
        "adjective" => {
            can("no verb")
                && (is_preposition(first)
                    || [first, last].iter().any(|word| is_participle(word) && !is_verb(word))
                        && !can("plural")
                    || is_adjective(last)
                    || second.is_some_and(is_preposition) && is_adjective(first))
        }
        "noun" => {
            let is_verb_alone = words.len() == 1 && is_past(first) && !is_verb(first);
            !is_helper && !is_question && !is_relation && !is_verb_alone && !Feature::Auxiliary.marks(first)
        }
        "counted deed" => {
            words.len() > 1 && is_participle(last) && !is_verb(last) && is_plural(words[words.len() - 2])
        }
        "container" => Feature::Container.marks(last),
        "track" => Feature::Track.marks(last),
        "no noun" => !can("noun"),
        "plural" => can("noun") && is_plural(phrase),
        // One word that looks plural may be an abbreviation.
        "no plural phrase" => words.len() == 1 || !can("plural"),
        "singular" => can("noun") && !is_plural(phrase),
        "uncounted" => can("noun") && (is_plural(phrase) || is_mass(phrase)),
        _ => unreachable!("a frame has the unknown condition {condition}"),
    }
}

/// Whether a value is a remark and not a name or a term, so that it needs quotation marks to stand in a sentence.
pub fn is_prose(value: &str) -> bool {
    let words: Vec<&str> = value.split(' ').collect();
    let is_lower = |word: &&&str| {
        word.starts_with(char::is_lowercase) && !is_function_word(word) && !is_preposition(word)
    };
    let opens_with_verb = is_past(&words[0].to_lowercase())
        && words.get(1).is_some_and(|next| is_preposition(next) || is_article(next));
    let most_lower = if value.starts_with(char::is_uppercase) { 2 } else { 4 };
    // Unlike an abbreviation, a long word with a full stop ends a sentence.
    let ends_sentence =
        |word: &&str| word.strip_suffix('.').is_some_and(|word| word.len() > 4 && !word.contains('.'));
    let is_wordy = opens_with_verb || words.iter().filter(is_lower).count() > most_lower;
    !value.contains('"')
        && (value.starts_with(char::is_alphabetic) && is_wordy
            || words[..words.len() - 1].iter().any(ends_sentence))
}

/// Whether a value can stand before a noun, as in "a matte finish".
pub fn describes(value: &str) -> bool {
    let last = value.rsplit([' ', '-']).next().unwrap_or(value);
    !value.contains(',') && (is_adjective(last) || is_participle(last) || is_mass(last))
}

/// The words that `*` stands for, or the whole name where the pattern has none.
fn matched<'a>(pattern: &str, name: &'a str) -> Option<&'a str> {
    let Some((start, end)) = pattern.split_once('*') else { return (pattern == name).then_some(name) };
    name.strip_prefix(start)?.strip_suffix(end).filter(|words| !words.is_empty())
}

fn fill(phrase: &str, words: &str) -> String {
    match phrase.split_once('*') {
        Some(_)
            if let Some((noun, verb)) = words.rsplit_once(' ')
                && phrase.contains("*last") =>
        {
            phrase.replace("*last", verb).replace("*rest", noun)
        }
        Some((before, "not")) => format!("{before}{}", Clause::parse(words).negated()),
        Some((before, after)) if after.starts_with('s') => {
            format!("{before}{}{}", plural(words), &after[1..])
        }
        _ => phrase.replace('*', words),
    }
}

/// The wordings that could say this value of a name, the safest first. There is always one.
/// Each comes with the phrase by which the model knows it, which for a no is that of the yes.
pub fn own_wordings(name: &str, value: &Entity, ty: Type) -> Vec<(Wording, String)> {
    let key = (name.to_owned(), ty, value.flag, [describes(&value.text), is_prose(&value.text)]);
    KNOWN.with_borrow_mut(|known| {
        if known.len() >= MOST_KNOWN {
            known.clear();
        }
        known.entry(key).or_insert_with_key(fill_frames).clone()
    })
}

fn fill_frames(&(ref name, ty, flag, [is_describing, is_prose]): &Occasion) -> Vec<(Wording, String)> {
    let mut wordings: Vec<(Wording, String)> = Vec::new();
    for frame in FRAMES.iter().filter(|frame| frame.fit("", ty) > 0) {
        if ty == Type::Year && frame.conditions.iter().any(|condition| condition == "no year") {
            continue;
        }
        let fits = |words: &&str| frame.conditions.iter().all(|condition| can_be(condition, words));
        let Some(words) = frame.names.iter().find_map(|pattern| matched(pattern, name).filter(fits)) else {
            continue;
        };
        let filled = |flag: Option<bool>| {
            let mut wording = frame.wording_for(flag);
            wording.phrases_mut().for_each(|phrase| *phrase = fill(phrase, words));
            wording
        };
        let (mut wording, asked) = (filled(flag), lead(&filled(flag.map(|_| true))));
        if frame.conditions.iter().any(|condition| condition == "describing value") && !is_describing {
            (wording.say, wording.list) = Default::default();
        }
        if wording.nouns.is_empty() && !wording.marks.is_empty() {
            wording.nouns.push(name.to_owned());
        }
        if wordings.iter().all(|known| known.1 != asked) {
            wordings.push((wording, asked));
        }
    }
    // A remark is only ever what a field is: "its comment is".
    if is_prose && wordings[0].0.say.is_empty() {
        wordings.truncate(1);
    }
    wordings
}

/// The wording of a yes or a no, or a neutral one where it only guesses that the subject is what the `name` says.
pub fn unless_unsure(wording: Wording, name: &str, holds: bool) -> Wording {
    let affirmed = wording.say.first().map(|say| say.replacen(" not", "", 1)).unwrap_or_default();
    let complement = Clause::parse(&affirmed).complement;
    let is_acronym = name.rsplit(' ').next().is_some_and(|last| !last.contains(char::is_lowercase));
    // Nothing shows whether an acronym takes "a", and it can do without.
    let is_unsure = complement == Complement::Noun
        || is_acronym && complement == Complement::Possession && !name.starts_with("has ");
    if !is_unsure || name.starts_with("is ") {
        return wording;
    }
    let say = match (is_acronym, holds) {
        (true, true) => format!("has {name}"),
        (true, false) => format!("does not have {name}"),
        (false, true) => format!("is marked \"{name}\""),
        (false, false) => format!("is not marked \"{name}\""),
    };
    Wording { say: vec![say], ..wording }
}

/// A wording's first choice, as a reader of the response sees it.
pub fn lead(wording: &Wording) -> String {
    wording.say.first().cloned().unwrap_or_else(|| {
        let noun = &wording.nouns[0];
        format!("its {noun} {} _", if is_plural(noun) { "are" } else { "is" })
    })
}

#[test]
fn the_first_frame_is_grammatical_for_each_kind_of_name() {
    for (name, value, expected) in [
        ("wants to visit", "Tokyo", "wants to visit _"),
        ("larger than", "Mars", "is larger than _"),
        ("visited", "Rome", "visited _"),
        ("number of doors", "4", "has _ doors"),
        ("ICU beds", "20", "has _ ICU beds"),
        ("hails from", "Łódź", "hails from _"),
        ("head coach", "Per Lund", "its head coach is _"),
        ("inspected", "2021-04-09", "was inspected on _"),
        ("runs on Linux", "no", "does not run on Linux"),
        ("available on Steam", "yes", "is available on Steam"),
        ("fruity", "yes", "is fruity"),
        ("restaurant", "yes", "has a restaurant"),
        ("pets allowed", "no", "does not allow pets"),
    ] {
        let graph = crate::facts::Graph::new(&format!("name[A], field[{value}]").parse().unwrap());
        let value = &graph.entities[1];
        assert_eq!(lead(&own_wordings(name, value, value.ty)[0].0), expected);
    }
}

#[test]
fn no_frame_puts_an_article_before_a_plural_phrase() {
    let graph = crate::facts::Graph::new(&"name[A], field[2.5]".parse().unwrap());
    for name in ["annual tonnes of grain", "mean hours per day", "net sales"] {
        for (_, phrase) in own_wordings(name, &graph.entities[1], graph.entities[1].ty) {
            assert!(!phrase.contains(&format!("a {name} of _")), "{phrase}");
        }
    }
}

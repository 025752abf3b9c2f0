//! Proper names: which take "the", and the parts of a person's.

use std::sync::LazyLock;

use super::{Feature, data_file::data_lines};
use crate::hash::HashMap;

/// The patterns by a whole word that each has. Those with none are under a star.
static DEFINITE_NAMES: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let mut by_word: HashMap<&str, Vec<&str>> = HashMap::default();
    for pattern in data_lines(include_str!("data/definite_names.txt")) {
        let whole = pattern.trim_start_matches('!').split(' ').filter(|word| !word.contains('*'));
        by_word.entry(whole.max_by_key(|word| word.len()).unwrap_or("*")).or_default().push(pattern);
    }
    by_word
});

/// A pattern is too short for a search to pay.
fn around_star(pattern: &str) -> Option<(&str, &str)> {
    pattern.bytes().position(|byte| byte == b'*').map(|at| (&pattern[..at], &pattern[at + 1..]))
}

/// Whether `text` is `pattern`, in which each `*` stands for some characters.
#[inline]
pub fn matches_pattern(pattern: &str, text: &str) -> bool {
    // Most patterns differ in their first letter or their last.
    let may_be = |own: Option<&u8>, other: Option<&u8>| own == other || own == Some(&b'*');
    let (own, other) = (pattern.as_bytes(), text.as_bytes());
    may_be(own.first(), other.first()) && may_be(own.last(), other.last()) && matches_whole(pattern, text)
}

fn matches_whole(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = around_star(pattern) else { return pattern == text };
    let Some(text) = text.strip_prefix(start) else { return false };
    match around_star(rest) {
        None => text.len() > rest.len() && text.ends_with(rest),
        Some((middle, _)) => text.find(middle).is_some_and(|at| at > 0 && matches_whole(rest, &text[at..])),
    }
}

/// Whether running text puts "the" before this name, if the name itself or a pattern shows that.
pub fn definiteness(name: &str) -> Option<bool> {
    if ["The ", "the ", "A ", "An "].iter().any(|article| name.starts_with(article)) {
        return Some(false);
    }
    let patterns = name.split(' ').chain(["*"]).filter_map(|word| DEFINITE_NAMES.get(word)).flatten();
    let matching = patterns.filter(|pattern| matches_pattern(pattern.trim_start_matches('!'), name));
    matching.map(|pattern| !pattern.starts_with('!')).min()
}

/// `if_unlisted` holds where the name's [`definiteness`] is open.
pub fn takes_the(name: &str, if_unlisted: bool) -> bool {
    definiteness(name).unwrap_or(if_unlisted)
}

/// Whether a name describes its bearer: "Beylik of Karasi", "2003 Pan American Games", "Eastern Caribbean Central Bank".
/// Such a name takes "the", unless it is a person's or a work's.
pub fn is_descriptive(name: &str) -> bool {
    let words: Vec<&str> = name.split(' ').collect();
    let (first, last) = (words[0], words[words.len() - 1]);
    let is_noun = |word: &str| {
        [Feature::Countable, Feature::Common].iter().any(|class| class.marks(&word.to_lowercase()))
    };
    let is_year = first.len() >= 4 && first.bytes().take(4).all(|digit| digit.is_ascii_digit());
    let has_complement = words.iter().skip(1).any(|word| matches!(*word, "of" | "for"));
    let is_qualified = Feature::Adjective.marks(&first.to_lowercase()) && is_noun(last)
        || is_noun(last) && Feature::Countable.marks(last);
    words.len() > 1
        && name.contains(char::is_uppercase)
        && !name.contains("'s ")
        && !Feature::GivenName.marks(first)
        && (is_year || has_complement || is_qualified)
}

/// `Tides (album)` as "Tides" and "album".
pub fn around_brackets(name: &str) -> (&str, Option<&str>) {
    let parts = name.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    parts.map_or((name, None), |(bare, inside)| (bare, Some(inside)))
}

/// "Edith Vane" for "Edith Vane, Countess of Harnau", and "Adela" for "Adela of Harnau".
pub fn without_title(name: &str) -> Option<&str> {
    let (own, title) = name.split_once(", ").or_else(|| name.split_once(" of "))?;
    let is_title = title.contains(' ') && own.contains(' ') || !name.contains(',');
    let is_own =
        |word: &str| !Feature::Common.marks(&word.to_lowercase()) && word.starts_with(char::is_uppercase);
    (is_title && own.rsplit(' ').next().is_some_and(is_own)).then_some(own)
}

/// Few names have one, and a character is found far sooner than two.
fn around_comma(name: &str) -> Option<(&str, &str)> {
    name.contains(',').then(|| name.split_once(", "))?
}

/// Whether it opens with a title such as "Dr".
pub fn has_honorific(name: &str) -> bool {
    name.split_once(' ').is_some_and(|(title, _)| Feature::Honorific.marks(title.trim_end_matches('.')))
}

/// Whether it ends a name, as "Jr." and "Inc." do.
pub fn is_name_suffix(word: &str) -> bool {
    let word = word.replace('.', "");
    Feature::NameSuffix.marks(&word) || Feature::CompanySuffix.marks(&word)
}

/// Whether it looks like "Felix", "Felix Voss", "Voss, Felix" or "Voss, F".
pub fn has_given_name(name: &str) -> bool {
    let given = around_comma(name).map_or(name, |(_, given)| given);
    let is_initial = given != name && given.len() == 1 && given.starts_with(char::is_uppercase);
    is_initial
        || Feature::GivenName.marks(given)
        || given.split_once(' ').is_some_and(|(first, _)| Feature::GivenName.marks(first))
            && surname(given).is_some()
}

/// Whether its family name may come first, as in "Zhang Wei" and "Kim Min-jun".
pub fn may_open_with_surname(name: &str) -> bool {
    let has_joined_given_name =
        name.rsplit_once('-').is_some_and(|(_, end)| end.starts_with(char::is_lowercase));
    name.split_once(' ')
        .is_some_and(|(first, _)| Feature::LeadingSurname.marks(first) || has_joined_given_name)
}

/// A person's surname, where the name is plain enough to show it.
pub fn surname(name: &str) -> Option<&str> {
    if let Some((first, _)) = around_comma(name) {
        return Some(first).filter(|first| !first.contains(' ') && has_given_name(name));
    }
    let words: Vec<&str> = name.split(' ').collect();
    let is_plain = |word: &&str| {
        word.starts_with(char::is_uppercase) && word.chars().all(|c| c.is_alphabetic() || "-'’.".contains(c))
    };
    let last = *words.last()?;
    let is_word = last.chars().count() > 2 && last.contains(char::is_lowercase) && !last.ends_with('.');
    ((2..=3).contains(&words.len())
        && words.iter().all(is_plain)
        && is_word
        && !Feature::NameSuffix.marks(last))
    .then_some(last)
}

/// Whether a team goes by a plural such as "Boston Celtics", which takes "the" and a plural verb.
pub fn has_nickname(name: &str) -> bool {
    let last = name.rsplit(' ').next().unwrap_or_default();
    // As in "49ers".
    let is_numbered = last.starts_with(|c: char| c.is_ascii_digit()) && last.ends_with("ers");
    (Feature::Nickname.marks(last) || is_numbered) && !name.starts_with("The ")
}

#[test]
fn tells_articles_and_surnames() {
    let names =
        ["Bahamas", "University of Leeds", "Ottoman Empire", "Leiden University", "Poland", "The Empire"];
    assert_eq!(names.map(|name| takes_the(name, false)), [true, true, true, false, false, false]);
    let names = ["Ada Quill", "Henry J. Moss", "Jane", "Otto II", "Bo Lind Jr.", "Otmar of Selm"];
    assert_eq!(names.map(surname), [Some("Quill"), Some("Moss"), None, None, None, None]);
}

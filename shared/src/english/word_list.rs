//! Lists of words, which are kept as text files in `data/`.

use std::{collections::HashMap, sync::OnceLock};

use indexmap::IndexSet;

/// Words between white space, parsed at their first use.
pub struct WordList {
    file: &'static str,
    words: OnceLock<IndexSet<&'static str>>,
}

/// A data file's lines, without its comments, which start with `#`.
pub fn data_lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.starts_with('#'))
}

/// A file of lines such as `kg; kilograms = kg`, by each of their spellings.
pub fn by_spelling(file: &'static str) -> HashMap<&'static str, &'static str> {
    let lines = data_lines(file).filter_map(|line| line.split_once(" = "));
    lines
        .flat_map(|(spellings, meaning)| spellings.split("; ").map(move |spelling| (spelling, meaning)))
        .collect()
}

impl WordList {
    pub const fn new(file: &'static str) -> Self {
        Self { file, words: OnceLock::new() }
    }

    /// Case counts.
    pub fn contains(&self, word: &str) -> bool {
        self.position(word).is_some()
    }

    pub fn position(&self, word: &str) -> Option<usize> {
        self.words().get_index_of(word)
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static str> {
        self.words().iter().copied()
    }

    fn words(&self) -> &IndexSet<&'static str> {
        self.words.get_or_init(|| data_lines(self.file).flat_map(str::split_whitespace).collect())
    }
}

#[test]
fn reads_words_in_order_and_skips_comments() {
    let list = WordList::new("# some words\r\nash  elm\r\n\r\noak\n");
    assert_eq!(list.iter().collect::<Vec<_>>(), ["ash", "elm", "oak"]);
    assert_eq!(["oak", "Oak", "some", ""].map(|word| list.position(word)), [Some(2), None, None, None]);
}

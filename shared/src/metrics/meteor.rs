//! The 2007 METEOR as NLTK computes it: words match exactly, then by stem, then as synonyms.

use std::collections::HashMap;

use super::{Mean, tokens::tokens_13a};

pub const SIGNATURE: &str = "NLTK|variant:2007|case:lc|tok:13a|stem:porter|syn:wordnet-3.0";
const ALPHA: f64 = 0.9;
const BETA: i32 = 3;
const GAMMA: f64 = 0.5;

/// For each word, the lines of the table that have it.
pub struct Synonyms<'a>(HashMap<&'a str, Vec<&'a str>>);

impl<'a> Synonyms<'a> {
    /// A line holds a set of synonyms, and then after `|` the irregular forms that lead to it.
    pub fn parse(table: &'a str) -> Self {
        let mut sets: HashMap<&str, Vec<&str>> = HashMap::new();
        for line in table.lines().filter(|line| !line.starts_with('#')) {
            let set = line.split('|').next().unwrap_or(line);
            line.split([' ', '|']).for_each(|word| sets.entry(word).or_default().push(set));
        }
        Self(sets)
    }

    fn link(&self, word: &str, other: &str) -> bool {
        self.0.get(word).into_iter().flatten().any(|set| set.split(' ').any(|member| member == other))
    }
}

/// From 0 to 100, against the reference that suits it best.
pub fn meteor(output: &str, references: &[String], synonyms: &Synonyms) -> Mean {
    let output = words(output);
    let against = |reference: &String| {
        let reference = words(reference);
        let links = align(&output, &reference, synonyms);
        let matched = links.len() as f64;
        let chunks = links.chunk_by(|a, b| (a.0 + 1, a.1 + 1) == *b).count() as f64;
        let harmonic_mean = matched / (ALPHA * reference.len() as f64 + (1.0 - ALPHA) * output.len() as f64);
        if links.is_empty() {
            0.0
        } else {
            100.0 * harmonic_mean * (1.0 - GAMMA * (chunks / matched).powi(BETA))
        }
    };
    references.iter().map(against).fold(0.0, f64::max).into()
}

struct Word {
    text: String,
    stem: String,
}

fn words(text: &str) -> Vec<Word> {
    let word = |text: String| Word { stem: porter_stemmer::stem(&text), text };
    tokens_13a(&text.to_lowercase()).into_iter().map(word).collect()
}

/// Pairs of positions, in the output's order. Like NLTK, each stage works from the end, and the last looks up stems.
fn align(output: &[Word], reference: &[Word], synonyms: &Synonyms) -> Vec<(usize, usize)> {
    let mut partners: Vec<Option<usize>> = vec![None; output.len()];
    let mut is_taken = vec![false; reference.len()];
    let mut link = |is_match: &dyn Fn(&Word, &Word) -> bool| {
        for (word, partner) in output.iter().zip(&mut partners).rev().filter(|(_, partner)| partner.is_none())
        {
            *partner = (0..reference.len()).rfind(|&at| !is_taken[at] && is_match(word, &reference[at]));
            partner.inspect(|&at| is_taken[at] = true);
        }
    };
    link(&|a, b| a.text == b.text);
    link(&|a, b| a.stem == b.stem);
    link(&|a, b| synonyms.link(&a.stem, &b.stem));
    partners.into_iter().enumerate().filter_map(|(at, partner)| Some((at, partner?))).collect()
}

#[test]
fn gives_the_scores_of_nltk() {
    use super::Statistics;
    let synonyms = Synonyms::parse("# A comment\nshop store\nlead head|led");
    for (output, reference, from_nltk) in [
        ("The shop is serving tea.", "Tea is served in the store.", 74.074),
        ("Ada led it", "Ada and Bo head it", 53.241),
        ("", "a pub", 0.0),
    ] {
        let score = meteor(output, &[reference.into(), "zebra".into()], &synonyms).score();
        assert!((score - from_nltk).abs() < 1e-3, "{output}: {score}");
    }
}

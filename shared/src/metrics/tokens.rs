//! The ways in which the official scorers split a text.

use std::sync::LazyLock;

use regex::Regex;

use super::Pair;
use crate::english::{Token, tokenize};

/// An output's tokens, and each of its references'.
pub type Tokenized = (Vec<String>, Vec<Vec<String>>);

pub fn tokenize_pairs(pairs: &[Pair], split: fn(&str) -> Vec<String>) -> Vec<Tokenized> {
    let of_pair =
        |(output, references): &Pair| (split(output), references.iter().map(|text| split(text)).collect());
    pairs.iter().map(of_pair).collect()
}

/// The tokens of the WMT script `mteval-v13a`.
pub fn tokens_13a(text: &str) -> Vec<String> {
    static SPLITS: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
        [
            (r"([!-&(-+/:-@\[-`{-~])", " $1 "),
            (r"([^0-9])([.,])", "$1 $2 "),
            (r"([.,])([^0-9])", " $1 $2"),
            (r"([0-9])(-)", "$1 $2 "),
        ]
        .map(|(pattern, spaced)| (Regex::new(pattern).expect("the patterns are valid"), spaced))
    });
    let markup =
        [("<skipped>", ""), ("-\n", ""), ("&quot;", "\""), ("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">")];
    let text = markup.iter().fold(format!(" {text} "), |text, (from, to)| text.replace(from, to));
    let text =
        SPLITS.iter().fold(text, |text, (pattern, spaced)| pattern.replace_all(&text, *spaced).into_owned());
    text.split_whitespace().map(str::to_owned).collect()
}

/// Close to what e2e-metrics takes from the Penn Treebank tokenizer: lower case, no punctuation,
/// and currency signs and clitics on their own.
pub fn treebank_words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace('’', "'");
    let split = |word: &str| {
        let clitic = if word.ends_with("n't") { Some(word.len() - 3) } else { word.rfind('\'') };
        let sign = word.chars().next().filter(|c| "£$€".contains(*c)).map(char::len_utf8);
        <[&str; 2]>::from(word.split_at(clitic.or(sign).unwrap_or(0))).map(str::to_owned)
    };
    let words = tokenize(&text).into_iter().filter(Token::is_word);
    words.flat_map(|token| split(token.text)).filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokenizes_like_the_wmt_script() {
        assert_eq!(
            tokens_13a("It's kid-friendly (£20-25, or 3.50) &amp; 5.").join(" "),
            "It's kid-friendly ( £20 - 25 , or 3.50 ) & 5 ."
        );
    }

    #[test]
    fn drops_punctuation_and_parts_clitics() {
        assert_eq!(
            treebank_words("It's £20-25, and isn't kid-friendly.").join(" "),
            "it 's £ 20-25 and is n't kid-friendly"
        );
    }
}

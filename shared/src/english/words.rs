//! Words and punctuation.

use crate::unicode::is_combining_mark;

use super::Span;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.chars().any(char::is_alphanumeric)
    }
}

/// Splits text into words and single marks. `isn't`, `kid-friendly`, `£20-25` and `3.5` are one
/// word each, and so is a possessive `'s` that opens the text.
pub fn tokenize(text: &str) -> Vec<Token<'_>> {
    let chars: Vec<(usize, char)> = text.char_indices().collect();
    let is = |index: usize, test: fn(char) -> bool| chars.get(index).is_some_and(|&(_, c)| test(c));
    let in_word = |index: usize| match chars[index].1 {
        '-' | '\'' | '’' => is(index + 1, char::is_alphanumeric),
        '.' | ',' => is(index - 1, char::is_numeric) && is(index + 1, char::is_numeric),
        c => c.is_alphanumeric() || is_combining_mark(c),
    };
    let mut tokens = Vec::new();
    let mut index = 0;
    while let Some(&(start, first)) = chars.get(index) {
        index += 1;
        if first.is_whitespace() {
            continue;
        }
        let opens_word = match first {
            '£' | '$' | '€' => is(index, char::is_numeric),
            '\'' | '’' => start == 0 && is(index, |c| c == 's'),
            c => c.is_alphanumeric(),
        };
        while opens_word && index < chars.len() && in_word(index) {
            index += 1;
        }
        let end = chars.get(index).map_or(text.len(), |&(offset, _)| offset);
        tokens.push(Token { text: &text[start..end], span: start..end });
    }
    tokens
}

/// Words are counted between white space.
pub fn count_words(text: &str) -> usize {
    text.split_whitespace().count()
}

pub fn capitalized(text: &str) -> String {
    let (mut rest, mut capitalized) = (text.chars(), String::with_capacity(text.len()));
    capitalized.extend(rest.next().into_iter().flat_map(char::to_uppercase));
    capitalized + rest.as_str()
}

/// "A, B and C"
pub fn listed<'a>(items: impl Iterator<Item = &'a str>) -> String {
    match &items.collect::<Vec<&str>>()[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        only => only.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_offsets() {
        let text = "Łódź isn't kid-friendly,costs £20-25 (or 3.5).";
        let tokens = tokenize(text);
        let words: Vec<_> = tokens.iter().map(|token| token.text).collect();
        assert_eq!(
            words,
            ["Łódź", "isn't", "kid-friendly", ",", "costs", "£20-25", "(", "or", "3.5", ")", "."]
        );
        assert!(tokens.iter().all(|token| &text[token.span.clone()] == token.text));
    }
}

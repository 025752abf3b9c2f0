//! Sentence boundaries.

use super::{Feature, Span, Token, overlap, tokenize};

/// The spans of the sentences of `text`. None ends inside one of `names`.
pub fn sentences(text: &str, names: &[Span]) -> Vec<Span> {
    let tokens = tokenize(text);
    let mut spans = Vec::new();
    let mut first = 0;
    for index in 0..tokens.len() {
        if index + 1 == tokens.len() || ends_sentence(&tokens, index, names) {
            spans.push(tokens[first].span.start..tokens[index].span.end);
            first = index + 1;
        }
    }
    spans
}

/// Whether a sentence ends with `tokens[index]`, which is not the last token.
fn ends_sentence(tokens: &[Token], index: usize, names: &[Span]) -> bool {
    let touches_next = |index: usize| tokens[index].span.end == tokens[index + 1].span.start;
    let is_closer = |index: usize| matches!(tokens[index].text, "\"" | "”" | "'" | "’" | ")");
    let mut stop = index;
    while stop > 0 && is_closer(stop) && touches_next(stop - 1) {
        stop -= 1;
    }
    if stop == 0 || !matches!(tokens[stop].text, "." | "!" | "?") {
        return false;
    }
    let next = &tokens[index + 1];
    let name_at = |token: &Token| names.iter().find(|name| overlap(name, &token.span));
    let next_is_name = name_at(next).is_some();
    let next_is_capital = next.text.starts_with(char::is_uppercase);
    if let Some(name) = name_at(&tokens[stop]) {
        let closes_name = name.end <= next.span.start && tokens[stop].text == ".";
        return closes_name && !touches_next(index) && (next_is_capital || next_is_name);
    }
    let before = &tokens[stop - 1];
    if touches_next(index) {
        // A forgotten space ("a pub.It is"), but not "F.C" or "sayso.org".
        return next_is_capital && before.text.len() > 2 && next.text.len() > 1;
    }
    if tokens[stop].text != "." || name_at(before).is_some() && next_is_capital {
        return true;
    }
    if Feature::Title.marks(before.text) {
        return false;
    }
    if is_initial(before) || Feature::Abbreviation.marks(before.text) {
        let next_is_initial =
            is_initial(next) && tokens.get(index + 2).is_some_and(|after| after.text == ".");
        return next_is_name || Feature::Opener.marks(next.text) && !next_is_initial;
    }
    true
}

fn is_initial(token: &Token) -> bool {
    let mut letters = token.text.chars();
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str, name: &str) -> Vec<String> {
        let names: Vec<Span> = text.match_indices(name).map(|(start, _)| start..start + name.len()).collect();
        sentences(text, &names).into_iter().map(|span| text[span].to_owned()).collect()
    }

    #[test]
    fn splits_where_a_reader_would() {
        for expected in [
            &["It is a pub.", "it costs £3.50!", "Go"][..],
            &["J. A. Okoro plays for St. Ives F.C. in May.", "Dr. Lim does not."],
            &["She joined St. Ives F.C.", "The club won."],
            &["It is called \"Kiln.\"", "See sayso.org...", "Now."],
        ] {
            assert_eq!(split(&expected.join(" "), "§"), expected);
        }
        assert_eq!(split("It is a pub.It is cheap.", "§"), ["It is a pub.", "It is cheap."]);
        assert!(split(" ", "§").is_empty());
    }

    #[test]
    fn never_splits_inside_a_name() {
        assert_eq!(
            split("Eat. Drink! is a pub. Try Eat. Drink!.", "Eat. Drink!"),
            ["Eat. Drink! is a pub.", "Try Eat. Drink!."]
        );
        assert_eq!(
            split("It is near Ash & Co. Prices are low.", "Ash & Co."),
            ["It is near Ash & Co.", "Prices are low."]
        );
    }
}

//! "A", "an" and "the".

/// Beginnings of words that take "an", and of those that take "a" in spite of their vowel. The longest decides.
const VOWEL_SOUNDS: &str = "a e i o u à á â ä å é è í ó ö ø ü heir honest honor honour hour unid unim unin";
const CONSONANT_SOUNDS: &str =
    "eu ewe once one ubi ufo uganda uk unani unesco uni ura ure uri uro uru usa use usu uta ute uti uto";

/// "a" or "an", by the sound that `next` starts with.
pub fn indefinite_article(next: &str) -> &'static str {
    let word = next.trim_start_matches(|c: char| !c.is_alphanumeric());
    let digits = word.bytes().take_while(|byte| byte.is_ascii_digit()).count();
    let letters = &word[..word.bytes().take_while(u8::is_ascii_alphabetic).count()];
    // "LED" and "X-ray" are read letter by letter, and "NATO" and "MALE" as words.
    let is_spelled = !letters.is_empty()
        && !word[letters.len()..].starts_with(char::is_alphabetic)
        && (letters.len() == 1
            || !letters.contains(['a', 'e', 'i', 'o', 'u', 'y', 'A', 'E', 'I', 'O', 'U', 'Y'])
                && !letters.starts_with("St")
            || letters.len() <= 3 && !letters.contains(char::is_lowercase));
    let starts_with_vowel = if digits > 0 {
        // Eleven and eighteen open 11, 1100 and 18,000, but not 110.
        word.starts_with('8') || (digits % 3 == 2 || digits == 4) && ["11", "18"].contains(&&word[..2])
    } else if is_spelled {
        word.starts_with(|c: char| "aefhilmnorsx".contains(c.to_ascii_lowercase()))
    } else if word.starts_with(|c: char| c.is_ascii() && !b"aeiouh".contains(&(c as u8).to_ascii_lowercase()))
    {
        false
    } else {
        let word = word.to_lowercase();
        let longest = |prefixes: &str| {
            let matching = prefixes
                .as_bytes()
                .split(|&byte| byte == b' ')
                .filter(|prefix| prefix.first() == word.as_bytes().first());
            matching.filter(|prefix| word.as_bytes().starts_with(prefix)).map(<[u8]>::len).max()
        };
        longest(VOWEL_SOUNDS) > longest(CONSONANT_SOUNDS)
    };
    if starts_with_vowel { "an" } else { "a" }
}

/// A lower-case name without its opening "the".
pub fn without_article(name: &str) -> &str {
    name.strip_prefix("the ").unwrap_or(name)
}

#[test]
fn chooses_by_sound() {
    for word in ["Indian", "hour", "80", "18V", "11,000", "LED", "X-ray", "unidentified", "HTML", "émigré"]
    {
        assert_eq!(indefinite_article(word), "an", "{word}");
    }
    for word in ["pub", "European", "one-star", "USB", "110", "NATO", "unit", "utility", "U-boat", "Łódź"]
    {
        assert_eq!(indefinite_article(word), "a", "{word}");
    }
}

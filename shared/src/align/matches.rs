//! The places where a text may mention an entity: Leng et al.'s n-gram Levenshtein distance (their
//! section 2.1), extended to dates, numbers, demonyms, initials and short names.

use super::{
    folded::fold,
    words::{Word, words},
};
use crate::{
    english::{Feature, MONTHS, Span, is_demonym_of, is_function_word, names_and_demonyms, number_value},
    value::{Date, Value},
};

/// The most edits, as a share of the length, by which an n-gram may differ from a name.
const MAX_EDIT_SHARE: f32 = 0.3;

/// How a mention is worded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    /// The name or value, in any spelling.
    Name,
    /// A part of it.
    Short,
    Demonym,
    /// "it", "her", or a description such as "the airport".
    Pronoun,
}

/// Words that may mention an entity.
#[derive(Debug, Clone)]
pub struct Match {
    pub span: Span,
    pub form: Form,
    /// 1 for an exact match.
    pub score: f32,
}

fn squeeze(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect()
}

fn span_of(words: &[Word]) -> Span {
    words[0].span.start..words[words.len() - 1].span.end
}

/// Every match of `entity` among the words of a text. They may overlap.
pub fn fuzzy_matches(entity: &Value, text: &[Word]) -> Vec<Match> {
    let mut found = matches_of_form(entity, text);
    // A single letter is a word of too many texts.
    for cell in entity.cell.iter().filter(|cell| cell.len() > 1) {
        let others = matches_of_form(&Value::as_typed(cell), text);
        let is_new =
            |other: &Match| found.iter().all(|known| known.span != other.span || known.score < other.score);
        found.extend(others.into_iter().filter(is_new).collect::<Vec<Match>>());
    }
    found
}

fn matches_of_form(entity: &Value, text: &[Word]) -> Vec<Match> {
    let name = words(&entity.text);
    let mut found = Vec::new();
    let mut add =
        |words: &[Word], form: Form, score: f32| found.push(Match { span: span_of(words), form, score });
    if name.is_empty() {
        return found;
    }
    if let Some(Date { year: year @ 1000.., month: Some(month), day: Some(day), .. }) = entity.date {
        dates([year as u32, month.into(), day.into()], text, &mut add);
        return found;
    }
    if let Some(value) = number_value(&name[0].text)
        .filter(|_| name.len() <= 5 && name[1..].iter().all(|word| !word.is_capitalized))
    {
        for word in text.chunks(1) {
            match number_value(&word[0].text) {
                Some(said) if said == value => {
                    add(word, Form::Name, if name.len() == 1 { 0.99 } else { 0.8 })
                }
                // Rounded, or in other units.
                Some(said)
                    if [1.0, 1e2, 1e3, 1e6, 1e9, 1e-3]
                        .iter()
                        .any(|scale| (said * scale / value - 1.0).abs() < 0.004)
                        && !entity.is_time() =>
                {
                    add(word, Form::Short, 0.5);
                }
                _ => {}
            }
        }
    }
    // "M" of "M (for Mature)"
    if let Some((code, _)) =
        entity.text.split_once(" (").filter(|(code, _)| code.len() <= 5 && !code.contains(char::is_lowercase))
    {
        let code = words(code);
        let places = text
            .windows(code.len().max(1))
            .filter(|run| squeeze(run) == squeeze(&code) && run[0].is_capitalized && run[0].span.start > 0);
        places.for_each(|run| add(run, Form::Short, 0.55));
    }
    near_spellings(&name, text, &mut add);
    other_names(&entity.text, &name, text, &mut add);
    parts(&name, text, &mut add);
    found
}

type Add<'a> = &'a mut dyn FnMut(&[Word], Form, f32);

fn dates([year, month_number, day]: [u32; 3], text: &[Word], add: Add) {
    let month = MONTHS[month_number as usize - 1].to_lowercase();
    let is_part = |word: &Word, part: usize| {
        let value: Option<u32> = word.text.parse().ok();
        match part {
            0 => value == Some(year) || word.text.len() == 2 && value == Some(year % 100),
            1 => {
                value == Some(month_number)
                    || word.text.len() >= 3
                        && word.text.is_char_boundary(3)
                        && month.starts_with(&word.text[..3])
            }
            _ => value == Some(day) || day == 1 && word.text == "first",
        }
    };
    let is_joined = |word: &Word| word.text.contains(['.', ',']) && word.text.contains(&year.to_string());
    let is_any = |word: &Word| is_joined(word) || (0..3).any(|part| is_part(word, part));
    let is_filler = |word: &Word| Feature::DateFiller.marks(&word.text);
    for run in text.split(|word| !is_any(word) && !is_filler(word)) {
        let (Some(first), Some(last)) = (run.iter().position(is_any), run.iter().rposition(is_any)) else {
            continue;
        };
        let last =
            last + usize::from(run.get(last + 1).is_some_and(|next| next.span.start == run[last].span.end));
        let run = &run[first..=last];
        match (0..3).filter(|&part| run.iter().any(|word| is_joined(word) || is_part(word, part))).count() {
            3 => add(run, Form::Name, 1.0),
            2 => add(run, Form::Short, 0.6),
            _ if run[0].text.len() == 4 => add(run, Form::Short, 0.4),
            _ => {}
        }
    }
}

fn near_spellings(name: &[Word], text: &[Word], add: Add) {
    let target = squeeze(name);
    let length = target.chars().count();
    let is_numeric = |c: &char| c.is_numeric();
    for start in 0..text.len() {
        let mut gram = String::new();
        for end in start..text.len().min(start + name.len() + 4) {
            gram += &text[end].text;
            let words = &text[start..=end];
            let allowed = (length as f32 * MAX_EDIT_SHARE) as usize;
            let has_loose_edge =
                [(&words[0], &name[0]), (&words[end - start], &name[name.len() - 1])].iter().any(
                    |(edge, own)| edge.text != own.text && (is_function_word(&edge.text) || edge.text == "s"),
                );
            if gram == target {
                // "US" is not "us", and "A" is not "a".
                let is_plain_word = length <= 2 && name[0].is_capitalized && !words[0].is_capitalized;
                add(words, Form::Name, if is_plain_word { 0.3 } else { 1.0 });
            } else if length > 3 && gram.len().abs_diff(target.len()) <= allowed && !has_loose_edge {
                let share = strsim::levenshtein(&gram, &target) as f32 / length as f32;
                let same_digits = gram.chars().filter(is_numeric).eq(target.chars().filter(is_numeric));
                let is_demonym = words[end - start].is_capitalized
                    && is_demonym_of(&words[end - start].text, &name[name.len() - 1].text);
                if share <= MAX_EDIT_SHARE {
                    let form = if is_demonym {
                        Form::Demonym
                    } else if same_digits && share <= 0.2 {
                        Form::Name
                    } else {
                        Form::Short
                    };
                    add(words, form, 0.97 - share - if same_digits { 0.0 } else { 0.25 });
                }
            }
        }
    }
}

fn other_names(value: &str, name: &[Word], text: &[Word], add: Add) {
    let (names, demonyms) = names_and_demonyms(&fold(value));
    let initials: String = name
        .iter()
        .filter(|word| !is_function_word(&word.text))
        .filter_map(|word| word.text.chars().next())
        .collect();
    let aliases = (names.iter().map(|alias| (squeeze(&words(alias)), Form::Name, 0.9)))
        .chain(demonyms.iter().map(|&alias| (alias.to_owned(), Form::Demonym, 0.75)))
        .chain((initials.len() >= 2).then_some((initials, Form::Short, 0.6)));
    for (alias, form, score) in aliases {
        for gram in (1..=4).flat_map(|n| text.windows(n)) {
            if (gram[0].is_capitalized || alias.len() > 3)
                && !is_function_word(&alias)
                && squeeze(gram) == alias
            {
                add(gram, form, score);
            }
        }
    }
    for word in text.chunks(1) {
        if name.len() <= 3 && name.iter().any(|part| is_demonym_of(&word[0].text, &part.text)) {
            add(word, Form::Demonym, if name.len() == 1 { 0.7 } else { 0.35 });
        }
    }
}

/// Runs of the name's own words, in any order: "Bean" of "Alan Bean", "English" of "English language".
fn parts(name: &[Word], text: &[Word], add: Add) {
    let content: Vec<&Word> = name.iter().filter(|word| !is_function_word(&word.text)).collect();
    let is_same = |a: &str, b: &str| {
        let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
        a == b
            || !a.starts_with(|c: char| c.is_ascii_digit())
                && (shared >= 4 && shared + 3 >= a.len().max(b.len())
                    || a.len() > 5 && strsim::levenshtein(a, b) == 1)
    };
    let matches: Vec<Option<usize>> =
        text.iter().map(|word| content.iter().position(|part| is_same(&word.text, &part.text))).collect();
    // Words that only classify count for little, and the first word counts for more.
    let weight = |part: usize| {
        let word = content[part];
        let is_class = !word.is_capitalized && content[0].is_capitalized;
        word.text.len().min(6) as f32
            * if is_class {
                0.4
            } else if part == 0 {
                1.3
            } else {
                1.0
            }
    };
    let total: f32 = (0..content.len()).map(weight).sum();
    for start in (0..text.len()).filter(|&start| matches[start].is_some()) {
        let mut seen: Vec<usize> = Vec::new();
        let mut gap = 0;
        for end in start..text.len() {
            match matches[end] {
                Some(part) if !seen.contains(&part) => {
                    seen.push(part);
                    gap = 0;
                    let share = seen.iter().map(|&part| weight(part)).sum::<f32>() / total;
                    if seen.iter().any(|&part| content[part].text.len() > 2) {
                        add(&text[start..=end], Form::Short, 0.2 + 0.6 * share);
                    }
                }
                _ if gap < 2
                    && (Feature::Connective.marks(&text[end].text)
                        || name.iter().any(|own| own.text == text[end].text)
                        || content.len() > 5) =>
                {
                    gap += 1
                }
                _ => break,
            }
        }
    }
}

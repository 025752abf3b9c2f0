//! A row's text as a page for a static site generator, in which the user's words stay words.

use std::collections::HashSet;

use indexmap::IndexMap;

use crate::unicode::{Form, normalized};

/// In bytes, which leaves room for a number and a folder's path on any system.
const MAX_STEM: usize = 80;
/// Windows keeps the first for devices, and generators give the last a meaning.
const RESERVED: [&str; 6] = ["con", "prn", "aux", "nul", "index", "readme"];

/// Gives each page a file's name that is safe, and distinct even where case and accents do not count.
#[derive(Default)]
pub struct PageNames {
    taken: HashSet<String>,
    /// The last number that each stem has had.
    counts: IndexMap<String, usize>,
}

impl PageNames {
    pub fn next(&mut self, title: &str) -> String {
        let is_accent = |c: char| ('\u{300}'..='\u{36f}').contains(&c);
        let plain = normalized(&normalized(title, Form::Nfkc), Form::Nfd)
            .replace(|c| is_accent(c) || "'’".contains(c), "");
        let plain = normalized(&plain, Form::Nfc).to_lowercase();
        let words: Vec<&str> =
            plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let joined = words.join("-");
        let stem = joined[..joined.floor_char_boundary(MAX_STEM)].trim_end_matches('-');
        let is_port =
            ["com", "lpt"].iter().any(|port| stem.strip_prefix(port).is_some_and(|digit| digit.len() == 1));
        let stem = match stem {
            "" => "page".to_owned(),
            _ if is_port || RESERVED.contains(&stem) => format!("{stem}-page"),
            _ => stem.to_owned(),
        };
        let count = self.counts.entry(stem.clone()).or_default();
        loop {
            *count += 1;
            let name = if *count == 1 { format!("{stem}.md") } else { format!("{stem}-{count}.md") };
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}

/// A YAML string. Its braces are escaped, since some generators run their templates over the front matter.
fn quoted(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() || "{\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c) => {
            format!("\\u{:04x}", u32::from(c))
        }
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// Character references serve in every dialect, and hide from the template languages too, as a backslash would not.
fn as_paragraph(text: &str) -> String {
    let marker = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0);
    let escaped = |(at, c): (usize, char)| {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '{' | '}' | '<' | '>' | '|' | '~' | '^' | '@' => true,
            '&' | ':' => {
                !(after.starts_with(' ')
                    || before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric))
            }
            '$' => text.matches('$').count() > 1,
            '#' | '+' | '-' | '=' | '!' | '%' => at == 0,
            '.' | ')' => at == marker && after.starts_with(' ') || before.to_lowercase().ends_with("www"),
            _ => c.is_control(),
        };
        if is_markup { format!("&#{};", u32::from(c)) } else { c.to_string() }
    };
    text.char_indices().map(escaped).collect()
}

/// Cells and texts have keys of their own, so that a column called `draft` or `layout` gives the generator no order.
pub fn page(
    title: &str,
    cells: &[(&String, &String)],
    texts: &IndexMap<String, String>,
    text: &str,
) -> String {
    let mut lines = vec!["---".to_owned(), format!("title: {}", quoted(title))];
    for (key, members) in [("cells", cells.to_vec()), ("texts", texts.iter().collect())] {
        lines.extend((!members.is_empty()).then(|| format!("{key}:")));
        let mut names: HashSet<String> = HashSet::new();
        for (name, value) in members {
            // YAML takes no key twice, and Hugo ignores their case.
            let numbered = (2..).map(|number| format!("{name} {number}"));
            let name =
                [name.clone()].into_iter().chain(numbered).find(|name| names.insert(name.to_lowercase()));
            lines.push(format!("  {}: {}", quoted(&name.unwrap_or_default()), quoted(value)));
        }
    }
    format!("{}\n---\n\n{}\n", lines.join("\n"), as_paragraph(text))
}

#[test]
fn names_are_safe_and_distinct() {
    let (mut names, long) = (PageNames::default(), "é".repeat(300));
    let titles = [
        "Devil's Cup",
        "devils cup",
        "Devils Cup 2",
        "../../etc",
        "CON",
        "com1",
        "_index",
        "?",
        "Łódź",
        "東京",
        &long,
    ];
    let expected = [
        "devils-cup",
        "devils-cup-2",
        "devils-cup-2-2",
        "etc",
        "con-page",
        "com1-page",
        "index-page",
        "page",
        "łodz",
        "東京",
        &"e".repeat(80),
    ];
    assert_eq!(titles.map(|title| names.next(title)), expected.map(|stem| format!("{stem}.md")));
}

#[test]
fn plain_prose_stays_readable_and_markup_stays_text() {
    let prose = "Tern & Co. (1961) rose 5%, to $4 at 9:30: a joint second-highest #1.";
    assert_eq!(as_paragraph(prose), prose);
    assert_eq!(as_paragraph("1. *a* {{b}}"), "1&#46; &#42;a&#42; &#123;&#123;b&#125;&#125;");
    assert_eq!(quoted("a\"\\\n{"), r#""a\"\\\u000a\u007b""#);
}

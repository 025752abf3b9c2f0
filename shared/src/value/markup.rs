//! HTML in a cell, as shops' exports have it.

use crate::english::data_lines;

/// A library's table of all 2,000 would take 30 kB of the page.
const ENTITIES: &str = include_str!("data/entities.txt");
/// Only these are tags, so that `a<b` and `List<T>` stay.
const INLINE_TAGS: &str = "a b big code em font i img mark s small span strong sub sup u";
const BLOCK_TAGS: &str = "blockquote br div h1 h2 h3 h4 h5 h6 hr li ol p table tbody td th tr ul";

/// The name of the tag that opens `text`, and what follows it.
fn tag(text: &str) -> Option<(String, &str)> {
    let (inside, after) = text.strip_prefix('<')?.split_once('>')?;
    let inside = inside.trim_matches('/').trim_end();
    let (name, attributes) = inside.split_once(' ').unwrap_or((inside, ""));
    (attributes.is_empty() || attributes.contains('=')).then(|| (name.to_ascii_lowercase(), after))
}

/// The character of `amp`, `#38` or `#x26`.
fn character(name: &str) -> Option<char> {
    let entities = || data_lines(ENTITIES).flat_map(str::split_whitespace);
    let listed = || entities().find_map(|entity| entity.strip_prefix(name)?.strip_prefix('=')?.parse().ok());
    char::from_u32(match name.strip_prefix('#') {
        Some(code) => {
            code.strip_prefix(['x', 'X']).map_or(code.parse(), |hex| u32::from_str_radix(hex, 16)).ok()?
        }
        None => {
            listed().or_else(|| Some(0xa0 + entities().take(96).position(|entity| entity == name)? as u32))?
        }
    })
}

fn unescaped(line: &str) -> String {
    let mut pieces = line.split('&');
    let opening = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(opening, |text, piece| {
        match piece.split_once(';').and_then(|(name, rest)| Some((character(name)?, rest))) {
            Some((found, rest)) => format!("{text}{found}{rest}"),
            None => format!("{text}&{piece}"),
        }
    })
}

/// The text that a browser would show. A semicolon parts its lines, and a superscript keeps apart from its figure.
pub fn without_markup(cell: &str) -> String {
    if !cell.contains(['<', '&']) {
        return cell.to_owned();
    }
    let (mut lines, mut rest) = (vec![String::new()], cell);
    while let Some(start) = rest.find('<') {
        let line = lines.last_mut().expect("there is always a line");
        *line += &rest[..start];
        let is_in = |list: &str, name: &str| list.split(' ').any(|listed| listed == name);
        rest = match tag(&rest[start..]) {
            Some((name, after)) if is_in(INLINE_TAGS, &name) => {
                line.extend(
                    (name == "sup" && after.starts_with(|c: char| c.is_ascii_digit())).then_some('^'),
                );
                after
            }
            Some((name, after)) if is_in(BLOCK_TAGS, &name) => {
                lines.push(String::new());
                after
            }
            _ => {
                line.push('<');
                &rest[start + 1..]
            }
        };
    }
    let is_marked_up = lines.len() > 1 || cell.len() != lines[0].len() + rest.len() || cell.contains('&');
    if !is_marked_up || cell.contains("://") && !cell.contains('<') {
        return cell.to_owned();
    }
    lines.last_mut().into_iter().for_each(|line| *line += rest);
    let mut text = String::new();
    for line in &lines {
        let line = unescaped(line).replace(char::is_control, " ");
        let line = line.split_whitespace().collect::<Vec<&str>>().join(" ");
        if !text.is_empty() && !line.is_empty() {
            text += if text.ends_with(['.', ',', ';', ':', '!', '?']) { " " } else { "; " };
        }
        text += &line;
    }
    if text.is_empty() { cell.to_owned() } else { text }
}

#[test]
fn gives_what_a_browser_shows() {
    for (cell, text) in [
        ("Tern &amp; G&uuml;ll&#39;s &#x141;&x;", "Tern & Güll's Ł&x;"),
        ("<P class=\"a\">oiled <b>oak</b></P>", "oiled oak"),
        ("<ul><li>Rinse</li><li>Dry at 40&deg;C.</li></ul>Done", "Rinse; Dry at 40°C. Done"),
        ("4820<sup>2</sup>", "4820^2"),
    ] {
        assert_eq!(without_markup(cell), text);
    }
    for kept in ["a<b and c>d", "List<T>", "R&D", "<5", "<br>", "https://example.com/?a=1&copy;=2"] {
        assert_eq!(without_markup(kept), kept);
    }
}

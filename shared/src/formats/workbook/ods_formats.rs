//! OpenDocument's styles: each cell style's number format as Excel writes it, and the styles that raise or hide.

use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
};

use super::{
    book::Format,
    xml::{Tag, Token},
};

/// Styles inherit from no more ancestors than this.
const MAX_ANCESTORS: usize = 8;
pub const ANY_CURRENCY: char = '¤';

#[derive(Default)]
pub struct Styles {
    /// Each number style's code, and the styles that it maps some values to, each after its condition.
    codes: HashMap<String, (String, Vec<(String, String)>)>,
    /// Each cell style's number style and parent.
    cells: HashMap<String, (Option<String>, Option<String>)>,
    formats: HashMap<String, Option<Rc<Format>>>,
    pub raised: HashSet<String>,
    pub hidden: HashSet<String>,
    /// The style that is being read.
    name: String,
    is_in_number_style: bool,
    /// Whether its hours go on past 24.
    is_elapsed: bool,
    is_percentage: bool,
    is_in_text: bool,
    /// Of text inside a number: how many digits follow it.
    position: Option<usize>,
}

fn digits(tag: &Tag) -> String {
    let count = |name: &str| tag.number::<usize>(name).map(|count| count.min(15));
    let Some(decimals) = count("decimal-places") else { return "General".to_owned() };
    let whole = "0".repeat(count("min-integer-digits").unwrap_or(1));
    let whole = if tag.is_set("grouping") { format!("#,{whole:#>3}") } else { format!("{whole:#>1}") };
    let least = count("min-decimal-places").unwrap_or(decimals).min(decimals);
    let thousands = tag.get("display-factor").map_or(0, |factor| factor.matches('0').count() / 3);
    format!(
        "{whole}{}{}{}{}",
        if decimals > 0 { "." } else { "" },
        "0".repeat(least),
        "#".repeat(decimals - least),
        ",".repeat(thousands)
    )
}

/// Excel's sections are for positive numbers, negative ones and zero without saying so.
fn condition(tag: &Tag) -> String {
    let condition = tag.get("condition").unwrap_or_default().replace("value()", "");
    if [">=0", ">0", "<0", "=0"].contains(&condition.as_str()) || condition.contains("E+308") {
        String::new()
    } else {
        format!("[{condition}]")
    }
}

impl Styles {
    fn part(&mut self, element: &str, tag: &Tag) -> String {
        let is_long = tag.get("style").as_deref() == Some("long");
        let letters = |letter: &str| letter.repeat(if is_long { 2 } else { 1 });
        let marks = |name: &str| "?".repeat(tag.number(name).unwrap_or(1usize).clamp(1, 9));
        let part = match element {
            "number" => digits(tag),
            "scientific-number" => digits(tag) + "E+00",
            "fraction" => format!(
                "# {}/{}",
                marks("min-numerator-digits"),
                tag.get("denominator-value").unwrap_or(marks("min-denominator-digits"))
            ),
            "text-content" => "@".to_owned(),
            "year" => letters("yy"),
            "month" if tag.is_set("textual") => "mm".to_owned() + &letters("m"),
            "month" | "minutes" => letters("m"),
            "day" => letters("d"),
            "day-of-week" => "dd".to_owned() + &letters("d"),
            "hours" => letters("h"),
            "seconds" => match tag.number("decimal-places").unwrap_or(0usize).min(3) {
                0 => letters("s"),
                decimals => format!("{}.{}", letters("s"), "0".repeat(decimals)),
            },
            "am-pm" => "AM/PM".to_owned(),
            _ => return String::new(),
        };
        if std::mem::take(&mut self.is_elapsed) { format!("[{part}]") } else { part }
    }

    fn literal(&self, text: &str) -> String {
        match text.split_once('%') {
            Some((before, after)) if self.is_percentage => {
                format!("{}%{}", self.literal(before), self.literal(after))
            }
            _ if text.chars().all(|c| " -/:()".contains(c)) => text.to_owned(),
            _ => format!("\"{}\"", text.replace('"', "")),
        }
    }

    pub fn read(&mut self, token: &Token) {
        let part = match token {
            Token::Open(element, tag)
                if element.ends_with("-style") && tag.0.name().0.starts_with("number:") =>
            {
                self.name = tag.get("name").unwrap_or_default();
                (self.is_in_number_style, self.is_percentage) = (true, *element == "percentage-style");
                self.is_elapsed = tag.get("truncate-on-overflow").as_deref() == Some("false");
                return;
            }
            Token::Close(element) if element.ends_with("-style") => return self.is_in_number_style = false,
            Token::Open("style", tag) => {
                self.name = tag.get("name").unwrap_or_default();
                self.cells
                    .insert(self.name.clone(), (tag.get("data-style-name"), tag.get("parent-style-name")));
                return;
            }
            Token::Open("text-properties", tag) if let Some(position) = tag.get("text-position") => {
                return self.raised.extend(
                    (!position.starts_with(['0', '-']) && !position.starts_with("sub"))
                        .then(|| self.name.clone()),
                );
            }
            Token::Open("table-properties", tag) if tag.get("display").as_deref() == Some("false") => {
                return self.hidden.extend([self.name.clone()]);
            }
            _ if !self.is_in_number_style => return,
            Token::Open("map", tag) => {
                return self
                    .codes
                    .entry(self.name.clone())
                    .or_default()
                    .1
                    .extend(Some(condition(tag)).zip(tag.get("apply-style-name")));
            }
            Token::Open("text" | "currency-symbol", _) => return self.is_in_text = true,
            Token::Open("embedded-text", tag) => return self.position = tag.number("position"),
            // A symbol that is left empty is the language's own, which only a cell's text shows.
            Token::Close("currency-symbol")
                if std::mem::take(&mut self.is_in_text)
                    && !self.codes.get(&self.name).is_some_and(|code| code.0.ends_with('"')) =>
            {
                format!("\"{ANY_CURRENCY}\"")
            }
            Token::Close(_) => return (self.is_in_text, self.position) = (false, None),
            Token::Text(text) if let Some(position) = self.position => {
                let (text, code) =
                    (self.literal(text), &mut self.codes.entry(self.name.clone()).or_default().0);
                let digits = code[..code.rfind('.').unwrap_or(code.len())].rmatch_indices(['0', '#']);
                let at = digits.take(position).last().map_or(code.len(), |(at, _)| at);
                return code.insert_str(at, &text);
            }
            Token::Text(text) if self.is_in_text => self.literal(text),
            Token::Text(_) => return,
            Token::Open(element, tag) => self.part(element, tag),
        };
        self.codes.entry(self.name.clone()).or_default().0 += &part;
    }

    /// `None` where the style has no number format, or the general one.
    pub fn format_of(&mut self, style: &str) -> Option<Rc<Format>> {
        let Self { codes, cells, formats, .. } = self;
        let find = || {
            let mut ancestors =
                std::iter::successors(cells.get(style), |own| cells.get(own.1.as_ref()?)).take(MAX_ANCESTORS);
            let (last, others) = codes.get(ancestors.find_map(|own| own.0.as_ref())?)?;
            let sections = others.iter().map(|(condition, other)| {
                format!("{condition}{}", codes.get(other).map_or("", |other| &other.0))
            });
            let code = sections.chain([last.clone()]).collect::<Vec<String>>().join(";");
            (!code.is_empty() && code != "General").then(|| Format::new(&code))
        };
        formats.entry(style.to_owned()).or_insert_with(find).clone()
    }
}

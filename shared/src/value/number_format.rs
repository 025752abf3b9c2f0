//! A spreadsheet's formats for numbers, for a workbook's cells and for a style's `number`.

use ssfmt::{
    FormatOptions,
    ast::{DatePart, FormatPart},
};

use super::number::{CURRENCIES, Number};

/// A spreadsheet takes no longer one.
const MAX_CHARS: usize = 255;
const MAX_DECIMALS: usize = 15;
/// 1.005 is stored as a little less, and a spreadsheet rounds it up.
const NUDGE: f64 = 1.0 + 4.0 * f64::EPSILON;

#[derive(Debug, Clone)]
pub enum NumberFormat {
    Ordinal,
    /// With its number of decimals, where it has no obligatory one.
    Code(ssfmt::NumberFormat, Option<usize>, Option<Plain>),
}

/// A format such as `$#,##0.00` or `0.#`, which needs only a rounding, and which ssfmt would analyse anew for each value.
#[derive(Debug, Clone, Copy)]
pub struct Plain {
    currency: Option<char>,
    is_grouped: bool,
    least_decimals: usize,
    most_decimals: usize,
}

impl Plain {
    fn of(code: &str) -> Option<Self> {
        let currency = code.chars().next().filter(|sign| CURRENCIES.contains(sign));
        let digits = &code[currency.map_or(0, char::len_utf8)..];
        let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
        let optional = decimals.trim_start_matches('0');
        (["0", "#,##0"].contains(&whole) && optional.bytes().all(|byte| byte == b'#')).then_some(Self {
            currency,
            is_grouped: whole != "0",
            least_decimals: decimals.len() - optional.len(),
            most_decimals: decimals.len(),
        })
    }

    fn write(self, value: f64) -> Option<String> {
        let mut number = exactly_rounded(value, self.most_decimals).filter(|_| value > 0.0)?;
        (number.decimals.len()..self.least_decimals).for_each(|_| number.decimals.push('0'));
        let mut text = number.text();
        if !self.is_grouped {
            text.retain(|c| c != ',');
        }
        self.currency.into_iter().for_each(|sign| text.insert(0, sign));
        Some(text)
    }
}

/// Whole numbers of the last place hold most figures exactly, and are far quicker than a format.
fn exactly_rounded(value: f64, decimals: usize) -> Option<Number> {
    let places = (value.abs() * NUDGE * 10f64.powi(decimals as i32)).round();
    (value == 0.0 || (1.0..1e13).contains(&places))
        .then(|| Number::of_places(value < 0.0, places as u64, decimals))
}

/// What a format shows of a date.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Shown {
    pub year: bool,
    pub month: bool,
    pub day: bool,
    pub time: bool,
    pub seconds: bool,
}

/// Each character, and whether it is in quotes or brackets, or escaped.
fn with_literals(code: &str) -> impl Iterator<Item = (char, bool)> {
    let (mut closer, mut is_escaped) = (None::<char>, false);
    code.chars().map(move |c| {
        let is_literal = closer.is_some() || std::mem::take(&mut is_escaped);
        match c {
            _ if closer == Some(c) => closer = None,
            '"' if !is_literal => closer = Some('"'),
            '[' if !is_literal => closer = Some(']'),
            '\\' | '_' | '*' if !is_literal => is_escaped = true,
            _ => {}
        }
        (c, is_literal || closer.is_some() || is_escaped)
    })
}

impl NumberFormat {
    /// A workbook's own format.
    pub fn of_sheet(code: &str) -> Option<Self> {
        let format = (code.chars().count() <= MAX_CHARS).then(|| ssfmt::NumberFormat::parse(code).ok())??;
        let bare: String = with_literals(code).filter(|found| !found.1).map(|found| found.0).collect();
        let is_too_fine = bare
            .split('.')
            .skip(1)
            .any(|decimals| decimals.chars().take_while(|c| "0#?".contains(*c)).count() > MAX_DECIMALS);
        let optional =
            bare.split_once(".#").map(|(_, rest)| 1 + rest.chars().take_while(|&c| c == '#').count());
        (!is_too_fine).then_some(Self::Code(
            format,
            optional.filter(|_| !bare.contains(';')),
            Plain::of(code),
        ))
    }

    /// A style's format, in which a word needs no quotes: the `m` of `0.0 m` is no month.
    pub fn parse(code: &str) -> Result<Self, String> {
        if code.eq_ignore_ascii_case("ordinal") {
            return Ok(Self::Ordinal);
        }
        let bare: String = with_literals(code).filter(|found| !found.1).map(|found| found.0).collect();
        let is_clock = bare.contains(":m") || bare.contains(":s");
        let mut escaped = String::new();
        for (place, (c, is_literal)) in with_literals(code).enumerate() {
            let is_exponent =
                "eE".contains(c) && code.chars().nth(place + 1).is_some_and(|next| "+-".contains(next));
            escaped.extend((c.is_alphabetic() && !is_literal && !is_exponent && !is_clock).then_some('\\'));
            escaped.push(c);
        }
        let has_one_number = |section: &str| {
            let digits = section.trim_matches(|c| !"0#?".contains(c));
            digits.matches('.').count() <= 1
                && !digits.contains(|c: char| c.is_alphabetic() && !"eE".contains(c))
        };
        let is_sound = is_clock
            || bare.contains(['0', '#', '?'])
                && bare.split(';').all(has_one_number)
                && (bare.contains('/') || !bare.contains(|c| ('1'..='9').contains(&c)));
        Self::of_sheet(&escaped).filter(|_| is_sound).ok_or_else(|| {
            "must be written as in a spreadsheet, like 0.0%, #,##0 or $0.00, with any text in quotes"
                .to_owned()
        })
    }

    /// The format that rounds to at most so many decimals.
    pub fn rounding(decimals: usize) -> String {
        format!("#,##0{}{}", if decimals == 0 { "" } else { "." }, "#".repeat(decimals))
    }

    /// With at most so many decimals, or more where it would show as 0.
    pub fn rounded(value: f64, decimals: usize) -> String {
        let by_format =
            || Self::parse(&Self::rounding(decimals.min(MAX_DECIMALS))).expect("it is sound").write(value);
        exactly_rounded(value, decimals).map_or_else(by_format, |number| number.text())
    }

    fn parts(&self) -> impl Iterator<Item = &FormatPart> {
        let sections = if let Self::Code(format, ..) = self { format.sections() } else { &[] };
        sections.iter().take(1).flat_map(|section| &section.parts)
    }

    /// Whether it shows a number as it is stored.
    pub fn is_general(&self) -> bool {
        self.parts().all(|part| matches!(part, FormatPart::GeneralNumber | FormatPart::TextPlaceholder))
            && matches!(self, Self::Code(format, ..) if format.sections().len() == 1)
    }

    pub fn shown_of_date(&self) -> Shown {
        use DatePart::*;
        let mut shown = Shown::default();
        for part in self.parts() {
            match part {
                FormatPart::DatePart(Month | Month2 | MonthAbbr | MonthFull | MonthLetter) => {
                    shown.month = true
                }
                FormatPart::DatePart(Day | Day2) => shown.day = true,
                FormatPart::DatePart(DayAbbr | DayFull) => {}
                FormatPart::DatePart(Second | Second2 | SubSecond(_)) => {
                    (shown.time, shown.seconds) = (true, true)
                }
                FormatPart::DatePart(Hour | Hour2 | Minute | Minute2) | FormatPart::Elapsed(_) => {
                    shown.time = true
                }
                FormatPart::DatePart(_) => shown.year = true,
                _ => {}
            }
        }
        shown
    }

    /// As a spreadsheet shows it, without the padding. A sign that only a colour shows is written.
    pub fn write(&self, value: f64) -> String {
        let Self::Code(format, optional_decimals, plain) = self else { return ordinal(value) };
        if let Some(text) = plain.and_then(|plain| plain.write(value)) {
            return text;
        }
        // `;;;` hides a cell.
        if format.sections().len() > 1 && format.sections().iter().all(|section| section.parts.is_empty()) {
            return String::new();
        }
        if value < 0.0 && self.shown_of_date().time {
            return format!("-{}", self.write(-value));
        }
        // The nudge also keeps a whole number from ssfmt's integer arithmetic, which cuts 4,600 in thousands to 4.
        let nudged = if value.abs() >= 1e14 { value } else { value * NUDGE };
        let shown = format.format(nudged, &FormatOptions::default());
        let is_tidy = !shown.contains(char::is_whitespace) && has_digits_at_points(&shown);
        let shown =
            if is_tidy { shown } else { tidied(&shown.split_whitespace().collect::<Vec<&str>>().join(" ")) };
        let is_zero = !shown.contains(|c| ('1'..='9').contains(&c));
        let has_digit = shown.contains(|c: char| c.is_ascii_digit());
        match optional_decimals {
            // Optional decimals grow until they show something.
            Some(decimals) if is_zero && value != 0.0 => finer(format, *decimals, value).unwrap_or(shown),
            _ if is_zero && has_digit => shown.strip_prefix('-').unwrap_or(&shown).to_owned(),
            // Accountants write a zero as a dash.
            _ if value == 0.0 && shown.contains('-') && !shown.contains(char::is_alphabetic) => {
                shown.replace(' ', "").replace('-', "0")
            }
            _ if value < 0.0
                && has_digit
                && !shown.contains(|c: char| "-−(▼↓".contains(c))
                && !has_own_words(format) =>
            {
                format!("-{shown}")
            }
            _ => shown,
        }
    }
}

/// Whether the section for negative numbers has words that the first lacks, as in `0 "profit";0 "loss"`.
fn has_own_words(format: &ssfmt::NumberFormat) -> bool {
    let letters = |value: f64| {
        format.format(value, &FormatOptions::default()).replace(|c: char| !c.is_alphabetic(), "")
    };
    letters(-1.0) != letters(1.0)
}

/// The first two digits of a value that `decimals` show as 0.
fn finer(format: &ssfmt::NumberFormat, decimals: usize, value: f64) -> Option<String> {
    let mut sections = format.sections().to_vec();
    let point = sections[0].parts.iter().position(|part| *part == FormatPart::DecimalPoint)?;
    let digit = sections[0].parts.get(point + 1)?.clone();
    let mut has_shown = false;
    for _ in decimals..MAX_DECIMALS {
        sections[0].parts.insert(point + 1, digit.clone());
        let shown =
            ssfmt::NumberFormat::from_sections(sections.clone()).format(value, &FormatOptions::default());
        if std::mem::replace(&mut has_shown, shown.contains(|c| ('1'..='9').contains(&c))) {
            return Some(tidied(&shown));
        }
    }
    Some(Number::spelling_of(value))
}

fn has_digits_at_points(shown: &str) -> bool {
    let is_digit = |at: usize| shown.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    shown
        .bytes()
        .enumerate()
        .all(|(at, byte)| byte != b'.' || is_digit(at.wrapping_sub(1)) && is_digit(at + 1))
}

/// `35.` as 35 and `.5` as 0.5, and a currency's sign beside its digits.
fn tidied(shown: &str) -> String {
    let chars: Vec<char> = shown.chars().collect();
    let is =
        |place: Option<usize>, test: fn(&char) -> bool| place.and_then(|at| chars.get(at)).is_some_and(test);
    let mut text = String::new();
    for (place, &c) in chars.iter().enumerate() {
        let (before, after) = (place.checked_sub(1), Some(place + 1));
        match c {
            '.' if is(before, |c| c.is_alphabetic()) => text.push(c),
            '.' if !is(before, char::is_ascii_digit) => {
                text += if is(after, char::is_ascii_digit) { "0." } else { "0" }
            }
            '.' if !is(after, char::is_ascii_digit) => {}
            ' ' if is(before, |c| CURRENCIES.contains(c)) => {}
            _ => text.push(c),
        }
    }
    text
}

fn ordinal(value: f64) -> String {
    let spelling = Number::spelling_of(value);
    let ending = match (value.abs() as u64 % 100, value.abs() as u64 % 10) {
        _ if value.fract() != 0.0 => "",
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    Number::parse(&spelling).map_or(spelling, |number| number.text()) + ending
}

#[test]
fn writes_as_a_spreadsheet_does() {
    let wrong: Vec<String> = [
        (0.018380527, "0.0%", "1.8%"),
        (66.97, "0\"%\"", "67%"),
        (-1234567.5, "$#,##0", "-$1,234,568"),
        (1.005, "0.00", "1.01"),
        (-0.001, "0.0#", "0.0"),
        (0.5, "#.##", "0.5"),
        (0.0, "#.##", "0"),
        (0.00041234, "#,##0.##", "0.00041"),
        (999.996, "#,##0.##", "1,000"),
        (3.5e7, "£0.#,, \"million\"", "£35 million"),
        (4600.0, "0,\"k\"", "5k"),
        (2.0, "# ?/?", "2"),
        (7.0, "000 kg", "007 kg"),
        (12.25, "0.0 days", "12.3 days"),
        (1234.5, "#,##0.00_)", "1,234.50"),
        (1234.5, "0.0?", "1234.5"),
        (-1234.5, "#,##0.00;(#,##0.00)", "(1,234.50)"),
        (-5.0, "0.0;[Red]0.0", "-5.0"),
        (-5.0, "0 \"up\";0 \"down\"", "5 down"),
        (0.0, "_($* #,##0_);_($* (#,##0);_($* \"-\"_)", "$0"),
        (1250.0, "[$€-407]#,##0.00", "€1,250.00"),
        (1.5, "# ?/?", "1 1/2"),
        (12345.0, "0.00E+00", "1.23E+04"),
        (-0.0625, "[h]:mm", "-1:30"),
        (112.0, "ordinal", "112th"),
        (1023.0, "ordinal", "1,023rd"),
    ]
    .into_iter()
    .map(|(value, code, expected)| {
        (NumberFormat::parse(code).map(|format| format.write(value)), code, expected)
    })
    .filter(|(shown, _, expected)| shown.as_deref() != Ok(expected))
    .map(|found| format!("{found:?}"))
    .collect();
    assert_eq!(wrong, [""; 0]);
    for code in ["", "kg", "0.0.0", "2.1", "0 of 0", "0.0000000000000000"] {
        assert!(NumberFormat::parse(code).is_err(), "{code}");
    }
}

#[test]
fn the_short_ways_write_what_ssfmt_does() {
    let by_ssfmt = |code: &str| match NumberFormat::parse(code).unwrap() {
        NumberFormat::Code(format, decimals, Some(_)) => NumberFormat::Code(format, decimals, None),
        _ => panic!("{code} is not plain"),
    };
    let values =
        || (-2000..2000).flat_map(|n| [1e-6, 0.005, 0.37, 1.0, 4321.5].map(|step| f64::from(n) * step));
    for decimals in 0..5 {
        let format = by_ssfmt(&NumberFormat::rounding(decimals));
        for value in values() {
            assert_eq!(NumberFormat::rounded(value, decimals), format.write(value), "{value} to {decimals}");
        }
    }
    for code in ["0", "0.0", "0.0#", "#,##0", "$#,##0", "€#,##0.00", "£0.0", "#,##0.######"] {
        let (short, long) = (NumberFormat::parse(code).unwrap(), by_ssfmt(code));
        values().for_each(|value| assert_eq!(short.write(value), long.write(value), "{value} as {code}"));
    }
}

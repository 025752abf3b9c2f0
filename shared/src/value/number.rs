//! A number as a cell spells it. Its digits stay digits, so that none is lost to binary fractions.

use std::fmt;

use crate::unicode::{Form, normalized};

pub const CURRENCIES: [char; 14] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺', '₪', '₫', '₱', '฿', '₦', '₴'];
/// An f64 holds this many digits exactly. A longer run of them is a code.
const MAX_DIGITS: usize = 15;
/// These part thousands in any language.
const GROUP_MARKS: [char; 5] = ['\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Number {
    sign: Option<char>,
    /// Such as `$` or `US$`.
    currency: String,
    pub whole: String,
    pub decimals: String,
    pub is_percentage: bool,
    /// Whether the cell parted its thousands.
    pub is_grouped: bool,
    /// Whether it is spelled like `12E3`, which is more often a code.
    pub may_be_code: bool,
}

/// A currency's sign, perhaps after a country's letters.
pub fn is_currency(text: &str) -> bool {
    text.strip_suffix(CURRENCIES)
        .is_some_and(|letters| letters.len() <= 2 && letters.bytes().all(|byte| byte.is_ascii_uppercase()))
}

fn take_sign(text: &str) -> (Option<char>, &str) {
    match text.strip_prefix(['-', '−', '+']) {
        Some(rest) => (text.chars().next(), rest),
        None => (None, text),
    }
}

/// The digits before the decimal mark, in threes or, as India writes them, in twos before the last three.
fn ungrouped(whole: &str, mark: DecimalMark) -> Option<String> {
    if whole.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(whole.to_owned());
    }
    let is_mark = |c: char| match mark {
        DecimalMark::Point => c == ',' || GROUP_MARKS.contains(&c),
        DecimalMark::Comma => c == '.' || c == ' ' || GROUP_MARKS.contains(&c),
    };
    let groups: Vec<&str> = whole.split(is_mark).collect();
    let is_sound = match &groups[..] {
        [first, middle @ .., last] => {
            let all_have = |digits: usize| middle.iter().all(|group| group.len() == digits);
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && last.len() == 3
                && (all_have(3) || all_have(2) && first.len() < 3)
        }
        _ => true,
    };
    Some(groups.concat()).filter(|digits| is_sound && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

impl Number {
    /// Reads a cell such as `-1,200.5`, `$3`, `($3.00)`, `12%` or `3.5E7`.
    pub fn parse(cell: &str) -> Option<Self> {
        Self::read(cell, DecimalMark::Point)
    }

    pub fn read(cell: &str, mark: DecimalMark) -> Option<Self> {
        // Most cells are just digits.
        if let Some(count) =
            Self::plain_decimals(cell).filter(|&count| count == 0 || mark == DecimalMark::Point)
        {
            let (sign, digits) = take_sign(cell);
            let (whole, decimals) =
                (&digits[..digits.len() - count - count.min(1)], &digits[digits.len() - count..]);
            return Some(Self {
                sign,
                whole: whole.to_owned(),
                decimals: decimals.to_owned(),
                ..Self::default()
            });
        }
        let is_wide = |c: char| ('\u{ff01}'..='\u{ff5e}').contains(&c);
        if !cell.is_ascii() && cell.contains(is_wide) {
            return Self::read(&normalized(cell, Form::Nfkc), mark);
        }
        // Accountants put a loss in brackets, but "(5)" may be a note's number.
        if let Some(inside) = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            let loss = Self::read(inside.trim_matches(['(', ')']), mark)?;
            let is_sum = loss.is_money() || loss.is_grouped || !loss.decimals.is_empty();
            return (is_sum && loss.sign.is_none()).then_some(Self { sign: Some('-'), ..loss });
        }
        let is_digit = |c: char| c.is_ascii_digit();
        let (start, end) = (cell.find(|c| is_digit(c) || c == '.')?, cell.rfind(is_digit)? + 1);
        let (before, figure, after) = (&cell[..start], cell.get(start..end)?, cell[end..].trim_start());
        let (sign, before) = take_sign(before);
        let (sign, before) = match before.strip_suffix(['-', '−']) {
            Some(currency) if sign.is_none() => (Some('-'), currency),
            _ => (sign, before),
        };
        let currency = match (before.trim(), after) {
            ("", "" | "%") => "",
            (currency, "") | ("", currency) if is_currency(currency) => currency,
            _ => return None,
        };
        let (digits, exponent) = figure.split_once(['e', 'E']).map_or((figure, None), |(a, b)| (a, Some(b)));
        let (whole, decimals) =
            digits.split_once(if mark == DecimalMark::Point { '.' } else { ',' }).unwrap_or((digits, ""));
        let mut number = Self {
            sign,
            currency: currency.to_owned(),
            whole: ungrouped(whole, mark).filter(|digits| digits.len() <= MAX_DIGITS)?,
            decimals: decimals.chars().all(is_digit).then(|| decimals.to_owned())?,
            is_percentage: after == "%",
            is_grouped: !whole.chars().all(is_digit),
            may_be_code: exponent.is_some_and(|exponent| exponent.starts_with(is_digit)) && whole == digits,
        };
        if exponent.is_some() || figure.len() > MAX_DIGITS && number.significant_digits() > MAX_DIGITS {
            let exact = format!("0{}.{decimals}0e{}", number.whole, exponent.unwrap_or("0"));
            let value: f64 =
                exact.parse().ok().filter(|value| *value == 0.0 || (1e-9..1e15).contains(value))?;
            let plain = Self::spelling_of(value);
            let (whole, decimals) = plain.split_once('.').unwrap_or((&plain, ""));
            (number.whole, number.decimals) = (whole.to_owned(), decimals.to_owned());
        }
        if number.whole.is_empty() {
            number.whole.push('0');
        }
        Some(number)
    }

    /// So many of the last of its `decimals`, without the zeros that would end it.
    pub(super) fn of_places(is_negative: bool, places: u64, decimals: usize) -> Self {
        let mut whole = places.to_string();
        (whole.len()..=decimals).for_each(|_| whole.insert(0, '0'));
        let decimals = whole.split_off(whole.len() - decimals).trim_end_matches('0').to_owned();
        Self { sign: is_negative.then_some('-'), whole, decimals, ..Self::default() }
    }

    /// The number of decimals of a cell such as `-12.50`, which a spreadsheet can store and show again as it is.
    pub fn plain_decimals(cell: &str) -> Option<usize> {
        let digits = cell.strip_prefix('-').unwrap_or(cell);
        let point = digits.bytes().position(|byte| byte == b'.');
        let (whole, decimals) = point.map_or((digits, "0"), |at| (&digits[..at], &digits[at + 1..]));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let is_plain = is_digits(whole) && is_digits(decimals) && (whole == "0" || !whole.starts_with('0'));
        (is_plain && digits.len() <= MAX_DIGITS).then_some(if whole == digits { 0 } else { decimals.len() })
    }

    /// With the 15 digits that a spreadsheet shows, which hide what binary fractions add.
    pub fn spelling_of(value: f64) -> String {
        if value.fract() == 0.0 && value.abs() < 1e15 {
            return (value as i64).to_string();
        }
        let rounded: f64 = format!("{value:.14e}").parse().unwrap_or(value);
        let is_plain = rounded == 0.0 || (1e-9..1e21).contains(&rounded.abs());
        if is_plain { (rounded + 0.0).to_string() } else { format!("{rounded:E}") }
    }

    /// Without its sign, and as it is written: 12 for `-12%`.
    pub fn magnitude(&self) -> f64 {
        match &self.decimals[..] {
            "" => self.whole.parse().unwrap_or_default(),
            decimals => [&self.whole, ".", decimals].concat().parse().unwrap_or_default(),
        }
    }

    pub fn value(&self) -> f64 {
        let value = if self.is_negative() { -self.magnitude() } else { self.magnitude() };
        if self.is_percentage { value / 100.0 } else { value }
    }

    pub fn is_negative(&self) -> bool {
        self.sign.is_some_and(|sign| sign != '+')
    }

    pub fn is_money(&self) -> bool {
        !self.currency.is_empty()
    }

    /// The currency's sign, or nothing.
    pub fn currency(&self) -> &str {
        &self.currency
    }

    /// Whether it has no currency and no percent sign.
    pub fn is_bare(&self) -> bool {
        !self.is_money() && !self.is_percentage
    }

    pub fn has_leading_zero(&self) -> bool {
        self.whole.len() > 1 && self.whole.starts_with('0')
    }

    pub fn significant_digits(&self) -> usize {
        self.whole.chars().chain(self.decimals.chars()).skip_while(|&digit| digit == '0').count()
    }

    /// As a sum of money is written: with both digits of its cents, and a true minus sign.
    pub fn as_money(mut self) -> Self {
        if self.decimals.len() == 1 {
            self.decimals.push('0');
        }
        Self { sign: if self.is_negative() { Some('−') } else { self.sign }, ..self }
    }

    /// As a person writes it: `65,453` and `−$1,250.50`.
    pub fn text(&self) -> String {
        let Self { currency, whole, decimals, .. } = self;
        let mut text = String::with_capacity(2 * whole.len() + decimals.len() + 8);
        text.extend(if self.is_money() && self.is_negative() { Some('−') } else { self.sign });
        text += currency;
        for (place, digit) in whole.char_indices() {
            text.extend((place > 0 && (whole.len() - place).is_multiple_of(3)).then_some(','));
            text.push(digit);
        }
        text.extend((!decimals.is_empty()).then_some('.'));
        text += decimals;
        text.extend((self.is_money() && decimals.len() == 1).then_some('0'));
        text.extend(self.is_percentage.then_some('%'));
        text
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())
    }
}

#[test]
fn writes_a_cell_as_a_person_does() {
    use DecimalMark::*;
    for (cell, mark, said) in [
        ("65453", Point, "65,453"),
        ("1.125", Point, "1.125"),
        ("-999", Point, "-999"),
        ("４．２５", Point, "4.25"),
        (".50", Point, "0.50"),
        ("$-1250.5", Point, "−$1,250.50"),
        ("($1,250.00)", Point, "−$1,250.00"),
        ("500 ₹", Point, "₹500"),
        ("US$12,34,567", Point, "US$1,234,567"),
        ("+3 %", Point, "+3%"),
        ("2.45E+02", Point, "245"),
        ("0.30000000000000004", Point, "0.3"),
        ("1.200,5 €", Comma, "€1,200.50"),
        ("12 500", Comma, "12,500"),
    ] {
        assert_eq!(Number::read(cell, mark).unwrap().to_string(), said);
    }
    for cell in ["1,5", "0,125", "inf", "1-2", "1.2.3", "(5)", "1234567890123456", "6E+23", "$5%", "5.", "."]
    {
        assert_eq!(Number::parse(cell), None, "{cell}");
    }
    assert_eq!(Number::parse("-12%").unwrap().value(), -0.12);
}

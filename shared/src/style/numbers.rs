//! Numbers in cells, and a spreadsheet's formats for them.

const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];
/// An f64 holds this many digits exactly.
const MAX_DIGITS: usize = 15;

/// The value of a cell such as `-1,200.5`, `$3`, `12%` or `3.5E7`.
pub fn number_of(cell: &str) -> Option<f64> {
    let (bare, scale) = cell.strip_suffix('%').map_or((cell, 1.0), |bare| (bare.trim_end(), 0.01));
    let (bare, sign) = bare
        .strip_prefix(['-', '−'])
        .map_or((bare.strip_prefix('+').unwrap_or(bare), 1.0), |bare| (bare, -1.0));
    let bare = bare.trim_matches(CURRENCIES).trim();
    let whole = bare.split(['.', 'e', 'E']).next()?;
    let is_grouped =
        whole.split(',').skip(1).all(|group| group.len() == 3) && !bare[whole.len()..].contains(',');
    let is_figure = bare.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        && whole.replace(',', "").len() <= MAX_DIGITS;
    let value: f64 = bare.replace(',', "").parse().ok().filter(|_| is_grouped && is_figure)?;
    value.is_finite().then_some(sign * scale * value)
}

/// A cell that has a decimal comma, as English writes it: `1.200,5` is `1200.5`.
pub(super) fn with_decimal_point(cell: &str) -> String {
    let english = cell.replace(['.', ' ', '\u{a0}', '\u{202f}'], "").replace(',', ".");
    let is_grouped = cell.split(',').next().is_some_and(|whole| {
        whole.split('.').skip(1).all(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3)
    });
    if is_grouped && number_of(&english).is_some() { english } else { cell.to_owned() }
}

#[derive(Debug, Default)]
pub struct NumberFormat {
    prefix: String,
    suffix: String,
    scale: f64,
    is_grouped: bool,
    least_whole_digits: usize,
    least_decimals: usize,
    most_decimals: usize,
}

impl NumberFormat {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (mut format, mut digits) = (Self { scale: 1.0, ..Self::default() }, String::new());
        let (mut is_quoted, mut is_escaped) = (false, false);
        for c in text.chars() {
            let is_literal = is_quoted || std::mem::take(&mut is_escaped);
            match c {
                '"' if is_quoted || !is_literal => is_quoted = !is_quoted,
                '\\' if !is_literal => is_escaped = true,
                '0' | '#' if !is_literal && !format.suffix.is_empty() => {
                    return Err("has digits in two places; put quotes around its text".to_owned());
                }
                '0' | '#' | ',' | '.' if !is_literal && format.suffix.is_empty() => digits.push(c),
                ';' | '[' | '1'..='9' if !is_literal => {
                    return Err(format!("cannot use \"{c}\"; write it like 0.0%, #,##0 or $0.00"));
                }
                _ => {
                    format.scale *= if c == '%' && !is_literal { 100.0 } else { 1.0 };
                    if digits.is_empty() { &mut format.prefix } else { &mut format.suffix }.push(c);
                }
            }
        }
        // Each comma after the last digit divides by a thousand.
        let shown = digits.trim_end_matches(',');
        format.scale /= (shown.len()..digits.len()).fold(1.0, |divisor, _| divisor * 1000.0);
        let (whole, decimals) = shown.split_once('.').unwrap_or((shown, ""));
        if !shown.contains(['0', '#'])
            || decimals.contains(['.', ','])
            || decimals.len() > MAX_DIGITS
            || is_quoted
        {
            return Err("must be written as in a spreadsheet, like 0.0%, #,##0 or $0.00".to_owned());
        }
        Ok(Self {
            is_grouped: whole.contains(','),
            least_whole_digits: whole.matches('0').count().max(1),
            least_decimals: decimals.matches('0').count(),
            most_decimals: decimals.len(),
            ..format
        })
    }

    /// A half rounds away from zero, as in a spreadsheet.
    pub fn write(&self, value: f64) -> String {
        let scaled = (0..self.most_decimals).fold(value.abs() * self.scale, |scaled, _| scaled * 10.0);
        // 1.005 is stored as a little less.
        let units = (scaled * (1.0 + 2.0 * f64::EPSILON)).round();
        let digits = format!("{units:0width$.0}", width = self.least_whole_digits + self.most_decimals);
        let (whole, decimals) = digits.split_at(digits.len() - self.most_decimals);
        let mut text = format!("{}{}", if value < 0.0 && units > 0.0 { "-" } else { "" }, self.prefix);
        for (place, digit) in whole.char_indices() {
            text.extend(
                (self.is_grouped && place > 0 && (whole.len() - place).is_multiple_of(3)).then_some(','),
            );
            text.push(digit);
        }
        let decimals = &decimals[..decimals.trim_end_matches('0').len().max(self.least_decimals)];
        format!("{text}{}{decimals}{}", if decimals.is_empty() { "" } else { "." }, self.suffix)
    }
}

#[test]
fn writes_as_a_spreadsheet_does() {
    for (cell, format, expected) in [
        ("0.018380527", "0.0%", "1.8%"),
        ("66.97", "0\"%\"", "67%"),
        ("12%", "0%", "12%"),
        ("-1,234,567.5", "$#,##0", "-$1,234,568"),
        ("1.005", "0.00", "1.01"),
        ("-0.001", "0.0#", "0.0"),
        (".5", "#.##", "0.5"),
        ("3.5E7", "£0.#,, \"million\"", "£35 million"),
        ("7", "000 kg", "007 kg"),
    ] {
        assert_eq!(NumberFormat::parse(format).unwrap().write(number_of(cell).unwrap()), expected);
    }
    assert_eq!(["1,5", "inf", "1-2", "12345678901234567", ""].map(number_of), [None; 5]);
    assert!(
        ["", "kg", "0.0.0", "0;0", "2.1", "0 of 0"].iter().all(|format| NumberFormat::parse(format).is_err())
    );
    assert_eq!(["1.200,5", "3,5%", "1.5", "a,b"].map(with_decimal_point), ["1200.5", "3.5%", "1.5", "a,b"]);
}

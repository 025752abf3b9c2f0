//! Reads a column of figures: its decimal mark, its kind, its unit and how many digits are worth saying.

use super::column::{Detected, Hint};
use crate::{
    order::Order,
    table::{header::Header, style::Kind, tally::Tally},
    value::{CURRENCIES, DecimalMark, Number, NumberFormat, is_year, split_quantity},
};

/// Nobody prints a figure that has more decimals than this and more digits than that.
const PRINTED_DECIMALS: usize = 4;
const PRINTED_DIGITS: usize = 6;
/// A rounded column keeps so many digits of its median, and from 1 upwards one more, so that a price keeps its cents.
const KEPT_DIGITS: i32 = 3;

fn read(cell: &str, mark: DecimalMark) -> Option<Number> {
    Number::read(split_quantity(cell).map_or(cell, |(figure, _)| figure), mark)
        .filter(|number| !number.may_be_code)
}

/// `None` where the cells leave it open, or contradict each other.
fn decimal_mark(header: &Header, tally: &Tally, hint: &Hint) -> Option<DecimalMark> {
    use DecimalMark::{Comma, Point};
    let only = |mark: DecimalMark, other: DecimalMark| {
        tally.values().filter(move |cell| read(cell, mark).is_some() && read(cell, other).is_none())
    };
    let shows_point = hint.has_stored_numbers || only(Point, Comma).next().is_some();
    let with_commas = only(Comma, Point).filter(|cell| cell.contains([',', '.']));
    // "38,40" under `sizes` may be two of them.
    let may_be_list = |cell: &str| {
        header.is_plural()
            && !hint.has_semicolons
            && !cell.starts_with('0')
            && cell.chars().all(|c| c.is_ascii_digit() || c == ',')
    };
    match with_commas.clone().next() {
        Some(_) if hint.has_stored_numbers => Some(Point),
        Some(_) if shows_point || with_commas.clone().all(may_be_list) => None,
        Some(_) => Some(Comma),
        None if shows_point || !hint.has_semicolons => Some(Point),
        // Nothing that is counted has three decimals.
        None if header.counts_things() && !tally.values().any(|cell| cell.contains(',')) => Some(Comma),
        None => (!tally.values().any(|cell| cell.contains([',', '.']) && read(cell, Point).is_some()))
            .then_some(Point),
    }
}

/// "$56.7M" and "3.9 kg", but not "115th" or "3 Musketeers".
fn is_amount(cell: &str) -> bool {
    let unsigned = cell.trim_start_matches(['-', '−']).trim_start_matches(CURRENCIES);
    let unit = unsigned.trim_start_matches(|c: char| c.is_ascii_digit() || ".,".contains(c));
    let is_unit =
        unit.trim().len() <= 3 || unit.trim().starts_with(char::is_lowercase) && unit.split(' ').count() <= 2;
    split_quantity(cell).is_some()
        || unit.len() < unsigned.len()
            && is_unit
            && !unit.contains(|c: char| c.is_ascii_digit())
            && !["st", "nd", "rd", "th"].contains(&unit.split(['-', ' ']).next().unwrap_or(unit))
}

/// The format for a column with more digits than anyone would print.
fn rounding(numbers: &[Number]) -> Option<String> {
    let is_long = |number: &Number| {
        let digits = number.significant_digits()
            - (number.decimals.len() - number.decimals.trim_end_matches('0').len())
                .min(number.significant_digits());
        number.decimals.trim_end_matches('0').len() > PRINTED_DECIMALS && digits > PRINTED_DIGITS
    };
    let first = numbers.first().filter(|_| numbers.iter().any(is_long))?;
    let mut sizes: Vec<f64> = numbers.iter().map(Number::magnitude).filter(|size| *size > 0.0).collect();
    sizes.order_by(f64::total_cmp);
    let decimals_for =
        |size: f64, digits: i32| (digits - 1 - libm::log10(size).floor() as i32).max(0) as usize;
    let median = *sizes.get(sizes.len() / 2)?;
    let usual = decimals_for(median, KEPT_DIGITS + i32::from(median >= 1.0));
    // A figure that is far smaller would be 0, and so gets its own first digits from the format.
    let needed = sizes.iter().map(|&size| decimals_for(size, KEPT_DIGITS - 1));
    let decimals =
        needed.map(|needed| if needed > usual + 3 { 1 } else { needed }).fold(usual, usize::max).min(12);
    // Figures that differ only in their later digits need those.
    let tells_apart = |&decimals: &usize| {
        let rounded: Vec<f64> =
            sizes.iter().map(|size| (size * libm::exp10(decimals as f64)).round()).collect();
        2 * rounded.chunk_by(|a, b| a == b).count() > sizes.chunk_by(|a, b| a == b).count()
    };
    let decimals = (decimals..=12).find(tells_apart)?;
    // One format cannot serve several currencies.
    numbers
        .iter()
        .all(|number| (number.currency(), number.is_percentage) == (first.currency(), first.is_percentage))
        .then(|| {
            let format = NumberFormat::rounding(decimals);
            match first.currency() {
                "" => format + if first.is_percentage { "%" } else { "" },
                currency if decimals <= 2 => format!("\"{currency}\"#,##0.00"),
                currency => format!("\"{currency}\"{format}"),
            }
        })
}

/// `numbers` are its distinct ones, as they are shown.
fn kind(header: &Header, numbers: &[Number], has_unit: bool) -> Kind {
    let all = |test: &dyn Fn(&Number) -> bool| numbers.iter().all(test);
    // pandas writes whole numbers with a point, once their column has a gap. But "5.0" may be a version or a rating.
    let is_padded = all(&|number| number.decimals == "0")
        && (header.is_quantity() && !header.has("score rating")
            || header.is_about_time()
            || !all(&|number| number.whole.len() < 3));
    let is_whole = is_padded || all(&|number| number.decimals.is_empty());
    let are_years =
        is_whole && all(&|number| is_year(&number.whole) && !number.is_grouped && !number.is_negative());
    match () {
        () if header.identifies() || !all(&|number| !number.has_leading_zero()) => Kind::Identifier,
        () if has_unit || !all(&Number::is_bare) => Kind::Amount,
        () if are_years && !header.is_quantity() => Kind::Year,
        () if is_whole => Kind::Count,
        () => Kind::Number,
    }
}

/// Whether its whole numbers may be years or labels, which a comma would make wrong.
fn may_be_labels(header: &Header, tally: &Tally, numbers: &[Number]) -> bool {
    let lengths = || numbers.iter().map(|number| number.whole.len());
    let is_round = numbers.iter().all(|number| number.whole.ends_with("00"));
    let looks_counted = lengths().min() != lengths().max()
        || is_round && numbers.iter().all(|number| !is_year(&number.whole));
    let is_short = lengths().max() <= Some(4);
    !header.is_quantity()
        && !numbers.iter().any(|number| number.is_grouped)
        && (header.is_label()
            || header.is_about_time() && is_short
            || tally.is_mostly(&is_year)
            || !looks_counted)
}

/// `None` unless most of its cells are figures, with or without a unit.
pub fn detect(header: &Header, column: &mut Detected, hint: &Hint) -> Option<Kind> {
    let Detected { tally, style, .. } = column;
    let is_figure = |cell: &str| {
        [DecimalMark::Point, DecimalMark::Comma].iter().any(|&mark| {
            Number::read(cell, mark).is_some_and(|number| {
                !number.may_be_code
                    && (mark == DecimalMark::Point || cell.contains([',', '.']) || hint.has_semicolons)
            })
        })
    };
    let has_figures = tally.is_mostly(&is_figure);
    if !has_figures && hint.number.is_none() && (header.identifies() || !tally.is_mostly(&is_amount)) {
        return None;
    }
    if tally.is_mostly(&|cell| {
        cell.len() > 8 && cell.strip_prefix('+').is_some_and(|rest| rest.parse::<u64>().is_ok())
    }) {
        return Some(Kind::Identifier);
    }
    let unit = hint.unit.as_deref().or(header.unit);
    let Some(mark) = decimal_mark(header, tally, hint).or(header.identifies().then_some(DecimalMark::Point))
    else {
        column.has_unsure_figures = true;
        // No reading may change such a cell, or give it a unit twice.
        (style.unit, style.number) = (unit.map(str::to_owned), None);
        return Some(Kind::Text);
    };
    let is_spaced = || {
        tally.values().any(|cell| {
            cell.contains(' ') && read(cell, DecimalMark::Comma).is_some() && read(cell, mark).is_none()
        })
    };
    let mark = if hint.has_semicolons && !tally.values().any(|cell| cell.contains(['.', ','])) && is_spaced()
    {
        DecimalMark::Comma
    } else {
        mark
    };
    let is_marked = tally.values().any(|cell| cell.contains([',', '.', ' ']));
    style.decimal = (mark == DecimalMark::Comma && is_marked && !header.identifies()).then_some(',');
    let numbers: Vec<Number> = tally.values().filter_map(|cell| Number::read(cell, mark)).collect();
    // Under "pct", figures of at most 1 may be shares.
    let may_be_shares = unit == Some("%")
        && hint.unit.is_none()
        && !header.has("% (%) [%]")
        && !header.last().contains('%')
        && numbers.iter().all(|number| number.is_bare() && number.magnitude() <= 1.0);
    style.unit = unit.map(|unit| if may_be_shares { "" } else { unit }.to_owned());
    let kind =
        if has_figures { kind(header, &numbers, unit.is_some() && !may_be_shares) } else { Kind::Amount };
    let is_long = numbers.iter().any(|number| number.whole.len() > 3);
    style.number = hint.number.clone().or_else(|| match kind {
        Kind::Count if is_long && may_be_labels(header, tally, &numbers) => Some("0".to_owned()),
        Kind::Number | Kind::Amount if !header.is_label() && !hint.has_formats => rounding(&numbers),
        _ => None,
    });
    Some(if kind == Kind::Number && is_long && header.is_label() { Kind::Identifier } else { kind })
}

//! Decides what each column holds, from all its cells and from its neighbours.

use indexmap::{IndexMap, IndexSet};

use super::{
    dates::{self, Dates},
    header_words::HeaderWords,
    tally::Tally,
};
use crate::{
    english::as_flag,
    style::{ColumnStyle, Kind, flag_of, number_of},
};

/// A list's items are no longer than this.
const MAX_ITEM_WORDS: usize = 4;
/// With so many rows of 0 and 1, even "goals" is a yes or a no.
const ROWS_FOR_PLURAL_FLAG: usize = 20;

const GENDERS: [(&str, &str); 2] = [("F", "female"), ("M", "male")];

pub struct Detected {
    pub style: ColumnStyle,
    /// Without the missing values.
    pub tally: Tally,
    /// Where its dates can be read in several ways, or lack their century.
    pub date_patterns: Vec<&'static str>,
}

/// `None` where only the other columns can tell.
fn is_yes_no(header: &HeaderWords, tally: &Tally) -> Option<bool> {
    let has = |holds: bool| tally.values().any(|cell| flag_of(cell) == Some(holds));
    let (has_both, is_whole) = (has(true) && has(false), tally.values().all(|cell| flag_of(cell).is_some()));
    let is_spelled = tally.values().any(|cell| as_flag(cell).is_some());
    let is_digits = tally.values().all(|cell| cell.starts_with(['0', '1']));
    Some(match () {
        () if header.asks() => tally.share(|cell| flag_of(cell).is_some()) >= 0.5 && (is_whole || is_spelled),
        () if !has(true) && !has(false) || header.identifies() => false,
        // A few other answers, such as "partly", are odd values.
        () if is_spelled && !is_whole => {
            tally.share(|cell| as_flag(cell).is_some()) >= 0.5
                && (has_both || tally.values().any(|cell| cell == "yes" || cell == "no"))
        }
        () if !is_whole || is_digits && header.measures() => false,
        () if is_spelled => has_both || !tally.values().all(|cell| header.is_named_by(cell)),
        () if is_digits && header.is_plural() => has_both && tally.filled >= ROWS_FOR_PLURAL_FLAG,
        () if has_both || header.describes() => true,
        () if header.names_a_category() => false,
        () => return None,
    })
}

/// Whether a cell such as `39,1` shows that the comma is its decimal mark.
fn has_decimal_comma(cell: &str) -> bool {
    cell.rsplit_once(',').is_some_and(|(whole, decimals)| {
        let digits = decimals.bytes().take_while(u8::is_ascii_digit).count();
        let bare = whole.replace(['.', ' ', '\u{a0}', '\u{202f}'], "");
        digits > 0
            && (digits != 3 || bare != whole || whole == "0")
            && !whole.contains(',')
            && number_of(&format!("{bare}.{decimals}")).is_some()
    })
}

fn is_figure(cell: &str) -> bool {
    number_of(cell).is_some() || has_decimal_comma(cell)
}

fn number_kind(header: &HeaderWords, tally: &Tally) -> Kind {
    // pandas writes whole numbers with a point, once their column has a gap.
    let is_padded = tally.values().filter(|cell| is_figure(cell)).all(|cell| cell.ends_with(".0"));
    let figures = || {
        let figures = tally.values().filter(|cell| is_figure(cell));
        figures.map(|cell| if is_padded { &cell[..cell.len() - 2] } else { cell })
    };
    let is_year =
        |cell: &str| cell.len() == 4 && cell.parse().is_ok_and(|year: u32| (1000..2200).contains(&year));
    let has_leading_zero =
        figures().any(|cell| cell.starts_with('0') && cell[1..].starts_with(|c: char| c.is_ascii_digit()));
    let is_whole = |cell: &str| {
        cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b',' || byte == b'-')
            && !has_decimal_comma(cell)
            || cell.contains("E+") && number_of(cell).is_some_and(|value| value.fract() == 0.0)
    };
    match () {
        () if header.identifies() || has_leading_zero => Kind::Identifier,
        () if header.has(&["year"]) && figures().all(is_year) => Kind::Year,
        () if header.has_unit || figures().any(|cell| cell.contains(['$', '€', '£', '¥', '₹', '%'])) => {
            Kind::Amount
        }
        () if figures().all(is_year) && !header.is_plural() && !header.measures() => Kind::Year,
        () if figures().all(is_whole) => Kind::Count,
        () => Kind::Number,
    }
}

/// "$56.7M" and "3.9 kg", but not "115th" or "3 Musketeers".
fn is_amount(cell: &str) -> bool {
    let unsigned = cell.trim_start_matches(['$', '€', '£', '¥', '₹']);
    let unit = unsigned.trim_start_matches(|c: char| c.is_ascii_digit() || ".,".contains(c));
    let is_unit =
        unit.trim().len() <= 3 || unit.trim().starts_with(char::is_lowercase) && unit.split(' ').count() <= 2;
    unit.len() < unsigned.len()
        && is_unit
        && !unit.contains(|c: char| c.is_ascii_digit())
        && !["st", "nd", "rd", "th"].contains(&unit)
}

/// Items show that they are such by a plural name, by brackets, or by also standing alone.
fn list_separator(header: &HeaderWords, tally: &Tally) -> Option<&'static str> {
    let is_list = |separator: &&str| {
        let several = || tally.values().filter(|cell| cell.contains(separator));
        let items: IndexSet<&str> = several().flat_map(|cell| cell.split(separator)).map(str::trim).collect();
        let alone = items.iter().filter(|item| tally.values().any(|cell| cell == **item)).count();
        let is_bracketed = tally.values().all(|cell| cell.starts_with('[') && cell.ends_with(']'));
        let is_named = header.is_plural()
            && !header.names_a_category()
            && !header.has(&["details", "coordinates", "dimensions"])
            && *separator != "/";
        let are_short = items.iter().all(|item| item.split(' ').count() <= MAX_ITEM_WORDS);
        !items.is_empty()
            && are_short
            && (is_named
                || is_bracketed
                || alone > 1
                    && 3 * alone >= 2 * items.len()
                    && !header.has(&["location", "address", "place"]))
    };
    [";", "|", ",", "/"].into_iter().find(is_list)
}

fn detect_one(header: &HeaderWords, mut tally: Tally) -> (Detected, bool) {
    let mut style = ColumnStyle { missing: tally.take_missing(), ..ColumnStyle::default() };
    let (mut date_patterns, flag) = (Vec::new(), is_yes_no(header, &tally));
    let kind = match () {
        () if tally.values().next().is_none() => Kind::Text,
        () if flag == Some(true) => Kind::YesNo,
        () if let Some(found) = dates::detect(header, &tally)
            .filter(|found| matches!(found, Dates::Written("YYYYMMDD")) || !tally.is_mostly(is_figure)) =>
        {
            match found {
                Dates::Iso => {}
                Dates::Written(pattern) => style.date = Some(pattern.to_owned()),
                Dates::Unsure(patterns) => date_patterns = patterns,
            }
            Kind::Date
        }
        () if tally.is_mostly(is_figure) => number_kind(header, &tally),
        () if header.identifies() || tally.is_mostly(|cell| cell.contains("://")) => Kind::Identifier,
        () if tally.is_mostly(is_amount) => Kind::Amount,
        () if let Some(separator) = list_separator(header, &tally) => {
            style.list = Some(separator.to_owned());
            Kind::List
        }
        () => Kind::Text,
    };
    style.kind = Some(kind);
    if header.is(&["gender", "sex"]) {
        let used =
            GENDERS.iter().filter(|(letter, _)| tally.values().any(|cell| cell.eq_ignore_ascii_case(letter)));
        style.values = used.map(|&(letter, word)| (letter.to_owned(), word.to_owned())).collect();
    }
    (Detected { style, tally, date_patterns }, flag.is_none())
}

pub fn detect(tallies: IndexMap<String, Tally>) -> IndexMap<String, Detected> {
    let all: Vec<(String, (Detected, bool))> = tallies
        .into_iter()
        .map(|(name, tally)| (name.clone(), detect_one(&HeaderWords::new(&name), tally)))
        .collect();
    let columns = || all.iter().map(|(_, (column, _))| column);
    let is_numeric =
        |column: &Detected| matches!(column.style.kind, Some(Kind::Count | Kind::Number | Kind::Amount));
    let has_flags = columns().any(|column| column.style.is_yes_no());
    let has_decimal_commas =
        columns().any(|column| is_numeric(column) && column.tally.values().any(has_decimal_comma));
    let date_orders: IndexSet<String> = columns().filter_map(|column| column.style.date.clone()).collect();
    let settle = |(name, (mut column, may_be_flag)): (String, (Detected, bool))| {
        if may_be_flag && has_flags {
            column.style.kind = Some(Kind::YesNo);
        }
        if has_decimal_commas
            && is_numeric(&column)
            && column.tally.values().any(|cell| cell.contains([',', '.']))
        {
            column.style.decimal = Some(',');
        }
        // One table writes its dates in one order.
        if let [shown] =
            column.date_patterns.iter().filter(|pattern| date_orders.contains(**pattern)).collect::<Vec<_>>()
                [..]
        {
            column.style.date = Some((*shown).to_owned());
            column.date_patterns.clear();
        }
        (name, column)
    };
    all.into_iter().map(settle).collect()
}

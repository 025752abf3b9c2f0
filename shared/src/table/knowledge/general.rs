//! What holds of a table of any kind: which column names a row, and which sets its scene.

use super::surveyed::{Column, Surveyed};
use crate::{
    english::{Feature, indefinite_article, is_listed, is_mass, singular},
    table::{
        style::{Kind, Pronoun, PronounChoice, Style},
        subject::is_distinct,
    },
};

pub const PERSON: &str = "person";
const AREAS: &str = "city town state province county country region district borough location continent";
/// A file of these does not say what a row is.
const VAGUE: [&str; 12] = [
    "result",
    "stat",
    "statistic",
    "value",
    "detail",
    "number",
    "figure",
    "row",
    "total",
    "rate",
    "count",
    "earning",
];

/// A bare year or date, which says when a row holds and not when something happened to it.
fn is_time(column: &Column) -> bool {
    column.holds_dates()
        && column.header.is(&["year", "yr", "date", "day", "month", "season", "period", "time", "quarter"])
}

fn is_area(column: &Column) -> bool {
    column.header.ends_in(AREAS)
}

/// The "order" of a first column `order_id` or `Order No`.
fn numbered_noun(column: &Column) -> Option<String> {
    let (noun, last) = column.field.words.rsplit_once(' ')?;
    let is_number = ["id", "no", "number", "ref", "reference"].contains(&last.to_lowercase().as_str());
    (is_number && is_distinct(column.found) && !noun.contains(' ') && is_listed(noun))
        .then(|| noun.to_lowercase())
}

fn choose_subject(style: &mut Style, table: &Surveyed, columns: &[Column]) {
    let (own, detected) = (table.own, table.detected);
    let chosen = own.subject.as_ref().or(detected.subject.as_ref());
    let place = columns.iter().position(|column| Some(column.name) == chosen.map(String::as_str));
    let (named, time) = (
        place.map(|place| &columns[place]),
        columns.iter().find(|column| is_time(column) && Some(column.name) != chosen.map(String::as_str)),
    );
    let file_noun =
        table.file_noun().filter(|noun| is_listed(noun) && !is_mass(noun) && !VAGUE.contains(&noun.as_str()));
    let numbered = columns.first().and_then(|first| Some((first.name, numbered_noun(first)?)));
    let is_unnamed = match named {
        _ if own.subject.is_some() => false,
        None => chosen.is_none(),
        Some(named) => {
            let is_late = columns[..place.unwrap_or(0)]
                .iter()
                .filter(|earlier| !is_time(earlier) && !is_area(earlier))
                .count()
                > 2;
            let is_a_place = |noun: &str| {
                Feature::Division.marks(noun)
                    || AREAS.split(' ').any(|area| noun.ends_with(area))
                    || noun.ends_with("area")
            };
            let is_numbered_so = numbered.as_ref().is_some_and(|(_, noun)| {
                own.noun.as_ref() == Some(noun) && !named.header.has(noun) && named.header.names_people()
            });
            // The invoice, and not its city or its customer.
            is_numbered_so
                || is_area(named)
                    && (is_late
                        || own.noun.as_deref().is_some_and(|noun| {
                            !is_a_place(noun) && !is_distinct(named.found) && time.is_none()
                        }))
                || numbered.as_ref().is_some_and(|(_, noun)| {
                    !named.header.has(noun)
                        && !named.header.is(&["name", "title", "full name", "name full"])
                        && place != Some(1)
                })
                || named.is(&[Kind::Count, Kind::Number, Kind::Amount])
                    && own.noun.is_some()
                    && !own.noun.as_deref().is_some_and(|noun| named.header.has(noun))
        }
    };
    if is_unnamed {
        let is_of_people = columns.iter().any(|column| column.header.is(&["gender"]));
        let of_file = file_noun.filter(|noun| !is_of_people || Feature::Person.marks(noun));
        let noun = own.noun.clone().or_else(|| numbered.clone().map(|own| own.1)).or(of_file);
        let words = noun.as_deref().unwrap_or(if is_of_people { PERSON } else { "entry" });
        style.subject = Some(match &numbered {
            Some((name, _)) => format!("{words} {{{}}}", name.replace(['{', '}'], " ")),
            None => format!("{} {words}", indefinite_article(words)),
        });
        style.noun = noun;
    } else if let Some(named) = named.filter(|_| own.subject.is_none() || own.subject == detected.subject) {
        let is_plain = named.header.is(&["name", "title", "full name"]) && is_distinct(named.found);
        let of_header = named.header.subject_noun().filter(|_| time.is_some()).map(singular);
        style.noun = of_header.or(file_noun.filter(|noun| is_plain && Feature::Subject.marks(noun)));
    }
    let is_part_of_name =
        |column: &Column| column.header.is(&["first name", "last name", "given name", "surname"]);
    let in_subject = if own.subject.is_some() { own } else { detected }.subject_columns();
    if !is_unnamed
        && columns.iter().any(|column| is_part_of_name(column) && in_subject.contains(&column.name))
        && !columns.iter().any(|column| column.header.is(&["gender", "sex"]))
    {
        style.pronoun = Some(PronounChoice::Fixed(Pronoun::They));
        style.noun = table.file_noun().filter(|noun| Feature::Person.marks(noun)).or(Some(PERSON.to_owned()));
    }
    // A name that comes once has its own year, which may be that of anything. One that comes again is followed through time.
    let has_figures =
        columns.iter().any(|column| column.keys().holds_figures() && !column.header.is_coordinate());
    let is_followed = |time: &&Column| {
        is_unnamed
            || named.is_some_and(|named| !is_distinct(named.found) || is_area(named) && has_figures)
            || time.found.tally.values().count() == 1 && time.found.tally.filled > 2
    };
    style.scene = time.filter(is_followed).map(|time| time.name.to_owned());
}

pub fn general(table: &Surveyed, columns: &[Column], is_nameless: bool) -> Style {
    let mut style = Style::default();
    if !is_nameless || table.detected.subject.is_some() || table.own.noun.is_some() {
        choose_subject(&mut style, table, columns);
    }
    style
}

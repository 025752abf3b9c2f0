//! What holds of a table of any kind: which column names a row, and which sets its scene.

use super::{
    surveyed::{Column, Surveyed},
    vocabulary::{Class, Words},
    wordings::shows_sex,
};
use crate::{
    english::{Feature, has_given_name, indefinite_article, is_listed, is_mass, singular},
    table::{
        Header,
        style::{Kind, Pronoun, PronounChoice, Style},
        subject::is_distinct,
    },
    value::{is_state, nationality_of},
};

pub const PERSON: &str = "person";
const AREAS: &str = "city town state province county country region district borough location continent";
/// Fewer cells may be places' names by chance.
const TELLING_NAMES: usize = 3;
/// A column with a lower share of distinct values sorts its rows, and does not name them.
const SORTING: f32 = 0.25;
/// So many rows under the same labels are no slip, such as a row that was entered twice.
const ROWS_ALIKE: usize = 3;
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

/// The "game" of a column `game` that numbers the rows.
fn step_noun(column: &Column, words: &Words) -> Option<String> {
    let noun = &column.field.words;
    (column.is(&[Kind::Count])
        && column.found.tally.distinctness() == 1.0
        && words.class(noun) == Some(Class::Step))
    .then(|| noun.clone())
}

/// "state" or "country", where most of its cells name one.
fn noun_of_cells(column: &Column) -> Option<&'static str> {
    let tally = &column.found.tally;
    match () {
        () if tally.values().count() < TELLING_NAMES => None,
        () if tally.share(&is_state) > 0.5 => Some("state"),
        () => (tally.share(&|cell| nationality_of(cell).is_some()) > 0.5).then_some("country"),
    }
}

fn is_sex(column: &Column) -> bool {
    column.header.is(&["sex", "gender"])
}

fn is_age(column: &Column) -> bool {
    column.header.is(&["age"]) && column.has_bare_figures()
}

/// Whether its columns are a person's, whatever names its rows. An animal has a sex too, and a firm an age and an income.
fn describes_people(columns: &[Column], words: &Words) -> bool {
    let personal = columns.iter().filter(|column| words.is_personal(&column.header)).count();
    columns.iter().any(|column| {
        column.header.is(&["gender"]) || is_sex(column) && personal > 0 || is_age(column) && personal > 1
    })
}

/// Whether the table has far more rows than its labels can tell apart, so that each is one of many under them.
fn has_rows_alike(columns: &[Column], words: &Words) -> bool {
    let is_label = |column: &&Column| {
        !column.holds_quantities() && !column.keys().is_yes_no()
            || words.class(&column.field.words) == Some(Class::Step)
    };
    let rows = columns.iter().map(|column| column.found.tally.filled).max().unwrap_or(0);
    let counts = columns.iter().filter(is_label).map(|column| &column.found.tally);
    // A column with more values than were counted may tell any number of rows apart.
    let mut counts = counts.map(|tally| if tally.is_full() { rows } else { tally.values().count() });
    counts.try_fold(ROWS_ALIKE, usize::checked_mul).is_some_and(|room| room <= rows)
}

/// Whether the column that was taken for the subject only tells something of each row, as an outcome or a ward does.
fn is_attribute(named: &Column, columns: &[Column], words: &Words, has_time: bool) -> bool {
    let (tally, header) = (&named.found.tally, &named.header);
    if named.is(&[Kind::Number]) {
        return !header.names_a_subject();
    }
    if is_distinct(named.found) || header.has("name title") || header.names_people() {
        return false;
    }
    let has_sex = columns.iter().any(is_sex);
    if is_area(named) {
        // A country's figures may be given by sex, but a row with an age or a key too is one individual's.
        let is_own = |column: &Column| is_age(column) || column.header.is(&["id"]);
        return has_sex && columns.iter().any(is_own) || has_rows_alike(columns, words);
    }
    let is_code = |cell: &str| cell.contains(|c: char| c.is_ascii_digit());
    match has_sex {
        _ if tally.is_mostly(&|cell| has_given_name(cell)) => false,
        true => !(tally.values().any(is_code) || has_time && header.names_a_subject()),
        false => !header.names_a_subject() && !has_time && tally.distinctness() < SORTING,
    }
}

pub fn is_of_people(style: &Style, columns: &[Column]) -> bool {
    let is_name = |column: &Column| {
        column.is(&[Kind::Person])
            || column.header.names_people()
            || column.found.tally.is_mostly(&|cell| has_given_name(cell))
    };
    match style.noun.as_deref() {
        Some(noun) => noun == PERSON || Feature::Person.marks(noun.rsplit(' ').next().unwrap_or(noun)),
        None => columns.iter().any(|column| {
            column.header.is(&["gender", "first name", "last name"])
                || style.subject_columns().contains(&column.name) && is_name(column)
        }),
    }
}

fn choose_subject(style: &mut Style, table: &Surveyed, columns: &[Column], words: &Words) {
    let (own, detected) = (table.own, table.detected);
    let is_called = |column: &&Column| {
        let noun = own.noun.as_deref().map(str::to_lowercase);
        column.is(&[Kind::Words])
            && column.header.subject_noun().or(Some(&column.field.words)) == noun.as_deref()
    };
    // The user's noun for a row may be a header, over a better subject than the one that was detected.
    let is_by_name = |name: &String| Header::new(name).ends_in("name title") || name.contains('{');
    let called = columns
        .iter()
        .find(is_called)
        .filter(|_| own.subject.is_none() && !detected.subject.as_ref().is_some_and(is_by_name));
    style.subject = called.map(|column| column.name.to_owned());
    let chosen = own.subject.clone().or(style.subject.clone()).or(detected.subject.clone());
    let chosen = chosen.as_ref();
    let place = columns.iter().position(|column| Some(column.name) == chosen.map(String::as_str));
    let (named, time) = (
        place.map(|place| &columns[place]),
        columns.iter().find(|column| is_time(column) && Some(column.name) != chosen.map(String::as_str)),
    );
    let file_noun =
        table.file_noun().filter(|noun| is_listed(noun) && !is_mass(noun) && !VAGUE.contains(&noun.as_str()));
    let is_weak =
        |named: &Column| !is_distinct(named.found) && !named.header.has("name title") && called.is_none();
    let step = columns.iter().take(2).find_map(|column| Some((column.name, step_noun(column, words)?)));
    // "Game 14", and not its opponent.
    let step = step.filter(|(_, noun)| {
        own.noun.as_ref().is_none_or(|own| own == noun)
            && named.is_none_or(|named| !named.header.has("name title") && !named.header.has(noun))
    });
    let are_people = describes_people(columns, words);
    let of_person = named.filter(|named| are_people && named.header.is(&["id"]) && is_distinct(named.found));
    let numbered = columns.first().and_then(|first| Some((first.name, numbered_noun(first)?)));
    let numbered = numbered.or(step.clone()).or(of_person.map(|id| (id.name, PERSON.to_owned())));
    let is_unnamed = match named {
        _ if own.subject.is_some() || called.is_some() => false,
        _ if step.is_some() => true,
        // A cell that comes in many rows is not what the user says that each of them is.
        Some(named)
            if is_weak(named) && time.is_none() && own.noun.is_some() && !named.header.names_a_subject() =>
        {
            true
        }
        Some(named) if is_attribute(named, columns, words, time.is_some()) => true,
        // "Order 10249", and not "Order ID 10249".
        Some(named) if numbered.as_ref().is_some_and(|(name, _)| *name == named.name) => true,
        Some(named) if named.header.is(&["id"]) && are_people => true,
        None => chosen.is_none(),
        Some(named) => {
            let is_late = columns[..place.unwrap_or(0)]
                .iter()
                .filter(|earlier| !is_time(earlier) && !is_area(earlier))
                .count()
                > 2
                && columns.iter().filter(|column| column.is(&[Kind::Words, Kind::Noun])).count() > 1;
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
        let of_file = file_noun.filter(|noun| !are_people || Feature::Person.marks(noun));
        let noun = own.noun.clone().or_else(|| numbered.clone().map(|own| own.1)).or(of_file);
        let noun = noun.or(are_people.then(|| PERSON.to_owned()));
        let what = noun.as_deref().unwrap_or("entry");
        style.subject = Some(match &numbered {
            Some((name, _)) => format!("{what} {{{}}}", name.replace(['{', '}'], " ")),
            None => format!("{} {what}", indefinite_article(what)),
        });
        style.noun = noun;
    } else if let Some(named) = named.filter(|_| own.subject.is_none() || own.subject == detected.subject) {
        let is_plain = named.header.is(&["name", "title", "full name"]) && is_distinct(named.found);
        let of_header = named.header.subject_noun().filter(|_| time.is_some()).map(singular);
        style.noun = of_header
            .or(noun_of_cells(named).filter(|_| detected.noun.is_none()).map(str::to_owned))
            .or(file_noun.filter(|noun| is_plain && Feature::Subject.marks(noun)));
    }
    let sex = columns.iter().find(|column| is_sex(column) && shows_sex(column, None));
    let is_individual = is_unnamed || named.is_some_and(|named| !is_area(named) && !named.holds_dates());
    if let Some(sex) = sex.filter(|_| are_people && is_individual) {
        style.pronoun = Some(PronounChoice::By { column: sex.name.to_owned() });
    } else if !are_people && named.is_some_and(|named| !is_unnamed && named.header.is(&["title"])) {
        style.pronoun = Some(PronounChoice::Fixed(Pronoun::It));
    }
    let is_part_of_name =
        |column: &Column| column.header.is(&["first name", "last name", "given name", "surname"]);
    let in_subject = if own.subject.is_some() { own } else { detected }.subject_columns();
    if !is_unnamed
        && columns.iter().any(|column| is_part_of_name(column) && in_subject.contains(&column.name))
        && !columns.iter().any(is_sex)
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

pub fn general(table: &Surveyed, columns: &[Column], words: &Words, is_nameless: bool) -> Style {
    let mut style = Style::default();
    if !is_nameless || table.detected.subject.is_some() || table.own.noun.is_some() {
        choose_subject(&mut style, table, columns, words);
    }
    style
}

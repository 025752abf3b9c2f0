//! Finds the kind that a table surely is, by its headers, its values and its file's name.

use indexmap::IndexMap;

use super::{
    kind::{Holds, Role, Shape, TableKind, items, roles_in},
    surveyed::{Column, Surveyed, is_filler},
};
use crate::{english::Feature, english::singular, order::Order, table::style::Kind, value::is_year};

/// A kind must know one in so many of a table's columns, or else `ENOUGH` of them.
const COVERAGE: usize = 3;
const ENOUGH: usize = 5;
/// So large a share of a column's cells must suit a role.
const NEARLY_ALL: f32 = 0.95;

pub struct Match<'a> {
    pub kind: &'a TableKind,
    /// Each role's column.
    pub roles: IndexMap<&'a str, &'a Column<'a>>,
    /// One of the kind's.
    pub subject: &'a str,
    is_sure: bool,
    is_called: bool,
}

impl Role {
    pub(super) fn takes(&self, column: &Column) -> bool {
        self.has_header(column) && self.suits_cells(column) && !(column.is_to_come && self.is_past())
    }

    fn has_header(&self, column: &Column) -> bool {
        let [typed, spelled @ ..] = &column.spellings;
        let takes_unit = || match column.field.unit.as_ref().map(|unit| unit.0.as_str()) {
            None => true,
            Some("%") => self.unit().as_deref() == Some("%") || self.is_fraction(),
            Some(_) => self.measure.is_some() || self.unit().is_some_and(|unit| unit != "%"),
        };
        self.headers
            .split(';')
            .any(|key| key == typed || spelled.iter().any(|own| own == key) && takes_unit())
    }

    fn suits_cells(&self, column: &Column) -> bool {
        let all = |test: &dyn Fn(&str) -> bool| column.found.tally.share(test) >= NEARLY_ALL;
        let is_bare = || all(&|cell| column.figure(cell).is_some());
        let has_other_unit =
            column.keys().unit.as_deref().is_some_and(|unit| self.unit().is_some_and(|own| own != unit));
        // "$5" is no count and no percentage, and "5%" no weight.
        let has_fit_units = || {
            let is_percent = self.unit().as_deref() == Some("%") || self.is_fraction();
            column.is(&[Kind::Amount])
                && (is_percent || self.measure.is_some() || self.unit().is_some())
                && all(&|cell| cell.ends_with('%') == is_percent)
                && !self.is_fraction()
        };
        let holds = match self.holds {
            Holds::Words => {
                column
                    .keys()
                    .kind
                    .is_some_and(|kind| kind.is_words() || matches!(kind, Kind::List | Kind::Identifier))
                    && !column.has_bare_figures()
            }
            Holds::Count => all(&|cell| column.figure(cell).is_some_and(|figure| figure.fract() == 0.0)),
            Holds::Number => is_bare() && !column.found.has_unsure_figures || has_fit_units(),
            Holds::Year => column.is(&[Kind::Year]) || all(&is_year),
            Holds::Date => column.holds_dates(),
            Holds::YesNo => column.keys().is_yes_no() || all(&|cell| ["0", "1"].contains(&cell)),
            Holds::Any => !column.keys().is_yes_no() || is_bare(),
        };
        let is_within = |[least, most]: [f64; 2]| {
            all(&|cell| column.figure(cell).is_none_or(|figure| (least..=most).contains(&figure)))
        };
        // A column that the header calls percentages is none of fractions.
        let is_percent_already = self.is_fraction() && column.keys().unit.is_some();
        // 0.46 may as well be 46%.
        let may_be_fraction = self.unit().as_deref() == Some("%")
            && (column.field.unit.is_none() || column.spelled.is_some())
            && column.may_be_fractions();
        holds
            && self.shaped.is_none_or(|shape| column.found.tally.is_mostly(&|cell| Shape::of(cell) == shape))
            && !may_be_fraction
            && !is_percent_already
            && (has_other_unit || self.range.is_none_or(is_within))
            && self
                .only
                .as_ref()
                .is_none_or(|only| all(&|cell| items(only).any(|own| own.eq_ignore_ascii_case(cell))))
    }
}

/// Each column takes the first free role that suits it.
pub fn assign<'a>(
    kind: &'a TableKind,
    columns: impl Iterator<Item = &'a Column<'a>>,
) -> IndexMap<&'a str, &'a Column<'a>> {
    let mut roles: IndexMap<&str, &Column> = IndexMap::new();
    // A role has one column, so figures for several years keep their own wordings.
    for column in columns.filter(|column| !column.has_other_years) {
        let role =
            kind.columns.iter().find(|(name, role)| role.takes(column) && !roles.contains_key(name.as_str()));
        roles.extend(role.map(|(name, _)| (name.as_str(), column)));
    }
    roles
}

impl<'a> Match<'a> {
    /// Of roles that a table of another kind, or of none, takes from this one.
    pub fn of_roles(kind: &'a TableKind, roles: IndexMap<&'a str, &'a Column<'a>>) -> Self {
        Self { kind, roles, subject: "", is_sure: false, is_called: false }
    }

    /// `None` where the table lacks the kind's subject.
    fn new(kind: &'a TableKind, columns: &'a [Column<'a>], names: &Names) -> Option<Self> {
        let roles = assign(kind, columns.iter());
        let is_unsuited = |column: &Column| {
            roles.values().all(|taken| taken.name != column.name)
                && kind.columns.values().any(|role| role.vital && role.has_header(column))
        };
        // What is still to come has no result yet.
        let is_early = columns.iter().any(|column| {
            column.is_to_come
                && kind
                    .scene
                    .iter()
                    .filter_map(|role| kind.columns.get(role))
                    .any(|role| role.has_header(column))
        });
        if columns.iter().any(is_unsuited)
            || is_early && roles.keys().any(|role| kind.columns[*role].is_past())
        {
            return None;
        }
        let has = |role: &str| roles.contains_key(role);
        // A row whose cell is empty would have no subject.
        let rows = columns.iter().map(|column| column.found.tally.filled).max().unwrap_or(0);
        let is_filled = |role: &str| {
            roles.get(role).is_some_and(|column| 2 * column.found.tally.count(&|_| true) >= rows.min(1000))
        };
        let subject =
            kind.subject.iter().find(|subject| roles_in(kind, subject).into_iter().all(is_filled))?;
        // The rows of `hotel_staff.csv` are no hotels, and those of `hotel_prices.csv` may be.
        let is_other_thing = |word: &str| {
            names.things.iter().any(|thing| thing == word)
                && !items(&kind.called).any(|own| own.ends_with(word))
                && !columns.iter().any(|column| column.header.ends_in(word))
        };
        let is_called = |name: &str| {
            let rests = items(&kind.called)
                .filter_map(|own| Some(name.split_once(&format!(" {} ", own.to_lowercase()))?.1));
            rests
                .map(|rest| rest.split(' ').next().unwrap_or_default())
                .any(|next| next.is_empty() || !is_other_thing(next))
        };
        let is_given = |own: &str| Some(own) == names.noun.as_deref();
        // Many kinds share a noun: a medal table's rows are countries too.
        let is_meant = items(&kind.called).chain([kind.name.as_str()]).any(is_given);
        let is_named = is_meant || is_given(&kind.noun);
        let others = roles.len() - roles_in(kind, subject).len().min(roles.len());
        let has_clue = kind.clues.iter().any(|clue| items(clue).all(has));
        let is_called = is_named || is_called(&names.file);
        let is_sure = (has_clue || is_called && others >= 2 || is_meant && others >= 1)
            && (COVERAGE * roles.len() >= columns.len() || roles.len() >= ENOUGH);
        Some(Self { kind, roles, subject, is_sure, is_called: is_named || is_called && names.noun.is_none() })
    }

    fn rank(&self) -> usize {
        2 * self.roles.len() + 3 * usize::from(self.is_called)
    }
}

/// What the user calls the table, in the singular.
struct Names {
    /// Between spaces.
    file: String,
    /// Those of its words that could say what a row is.
    things: Vec<String>,
    noun: Option<String>,
}

/// The kind that the table surely is, or else the nouns of those that it may be.
pub fn matching<'a>(
    kinds: &'a [TableKind],
    table: &Surveyed,
    columns: &'a [Column<'a>],
) -> Result<Match<'a>, Vec<String>> {
    let words: Vec<String> = table.file_words().iter().map(|word| singular(word)).collect();
    let is_thing = |word: &&String| {
        let is_called = kinds.iter().any(|kind| items(&kind.called).any(|own| own == *word));
        (is_called || Feature::Subject.marks(word) || Feature::Person.marks(word))
            && !(Feature::Measure.marks(word) || Feature::Quantity.marks(word) || is_filler(word))
    };
    let names = Names {
        things: words.iter().filter(is_thing).cloned().collect(),
        file: format!(" {} ", words.join(" ")),
        noun: table.own.noun.as_deref().map(|noun| noun.trim().to_lowercase()),
    };
    let mut all: Vec<Match> = kinds.iter().filter_map(|kind| Match::new(kind, columns, &names)).collect();
    // A user who says what a row is overrules the clues.
    all.retain(|found| found.roles.len() > 1 && (names.noun.is_none() || found.is_called));
    all.order_by_key(|found| std::cmp::Reverse((found.is_sure, found.rank())));
    let is_tied = |other: &Match| {
        other.is_sure
            && other.rank() == all[0].rank()
            && other.kind.noun != all[0].kind.noun
            && names.noun.is_none()
    };
    if all.first().is_some_and(|best| best.is_sure) && !all.iter().any(is_tied) {
        return Ok(all.swap_remove(0));
    }
    Err(all
        .iter()
        .filter(|found| 2 * found.roles.len() > columns.len())
        .map(|found| found.kind.noun.clone())
        .collect())
}

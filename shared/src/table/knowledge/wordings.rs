//! From the kind that a table is to a style for its own columns.

use super::{
    kind::{Holds, Role, roles_in},
    matching::Match,
    surveyed::Column,
    tense::in_past,
};
use crate::{
    english::Feature,
    facts::slot_key,
    table::style::{Case, ColumnStyle, Kind, Pronoun, PronounChoice, Style, in_braces, is_phrase},
};

impl Match<'_> {
    /// The text with each role's column for the role, unless the table lacks one.
    fn renamed(&self, text: &str) -> Option<String> {
        let mut renamed = String::new();
        for (index, piece) in text.split('{').enumerate() {
            let Some((role, rest)) = piece.split_once('}').filter(|_| index > 0) else {
                renamed += piece;
                continue;
            };
            let name = if role.is_empty() { String::new() } else { self.column_of(role)? };
            renamed += &format!("{{{}}}{rest}", name.replace(['{', '}', '.'], " ").trim());
        }
        Some(renamed)
    }

    /// A role without headers is a column of its own, if the table has all that it needs.
    fn column_of(&self, role: &str) -> Option<String> {
        let own = self.kind.columns.get(role)?;
        if !own.headers.is_empty() {
            return self.roles.get(role).map(|column| column.name.to_owned());
        }
        let keys = own.keys().ok()?;
        let conditions = keys.when.iter().flat_map(|case| in_braces(&case.condition)).map(str::to_owned);
        let needs: Vec<String> = keys.operands().into_iter().chain(conditions).collect();
        needs.iter().all(|need| self.roles.contains_key(need.as_str())).then(|| format!("derived {role}"))
    }

    pub fn keys_of(&self, role: &Role, column: Option<&Column>, is_past: bool) -> ColumnStyle {
        let mut keys = role.keys().unwrap_or_default();
        let year = column.and_then(|column| column.field.year.as_ref());
        let phrase = |say: &String| {
            let say = self.renamed(say)?;
            Some(match year {
                _ if say.is_empty() => say,
                Some(year) => format!("{} in {year}", in_past(&say)),
                None if is_past && !role.timeless => in_past(&say),
                None => say,
            })
        };
        let case = |case: &Case| {
            let say: Vec<String> = case.say.iter().filter_map(phrase).collect();
            Some(Case { condition: self.renamed(&case.condition)?, say }).filter(|case| !case.say.is_empty())
        };
        match keys.when.iter().map(case).collect() {
            Some(cases) => (keys.when, keys.say) = (cases, keys.say.iter().filter_map(phrase).collect()),
            // Its `say` may be true only where the conditions fail.
            None => keys.forget_wordings(),
        }
        [keys.yes, keys.no] = [&keys.yes, &keys.no].map(|own| own.as_ref().and_then(phrase));
        keys.formula = keys.formula.and_then(|formula| self.renamed(&formula));
        keys.change = keys.change.iter().filter_map(|role| self.column_of(role)).collect();
        let Some(column) = column else { return keys };
        let (found, takes_unit) = (column.keys(), role.measure.is_some() || keys.unit.is_some());
        let unit = column.unit().map(str::to_owned).or(keys.unit);
        keys.unit = unit.filter(|_| takes_unit && column.has_bare_figures());
        // Figures that looked like answers, years or labels are what the role says.
        let is_misread = column.is(&[Kind::YesNo, Kind::Year, Kind::Identifier]) && column.has_bare_figures();
        let is_label = column.header.is_label()
            || column.found.tally.values().any(|cell| cell.len() > 1 && cell.starts_with('0'));
        let is_named = self
            .kind
            .subject
            .iter()
            .flat_map(|own| roles_in(self.kind, own))
            .any(|own| self.roles.get(own).is_some_and(|own| own.name == column.name));
        let is_figure = matches!(role.holds, Holds::Count | Holds::Number) && !is_label && !is_named;
        // Its commas were left out only since it might have been a label.
        keys.number =
            keys.number.or((is_figure && found.number.as_deref() == Some("0")).then(|| "#,##0".to_owned()));
        keys.kind =
            keys.kind.filter(|kind| kind.is_words() != column.has_bare_figures()).or(match role.holds {
                _ if is_figure && is_misread => Some(Kind::Count),
                Holds::Year if !column.holds_dates() => Some(Kind::Year),
                Holds::YesNo => Some(Kind::YesNo),
                _ => None,
            });
        keys
    }

    pub fn style(&self, columns: &[Column], file_noun: Option<&str>) -> Style {
        let kind = self.kind;
        let in_subject = roles_in(kind, self.subject);
        let scene = kind
            .scene
            .iter()
            .find(|role| self.roles.contains_key(role.as_str()) && !in_subject.contains(&role.as_str()));
        let is_past = scene.is_some_and(|role| !self.roles[role.as_str()].is_to_come);
        // A kind that serves any area leaves it to the header to say which.
        let is_broad = ["area", "community"].contains(&kind.noun.as_str());
        let named =
            in_subject.first().map(|role| self.roles[*role]).filter(|_| is_broad && !is_phrase(self.subject));
        let narrower = named.and_then(|column| column.header.subject_noun());
        let narrower = narrower.or(file_noun.filter(|noun| is_broad && Feature::Division.marks(noun)));
        let mut style = Style {
            subject: self
                .roles
                .get(self.subject)
                .map(|column| column.name.to_owned())
                .or_else(|| self.renamed(self.subject)),
            noun: Some(narrower.unwrap_or(&kind.noun).to_owned()),
            scene: scene.and_then(|role| self.column_of(role)),
            ..Style::default()
        };
        for (role, own) in &kind.columns {
            let Some(name) = self.column_of(role) else { continue };
            let mut keys = self.keys_of(own, self.roles.get(role.as_str()).copied(), is_past);
            if in_subject.contains(&role.as_str()) {
                keys.forget_wordings();
                keys.skip = None;
            }
            style.columns.insert(name, keys);
        }
        let sex = columns.iter().find(|column| {
            kind.people && column.header.ends_in("sex gender") && shows_sex(column, style.column(column.name))
        });
        let sex = sex.map(|column| column.name.to_owned());
        style.pronoun = Some(match sex.clone() {
            Some(column) => PronounChoice::By { column },
            None => PronounChoice::Fixed(if kind.people { Pronoun::They } else { Pronoun::It }),
        });
        let is_planned = |role: &&String| !in_subject.contains(&role.as_str()) && Some(*role) != scene;
        let sentence = |roles: &Vec<String>| {
            roles.iter().filter(is_planned).filter_map(|role| self.column_of(role)).collect()
        };
        let mut plan: Vec<Vec<String>> = kind.plan.iter().map(sentence).collect();
        // A column that the kind knows and has no place for is said in its own words, unless the pronoun says it.
        if let Some(sex) =
            sex.filter(|sex| !plan.iter().flatten().any(|name| slot_key(name) == slot_key(sex)))
        {
            style.column_mut(&sex).skip = Some(true);
        }
        plan.retain(|columns| !columns.is_empty());
        style.plan = Some(plan);
        style
    }
}

pub fn shows_sex(column: &Column, keys: Option<&ColumnStyle>) -> bool {
    let is_mapped =
        |cell: &str| keys.is_some_and(|keys| keys.values.keys().any(|own| own.eq_ignore_ascii_case(cell)));
    column.found.tally.is_mostly(&|cell| is_mapped(cell) || Pronoun::of_gender(cell) != Pronoun::Name)
}

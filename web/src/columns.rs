//! A table's columns as chips on a board. The style's plan is the one truth, and the board only shows it.

use shared::{
    english::{humanize, is_plural},
    facts::{GivenFacts, MAX_FACTS, Slot, slot_key},
    plan::Template,
    table::style::{ColumnStyle, Derivation, Kind, Style},
};

use crate::board::{Board, Row};

pub const KINDS: [(Kind, &str); 12] = [
    (Kind::Words, "words"),
    (Kind::Noun, "common noun"),
    (Kind::Person, "person"),
    (Kind::Text, "text as typed"),
    (Kind::YesNo, "yes/no"),
    (Kind::Count, "count"),
    (Kind::Number, "number"),
    (Kind::Amount, "amount"),
    (Kind::Year, "year"),
    (Kind::Date, "date"),
    (Kind::List, "list"),
    (Kind::Identifier, "identifier"),
];

fn is_same(a: &str, b: &str) -> bool {
    slot_key(a) == slot_key(b)
}

pub fn is_subject(style: &Style, name: &str) -> bool {
    style.subject.as_deref().is_some_and(|subject| !subject.contains('{') && is_same(subject, name))
}

pub fn kind_name(style: &Style, name: &str) -> &'static str {
    let kind = style.column(name).and_then(|column| column.kind);
    if is_subject(style, name) {
        "subject"
    } else if let Some(column) = style.column(name).filter(|column| column.is_derived()) {
        column.derivation().map_or("formula", Derivation::key)
    } else {
        KINDS.iter().find(|known| Some(known.0) == kind).map_or("", |known| known.1)
    }
}

/// The subject opens every text, and has a chip only where the plan gives it a place.
pub fn board_of(style: &Style, columns: &[String]) -> Board {
    let columns = style.with_added_columns(columns.to_vec());
    let sentences = style.plan.as_deref().unwrap_or_default();
    let template = Template::named(sentences);
    let mut spare = MAX_FACTS.saturating_sub(sentences.iter().flatten().count());
    let mut has_chip = |name: &&String| {
        template.says(name)
            || !is_subject(style, name) && spare.checked_sub(1).map(|left| spare = left).is_some()
    };
    let names: Vec<&String> = columns.iter().filter(&mut has_chip).take(MAX_FACTS).collect();
    let number = |step: &String| {
        let name = Template::name_of(step);
        Some(format!(
            "{}{}",
            &step[..step.len() - name.len()],
            names.iter().position(|own| is_same(own, name))? + 1
        ))
    };
    let numbered =
        sentences.iter().map(|steps| steps.iter().filter_map(number).collect::<Vec<String>>().join(" "));
    let plan = numbered.filter(|steps| !steps.is_empty()).collect::<Vec<String>>().join(" / ");
    let chips = || GivenFacts::Slots(names.iter().map(|name| Slot::new(name, "")).collect());
    Board::read(chips(), Some(&plan))
        .or_else(|_| Board::read(chips(), Some("")))
        .expect("there is room for the chips")
}

pub fn plan_of(board: &Board) -> Vec<Vec<String>> {
    let step = |id: usize| {
        board.chip(id).map(|chip| format!("{}{}", if chip.value_first { "<" } else { "" }, chip.relation))
    };
    (0..board.sentence_count())
        .map(|index| board.ids_in(Row::Sentence(index)).into_iter().filter_map(step).collect())
        .collect()
}

/// The former subject takes the new one's place in the plan.
pub fn choose_subject(style: &mut Style, former: Option<&str>, subject: &str) {
    style.subject = Some(subject.to_owned());
    let used: Vec<String> = style.subject_columns().into_iter().map(str::to_owned).collect();
    let is_used = |name: &str| used.iter().any(|used| is_same(used, name));
    let Some(plan) = &mut style.plan else { return };
    let mut former = former
        .filter(|former| !former.contains('{') && !is_used(former) && !Template::named(plan).says(former));
    for steps in plan.iter_mut() {
        steps.retain_mut(|step| {
            !is_used(step) || former.take().map(|former| *step = former.to_owned()).is_some()
        });
    }
    plan.push(former.map(str::to_owned).into_iter().collect());
    plan.retain(|steps| !steps.is_empty());
}

/// Whether a suggested wording is worth offering. Of those that use the column's own words, which are made without
/// knowing what they mean, only a few shapes read well whatever they are.
pub fn is_sound(wording: &str, column: &str) -> bool {
    let (wording, name) = (wording.to_lowercase(), humanize(column).to_lowercase());
    let shape = wording.replace(&name, "*");
    let is_counted = is_plural(&name) && shape.contains("{} *") && !shape.contains("the {}");
    let frames = ["a * of {}", "an * of {}", "its * is {}", "its * are {}", "{} as its *", "{} among its *"];
    let is_noun = !shape.starts_with("is *") && !shape.starts_with("was *") && !shape.starts_with('*');
    shape == wording
        || !wording.contains("{}")
        || !is_noun
        || is_counted
        || frames.iter().any(|frame| shape.contains(frame))
}

/// Puts the name on the list, or takes it off.
pub fn toggle_name(names: &mut Vec<String>, name: &str) {
    let count = names.len();
    names.retain(|own| !is_same(own, name));
    names.extend((names.len() == count).then(|| name.to_owned()));
}

/// A message goes after its figure, or where another is there already, into the next sentence.
pub fn add_derived(style: &mut Style, host: &str, name: &str, column: ColumnStyle) {
    let is_sibling = |step: &String| {
        style.column(step).and_then(ColumnStyle::derivation).is_some_and(|own| is_same(own.host(), host))
    };
    let mut plan = style.plan.clone().unwrap_or_default();
    let place = |(sentence, steps): (usize, &Vec<String>)| {
        Some((sentence, steps.iter().rposition(|step| is_same(step, host) || is_sibling(step))?))
    };
    match plan.iter().enumerate().rev().find_map(place) {
        Some((sentence, at)) if is_same(&plan[sentence][at], host) => {
            plan[sentence].insert(at + 1, name.to_owned())
        }
        found => plan.insert(found.map_or(plan.len(), |(sentence, _)| sentence + 1), vec![name.to_owned()]),
    }
    (style.plan, *style.column_mut(name)) = (Some(plan), column);
}

/// What is computed from it goes too, and so does each wording and condition that needs it.
pub fn remove_derived(style: &mut Style, name: &str) {
    let needs_it = |column: &ColumnStyle| {
        column.names().iter().any(|(_, own)| {
            is_same(own, name) || own.rsplit_once('.').is_some_and(|(own, _)| is_same(own, name))
        })
    };
    style.columns.retain(|own, _| !is_same(own, name));
    style.lead.take_if(|lead| is_same(lead, name));
    style
        .plan
        .iter_mut()
        .flatten()
        .chain([&mut style.optional])
        .for_each(|names| names.retain(|own| !is_same(own, name)));
    style.plan.iter_mut().for_each(|plan| plan.retain(|steps| !steps.is_empty()));
    for column in style.columns.values_mut() {
        column.say.retain(|say| !needs_it(&ColumnStyle { say: vec![say.clone()], ..ColumnStyle::default() }));
        column
            .when
            .retain(|case| !needs_it(&ColumnStyle { when: vec![case.clone()], ..ColumnStyle::default() }));
    }
    style.texts.values_mut().for_each(|text| remove_derived(text, name));
    while let Some(user) =
        style.columns.iter().find(|(_, column)| needs_it(column)).map(|(own, _)| own.clone())
    {
        remove_derived(style, &user);
    }
}

#[test]
fn a_derived_column_comes_beside_its_figure_and_leaves_a_sound_style() {
    let mut style = Style::from_toml("plan = [['rate', 'size'], ['area']]\n[columns]\nrate.formula = 'size / area'\nsize.say = ['has {} at {rate}', 'has {}']").unwrap();
    for key in ["versus", "rank"] {
        let (name, column) = style.idea(key, "rate", None);
        add_derived(&mut style, "rate", &name, column);
    }
    assert_eq!(
        style.plan.clone().unwrap().concat(),
        ["rate", "rate comparison", "size", "rate rank", "area"]
    );
    remove_derived(&mut style, "rate");
    assert_eq!(style, Style::from_toml("plan = [['size'], ['area']]\ncolumns.size.say = 'has {}'").unwrap());
}

#[test]
fn the_board_and_the_plan_say_the_same() {
    let columns = ["name", "Home Town", "age", "salary"].map(str::to_owned);
    let mut style = Style::from_toml("subject = 'name'\nplan = [['age'], ['home_town']]").unwrap();
    let mut board = board_of(&style, &columns);
    assert_eq!((board.plan().as_str(), board.ids_in(Row::Unsaid)), ("2 / 1", vec![2]));
    board.place(1, Row::Unsaid, None);
    board.place(2, Row::Sentence(0), Some(0));
    style.plan = Some(plan_of(&board));
    choose_subject(&mut style, Some("name"), "Home Town");
    assert_eq!(style.plan.unwrap(), [["salary", "name"]]);
}

#[test]
fn a_wording_that_only_guesses_at_its_column_is_not_offered() {
    for (wording, column, is_offered) in [
        ("grossed {} worldwide", "worldwide_gross", true),
        ("had a worldwide gross of {}", "worldwide_gross", true),
        ("is in the {} worldwide gross", "worldwide_gross", false),
        ("has {} worldwide gross", "worldwide_gross", false),
        ("has a worldwide gross count of {}", "worldwide_gross", false),
        ("has {} seats", "Seats", true),
        ("was founded in {}", "founded", true),
    ] {
        assert_eq!(is_sound(wording, column), is_offered, "{wording}");
    }
}

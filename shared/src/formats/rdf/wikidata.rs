//! Wikidata's exports, in which each fact stands once as a plain triple and once as a statement's node.

use std::collections::{HashMap, HashSet};

use super::{labels::Labels, store::Store, terms::literal_text};
use crate::{
    english::plural,
    formats::statements::{BySubject, Statement},
    value::{Date, Qualifier, Value},
};

const ONTOLOGY: &str = "http://wikiba.se/ontology#";

/// Whether an address stands for a value that exists and that nobody knows.
pub fn is_unknown_value(address: &str) -> bool {
    address.contains("/.well-known/genid/")
}

/// Wikidata stores a bare year as its first day, so only the year is sure.
pub fn year_of_new_years_day(time: &str) -> Option<String> {
    time.ends_with("-01-01T00:00:00Z").then(|| with_precision(time, 9))?
}

/// Wikidata's precisions count from 11 for a day down to 7 for a century.
fn with_precision(time: &str, precision: u8) -> Option<String> {
    let date = Date::parse(time)?;
    let span = |first: i32, years: i32| Date {
        qualifier: Some(Qualifier::Until(first + years - 1)),
        ..Date::of_year(first)
    };
    let date = match precision {
        11.. => date,
        10 => Date { day: None, ..date },
        9 => Date::of_year(date.year),
        8 if date.year > 0 => span(date.year / 10 * 10, 10),
        7 if date.year > 0 => span((date.year - 1) / 100 * 100 + 1, 100),
        _ => Date { qualifier: Some(Qualifier::About), ..Date::of_year(date.year) },
    };
    Some(Value::of_date(date).written())
}

fn is_direct(store: &Store, predicate: u32) -> bool {
    store.namespace(predicate).ends_with("/prop/direct/")
}

/// The entity that holds the label of a plain triple's property.
pub fn property_entity(store: &mut Store, predicate: u32) -> u32 {
    store.iri(&store.address(predicate).replace("/prop/direct/", "/entity/"))
}

/// A statement's node, as a plain triple would have it.
struct Claim {
    /// With the property that leads to the node.
    statement: Statement,
    /// The value with its precision or its unit.
    refined: Option<String>,
    is_best: bool,
}

fn claims(store: &Store, labels: &Labels) -> Vec<Claim> {
    let by_subject = BySubject::new(&store.statements, store.term_count());
    let of = |node: u32| by_subject.of(node).iter().map(|&place| &store.statements[place as usize]);
    let under = |node: u32, namespace: &str| {
        of(node).find(|own| store.namespace(own.predicate).ends_with(namespace)).map(|own| own.object)
    };
    let field =
        |node: u32, name: &str| of(node).find(|own| store.text(own.predicate) == name).map(|own| own.object);
    let claim = |link: &Statement| {
        let node = Some(link.object).filter(|&node| store.namespace(node).ends_with("/entity/statement/"))?;
        let object = under(node, "/prop/statement/")?;
        let refined =
            under(node, "/prop/statement/value/").and_then(|value| match field(value, "timePrecision") {
                Some(precision) => with_precision(store.text(object), store.text(precision).parse().ok()?),
                None => {
                    let unit = labels.of(store, field(value, "quantityUnit")?).filter(|unit| *unit != "1")?;
                    let amount = literal_text(store.text(object), "http://www.w3.org/2001/XMLSchema#decimal");
                    Some(format!("{amount} {}", if amount == "1" { unit.to_owned() } else { plural(unit) }))
                }
            });
        let is_best =
            field(node, "rank").is_none() || of(node).any(|own| store.text(own.object) == "BestRank");
        Some(Claim { statement: Statement { object, ..*link }, refined, is_best })
    };
    store.statements.iter().filter_map(claim).collect()
}

/// Leaves only the entities' plain triples, each with its precision and unit. Gives whether there was more.
pub fn simplify(store: &mut Store, labels: &Labels) -> bool {
    let is_own = |namespace: &str| {
        namespace == ONTOLOGY
            || namespace.contains("wikidata.org/prop/")
            || namespace.ends_with("/prop/direct/")
    };
    if !store.statements.iter().any(|statement| is_own(store.namespace(statement.predicate))) {
        return false;
    }
    let claims = claims(store, labels);
    let plain: HashSet<(u32, u32)> =
        store.statements.iter().map(|own| (own.subject, own.predicate)).collect();
    let mut refined: HashMap<(u32, u32, u32), u32> = HashMap::new();
    for Claim { statement, refined: value, is_best } in claims {
        let predicate = store.iri(&store.address(statement.predicate).replace("/prop/", "/prop/direct/"));
        if is_best && !plain.contains(&(statement.subject, predicate)) {
            store.statements.push(Statement { predicate, ..statement });
        }
        refined.extend(
            value
                .filter(|_| is_best)
                .map(|value| ((statement.subject, predicate, statement.object), store.plain(&value))),
        );
    }
    for place in 0..store.statements.len() {
        let Statement { subject, predicate, object, .. } = store.statements[place];
        let year = || year_of_new_years_day(store.text(object)).filter(|_| is_direct(store, predicate));
        store.statements[place].object = match (refined.get(&(subject, predicate, object)), year()) {
            (Some(&value), _) => value,
            (None, Some(year)) => store.plain(&year),
            (None, None) => object,
        };
    }
    // Sitelinks and the export's own record are about an entity. Identifiers in other databases are no prose.
    let (mut apart, mut identifiers) = (HashSet::<u32>::new(), HashSet::<String>::new());
    for &Statement { subject, predicate, object, .. } in &store.statements {
        match (store.text(predicate), store.text(object)) {
            ("about" | "wikiGroup" | "onProperty", _) => _ = apart.insert(subject),
            ("propertyType", "ExternalId" | "CommonsMedia") => {
                _ = identifiers.insert(store.text(subject).to_owned())
            }
            _ => {}
        }
    }
    let before = store.statements.len();
    store.retain(|store, &Statement { subject, predicate, object, .. }| {
        let namespace = store.namespace(subject);
        let is_entity = namespace.ends_with("/entity/");
        let is_apparatus =
            ["/entity/statement/", "wikidata.org/", "wikiba.se/"].iter().any(|part| namespace.contains(part))
                || apart.contains(&subject);
        let is_fact = match is_direct(store, predicate) {
            true => !identifiers.contains(store.text(predicate)) && !store.text(subject).starts_with('P'),
            false => {
                !store.namespace(predicate).contains("/prop/")
                    && store.namespace(predicate) != ONTOLOGY
                    && store.namespace(object) != ONTOLOGY
                    && !store.namespace(object).ends_with("/prop/novalue/")
                    && !["description", "altLabel", "name", "label", "prefLabel", "version", "dateModified"]
                        .contains(&store.text(predicate))
            }
        };
        if is_entity { is_fact } else { !is_apparatus }
    });
    store.statements.len() < before
}

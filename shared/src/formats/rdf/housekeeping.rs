//! The triples that serve a database and tell a reader nothing, and those that are prose already.

use indexmap::IndexSet;

use super::{store::Store, terms::RDF_TYPE};
use crate::{facts::MAX_VALUE_CHARS, formats::statements::Statement, table::style::Style};

const PROPERTIES: &str = "sameAs seeAlso differentFrom isDefinedBy wasDerivedFrom isPrimaryTopicOf primaryTopic mainEntityOfPage \
    thumbnail depiction hypernym wordnet_type imageSize potentialAction";
const PROSE_PROPERTIES: &str = "abstract comment description articleBody reviewBody";
/// Classes from these only repeat DBpedia's own, or are true of anything.
const OTHER_CLASSES: [&str; 5] = [
    "w3.org/2002/07/owl#",
    "/class/yago/",
    "wikidata.org/entity/",
    "ontologydesignpatterns.org",
    "umbel.org",
];
const PROSE_WORDS: usize = 8;
const MAX_NAMED: usize = 8;

fn is_left_out(store: &Store, &Statement { predicate, object, .. }: &Statement) -> bool {
    let (name, value) = (store.text(predicate), store.text(object));
    let is_in = |list: &str| list.split(' ').any(|listed| listed == name);
    let is_prose = value.chars().nth(MAX_VALUE_CHARS).is_some()
        || is_in(PROSE_PROPERTIES) && value.split(' ').count() >= PROSE_WORDS;
    is_in(PROPERTIES)
        || name.starts_with("wikiPage")
        || name == "abstract"
        || name == "subject" && value.starts_with("Category:")
        || store.is_literal(object) && is_prose
        || name == "type"
            && store.address(predicate) == RDF_TYPE
            && OTHER_CLASSES.iter().any(|part| store.namespace(object).contains(part))
}

/// Takes them out, unless the `style` names their property, and gives a note of them.
pub fn remove(store: &mut Store, style: &Style) -> Option<String> {
    let mut names: IndexSet<String> = IndexSet::new();
    let is_wanted = |name: &str| {
        style.column(name).is_some() || style.plan.iter().flatten().flatten().any(|step| step == name)
    };
    store.retain(|store, statement| {
        let name = store.text(statement.predicate);
        let is_kept = !is_left_out(store, statement) || is_wanted(name);
        if !is_kept && !names.contains(name) {
            names.insert(name.to_owned());
        }
        is_kept
    });
    let named = names.iter().take(MAX_NAMED).map(String::as_str).collect::<Vec<&str>>().join(", ");
    let more = if names.len() > MAX_NAMED { " and others" } else { "" };
    (!names.is_empty())
        .then(|| format!("housekeeping and prose are left out, unless a style names them: {named}{more}"))
}

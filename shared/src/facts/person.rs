//! A first guess at which entities are people. The papers' Transformers were trained with it, so it must not change.

use super::Graph;

/// A predicate with one of these words has a person as its subject.
const PERSONAL: &str = "birth birthday birthplace born death died mater occupation profession nationality \
    citizenship club youthclub spouse married party instrument job employer salary surname gender sibling \
    injured studied graduated retirement";
/// A predicate or column that ends in one of these has a person as its value.
const ROLES: &str = "person leader president mayor chairman chairperson chancellor dean rector manager coach \
    captain goalkeeper scorer player athlete referee author writer editor director composer designer \
    discoverer founder creator teacher tutor student advisor speaker candidate employee patient doctor \
    spouse child commander pilot starring monarch minister governor";
const TITLES: &str = "Dr Mr Mrs Ms Miss Prof Sir Dame";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub(crate) fn has_title(name: &str) -> bool {
    name.split_once(' ').is_some_and(|(title, _)| is_in(TITLES, title.trim_end_matches('.')))
}

pub(super) fn is_person(graph: &Graph, entity: usize) -> bool {
    has_title(&graph.entities[entity].text)
        || graph.edges.iter().any(|edge| {
            let mut words = edge.predicate.split(' ');
            edge.subject == Some(entity)
                && edge.object != entity
                && words.clone().any(|word| is_in(PERSONAL, word))
                || edge.object == entity && words.next_back().is_some_and(|word| is_in(ROLES, word))
        })
}

#[test]
fn tells_people_by_their_facts() {
    let people = |facts: &str| {
        let entities = Graph::new(&facts.parse().unwrap()).entities.into_iter();
        entities.filter(|entity| entity.is_person).map(|entity| entity.value.text).collect::<Vec<_>>()
    };
    assert_eq!(people("Ada|birthPlace|Łódź; Łódź|mayor|Bo; Łódź|river|Ner"), ["Ada", "Bo"]);
    assert_eq!(people("player[Tess], points[27]"), ["Tess"]);
    assert_eq!(people("name[Dr. Wu], room[4]"), ["Dr. Wu"]);
    assert!(people("club[Harbour FC], wins[3]").is_empty());
}

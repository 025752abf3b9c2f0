//! One plan for many rows, by the names of their facts.

use super::{Plan, PlanError, Step};
use crate::facts::{Facts, Graph, slot_key};

pub struct Template {
    /// Each sentence's fields by their keys, and whether their values come first.
    sentences: Vec<Vec<(String, bool)>>,
    /// The fields that it leaves unsaid on purpose. Any other subject opens the text.
    unsaid: Vec<String>,
}

impl Template {
    /// `plan` counts the slots or predicates in `names`.
    pub fn numbered(names: &[impl AsRef<str>], plan: &str) -> Result<Self, PlanError> {
        let (plan, keys): (Plan, Vec<String>) =
            (Plan::parse(plan, names.len())?, names.iter().map(|name| slot_key(name.as_ref())).collect());
        let field = |step: &Step| (keys[step.fact].clone(), step.value_first);
        Ok(Self {
            sentences: plan.sentences().iter().map(|steps| steps.iter().map(field).collect()).collect(),
            unsaid: (0..keys.len())
                .filter(|&fact| plan.place(fact).is_none())
                .map(|fact| keys[fact].clone())
                .collect(),
        })
    }

    /// Each sentence's names, with `<` before one whose value comes first.
    pub fn named(sentences: &[Vec<String>]) -> Self {
        let field = |step: &String| (slot_key(Self::name_of(step)), Self::name_of(step) != step);
        Self {
            sentences: sentences.iter().map(|steps| steps.iter().map(field).collect()).collect(),
            unsaid: Vec::new(),
        }
    }

    /// A step of a named plan without its `<`. One before a figure belongs to the name, as in "<18".
    pub fn name_of(step: &str) -> &str {
        step.strip_prefix('<').filter(|name| name.starts_with(char::is_alphabetic)).unwrap_or(step)
    }

    /// Of the fields that it says.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.sentences.iter().flatten().map(|field| field.0.as_str())
    }

    pub fn says(&self, name: &str) -> bool {
        let key = slot_key(name);
        self.keys().any(|own| own == key)
    }

    /// Skips the fields that these facts lack, and says each value of one that has several.
    pub fn plan_for(&self, facts: &Facts) -> Result<Plan, PlanError> {
        let (keys, graph): (Vec<String>, Graph) =
            (facts.relations().into_iter().map(slot_key).collect(), Graph::new(facts));
        let subject = (0..keys.len()).find(|&fact| graph.names_subject(fact));
        self.plan_of(&keys.iter().map(String::as_str).collect::<Vec<&str>>(), subject, &|fact| {
            graph.can_flip(fact)
        })
    }

    /// The same, of the facts that have these keys.
    pub fn plan_of(
        &self,
        keys: &[&str],
        subject: Option<usize>,
        can_flip: &dyn Fn(usize) -> bool,
    ) -> Result<Plan, PlanError> {
        let steps = |(key, value_first): &(String, bool)| {
            let own = (0..keys.len()).filter(|&fact| keys[fact] == key);
            own.map(|fact| Step { fact, value_first: *value_first && can_flip(fact) }).collect::<Vec<Step>>()
        };
        let mut sentences: Vec<Vec<Step>> =
            self.sentences.iter().map(|fields| fields.iter().flat_map(steps).collect()).collect();
        sentences.retain(|steps| !steps.is_empty());
        let opener =
            subject.filter(|&fact| !self.says(keys[fact]) && self.unsaid.iter().all(|key| key != keys[fact]));
        sentences.splice(0..0, opener.map(|fact| vec![fact.into()]));
        // A name that has lost its companions would make an empty sentence.
        if let [first, _, ..] = &sentences[..]
            && matches!(first[..], [only] if Some(only.fact) == subject)
            && (opener.is_some() || self.sentences[0].len() > 1)
        {
            let second = sentences.remove(1);
            sentences[0].extend(second);
        }
        Plan::new(sentences, keys.len())
    }
}

#[test]
fn follows_names_and_not_numbers() {
    let plan =
        |template: &Template, facts: &str| template.plan_for(&facts.parse().unwrap()).unwrap().to_string();
    let numbered = Template::numbered(&["name", "price", "colour", "sku"], "1 3 / 2").unwrap();
    assert_eq!(plan(&numbered, "name[A], Colour[red], Colour[blue], sku[7]"), "1 2 3");
    assert_eq!(plan(&numbered, "size[9], name[A], colour[red], price[3]"), "2 3 / 4");
    assert_eq!(plan(&numbered, "name[A], price[3]"), "1 2");
    let named = Template::named(&[vec!["<price".into()], vec!["colour".into()]]);
    assert_eq!(plan(&named, "colour[red], name[A], price[3]"), "2 3 / 1");
    assert_eq!(plan(&named, "A | colour | red; A | price | 3"), "<2 / 1");
}

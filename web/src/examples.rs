//! The examples that the page offers.

use serde::Deserialize;
use shared::{facts::Facts, plan::Plan};

use crate::board::Board;

#[derive(Clone, Deserialize)]
pub struct Example {
    pub title: String,
    pub model: String,
    facts: String,
    plan: String,
}

impl Example {
    pub fn all() -> Vec<Self> {
        serde_json::from_str(include_str!("../../public/examples.json")).expect("the examples are valid")
    }

    pub fn board(&self) -> Board {
        let facts: Facts = self.facts.parse().expect("the examples' facts are valid");
        Board::new(&facts, &Plan::parse(&self.plan, facts.count()).expect("the examples' plans are valid"))
    }
}

#[test]
fn each_example_opens_with_its_plan() {
    for example in Example::all() {
        assert_eq!(example.board().plan(), example.plan);
    }
}

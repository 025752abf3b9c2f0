//! The visitor's own boards, kept when an example, a lesson or a link takes their place.

use shared::generate::GivenFacts;

use crate::{link::Link, work::Work};

/// Of the boards that only rearrange one of the site's. A board with typed facts is never dropped.
const MAX_REARRANGED: usize = 4;

/// The latest first.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Shelf(Vec<Work>);

impl Shelf {
    /// From a link's fragment on each line.
    pub fn read(stored: &str) -> Self {
        Self(stored.lines().filter_map(|line| Link::read(line, "").ok()).map(|link| link.work).collect())
    }

    pub fn write(&self) -> String {
        self.0.iter().map(|work| Link::of(work.clone()).write() + "\n").collect()
    }

    /// Takes `taken` off the shelf, and puts `left` on it. `sites` are the facts of the examples and lessons.
    pub fn exchange(&mut self, left: Option<Work>, taken: &Work, sites: &[GivenFacts]) {
        if let Some(left) = left {
            self.0.retain(|work| !work.has_board_of(&left));
            self.0.insert(0, left);
        }
        let mut rearranged = 0;
        self.0.retain(|work| {
            let is_typed = !sites.contains(&work.board.facts());
            rearranged += usize::from(!is_typed);
            !work.has_board_of(taken) && (is_typed || rearranged <= MAX_REARRANGED)
        });
    }

    pub fn boards(&self) -> &[Work] {
        &self.0
    }

    /// Each under a name of its own, and the typed ones first. Those about one thing are numbered from the earliest.
    pub fn labelled(&self, sites: &[GivenFacts]) -> Vec<(String, Work)> {
        let label = |work: &Work| {
            let whose = if sites.contains(&work.board.facts()) { "Your plan" } else { "Yours" };
            format!("{whose}: {}", work.board.topic())
        };
        let (mut all, mut typed) = (Vec::new(), 0);
        for (index, work) in self.0.iter().enumerate() {
            let name = label(work);
            let earlier = self.0[index + 1..].iter().filter(|other| label(other) == name).count();
            let place = if name.starts_with("Yours") { typed } else { all.len() };
            typed += usize::from(name.starts_with("Yours"));
            all.insert(
                place,
                (if earlier > 0 { format!("{name} ({})", earlier + 1) } else { name }, work.clone()),
            );
        }
        all
    }
}

#[test]
fn a_typed_board_is_never_pushed_out_and_no_two_share_a_label() {
    let work = |facts: &str| Link::read(&format!("facts={facts}"), "writer").unwrap().work;
    let examples: Vec<Work> = (0..9).map(|number| work(&format!("name[Pub+{number}]"))).collect();
    let sites: Vec<GivenFacts> = examples.iter().map(|example| example.board.facts()).collect();
    let typed = ["name[Ember]", "name[Ember],area[riverside]", "name[Ember]"].map(work);
    let mut shelf = Shelf::default();
    for left in typed.iter().chain(&examples[1..]) {
        shelf.exchange(Some(left.clone()), &examples[0], &sites);
        shelf = Shelf::read(&shelf.write());
    }
    let labels: Vec<String> = shelf.labelled(&sites).into_iter().map(|(label, _)| label).collect();
    assert_eq!(labels[..3], ["Yours: Ember (2)", "Yours: Ember", "Your plan: Pub 8"]);
    assert_eq!(labels.len(), 2 + MAX_REARRANGED);
    shelf.exchange(None, &typed[1], &sites);
    assert!(!shelf.boards().contains(&typed[1]) && shelf.boards().contains(&typed[0]));
}

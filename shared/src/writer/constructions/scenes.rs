//! A year or a date that opens a sentence, and holds of all of it: "In 2013, …".

use super::items::{Item, Items};
use crate::writer::part::Part;

impl Items<'_> {
    pub(super) fn opening_scene(&self, scene: &Item) -> Vec<Part> {
        [self.fill(scene, &self.lexicon.setting(scene.facts[0])), Part::words(",")].concat()
    }
}

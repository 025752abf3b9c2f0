//! A value that the text comes back to, by what it is to its subject: "its author", "the region".

use super::items::Items;
use crate::writer::referent::{Case, Role};

impl Items<'_> {
    /// The words for the subject of the item at `index`, and whether they go before its surname.
    pub(super) fn by_role(&self, index: usize) -> Option<(&str, bool)> {
        let (lexicon, item) = (self.lexicon, &self.items[index]);
        let Role { fact, owned, definite } = self.referent(item.subject).role.as_ref()?;
        let said: Vec<usize> = self.said_before(index).map(|(fact, _)| fact).collect();
        let (owner, is_just_said) = (lexicon.subject_of(*fact), said.last() == Some(fact));
        // "Its capital's mayor" and "the capital is its capital" are worse than a name.
        if !said.contains(fact) || item.values.contains(&owner) || item.is_kind() {
            return None;
        }
        let is_owner_clear = match index {
            0 => lexicon.clear_topic(self.script) == Some(owner) && self.referent(owner).pronoun.is_some(),
            _ => self.is_in_focus(owner, index, Case::Possessive),
        };
        let definite = definite.as_deref().filter(|_| is_just_said);
        definite.or(owned.as_deref().filter(|_| is_owner_clear)).map(|words| (words, !is_just_said))
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn ties_an_aside_to_the_topic() {
        let facts = "Tides: author = Bo Lind; Bo Lind > place of birth = Leeds; publisher = Tern Ltd";
        assert_eq!(
            best(facts, "1 / 3 2"),
            "Tides was written by Bo Lind. It was published by Tern Ltd, and its author was born in Leeds."
        );
        assert_eq!(best(facts, "1 / 2"), "Tides was written by Bo Lind. Lind was born in Leeds.");
        assert!(!builds(facts, "3 2", "Tides was published by Tern Ltd, and its author was born in Leeds."));
    }

    #[test]
    fn picks_out_no_one_of_several() {
        let facts = "Tides: author = Bo Lind; author = Ines Roca; Bo Lind > place of birth = Leeds; number of pages = 90";
        assert!(!builds(facts, "1 2 / 4 3", "It has 90 pages, and its author was born in Leeds."));
    }

    #[test]
    fn takes_the_only_just_after_the_value() {
        let facts = "Plum bun: region = Galicia; Galicia > country = Spain; sold in = Tuscany";
        assert!(builds(facts, "1 / 2", "The region is in Spain."));
        assert!(!builds(facts, "1 3 / 2", "The region is in Spain."));
    }
}

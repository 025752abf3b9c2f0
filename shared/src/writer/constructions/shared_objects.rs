//! Verbs that share one object: "was written and directed by Bo Lind", and "Bo Lind wrote and directed it".

use super::items::{Item, Items, Precedent};
use crate::{english::Clause, writer::lattice::Cost};

const MAX_VERBS: usize = 3;

/// "was directed by _" as "was directed" and "by _".
fn around_object(clause: &Clause) -> Option<(Clause, String)> {
    let direct =
        || matches!(clause.rest.as_str(), "_" | "@").then(|| (clause.with_rest(""), clause.rest.clone()));
    let oblique = clause.around_preposition().map(|(verb, preposition)| (verb, format!("{preposition} _")));
    oblique.or_else(direct).filter(|(verb, _)| verb.has_full_verb() && verb.rest.is_empty())
}

impl Items<'_> {
    /// Each clause for the item at `index` and some after it, with its cost and the last of those items.
    pub(super) fn with_shared_object(
        &self,
        index: usize,
        clauses: impl Fn(&Item) -> Vec<(Clause, Cost)>,
    ) -> Vec<(Clause, Cost, usize)> {
        let first = &self.items[index];
        // A field that comes again needs its "also".
        let is_alike = |item: &&Item| {
            (item.subject, &item.values, item.is_flipped) == (first.subject, &first.values, first.is_flipped)
                && item.values.len() == 1
                && item.precedent != Precedent::SameField
                && !item.is_verbatim()
        };
        let run: Vec<&Item> = self.items[index..].iter().take(MAX_VERBS).take_while(is_alike).collect();
        let mut all = Vec::new();
        for (clause, mut cost) in if run.len() > 1 { clauses(first) } else { Vec::new() } {
            let Some((verb, object)) = around_object(&clause) else { continue };
            let (mut verbs, mut between) = (vec![verb.clone()], String::new());
            for (item, last) in run[1..].iter().zip(index + 1..) {
                let fitting = clauses(item).into_iter().find_map(|(clause, cost)| {
                    let (next, own) = around_object(&clause)?;
                    // Only "was born and died in" mixes the voices.
                    let is_parallel = next.is_passive == verb.is_passive || verb.is_passive && run.len() == 2;
                    let is_new = verbs.iter().all(|said| said.verb != next.verb);
                    (own == object && next.tense == verb.tense && is_parallel && is_new)
                        .then_some((next, cost))
                });
                let Some((next, own_cost)) = fitting else { break };
                let words = match next.is_passive {
                    true => next.reduced(),
                    false if item.is_flipped => {
                        next.inflected(self.is_past(item), self.has_plural_value(item)).to_string()
                    }
                    false => self.inflected(item, &next).to_string(),
                };
                cost += own_cost;
                // Never "was born and died in Leeds and died in 1999".
                if self.items.get(last + 1).is_none_or(|after| !after.lead.has_verb_of(&next)) {
                    all.push((verb.with_rest(&format!("{between}and {words} {object}")), cost, last));
                }
                between += &format!(", {words} ");
                verbs.push(next);
            }
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn says_one_maker_once() {
        let facts = "Night Ferry: instance of = film; screenwriter = Bo Lind; director = Bo Lind; producer = Bo Lind; film editor = Ines Roca";
        assert_eq!(best(facts, "2 3"), "Night Ferry was written and directed by Bo Lind.");
        assert_eq!(
            best(facts, "1 2 3 4"),
            "Night Ferry is a film written, directed and produced by Bo Lind."
        );
        assert_eq!(best(facts, "<2 <3"), "Bo Lind wrote and directed Night Ferry.");
        assert!(!builds(facts, "3 5", "Night Ferry was directed and edited by Ines Roca."));
    }

    #[test]
    fn shares_one_preposition_and_no_date() {
        let facts = "Ada Quill: place of birth = Leeds; place of death = Leeds; employer = Leeds; date of death = 1902";
        assert_eq!(best(facts, "1 2"), "Ada Quill was born and died in Leeds.");
        assert!(!builds(facts, "1 2 4", "Ada Quill was born and died in Leeds in 1902."));
        assert!(!builds(facts, "1 3", "Ada Quill was born and worked for Leeds."));
    }
}

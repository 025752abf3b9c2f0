//! The last resort of a flipped item: "Leeds is where she was born".

use super::items::{Item, Items};
use crate::{
    english::{Clause, is_article},
    value::Type,
    writer::phrasebook::ValueType,
};

impl Items<'_> {
    /// What follows the value, with `@` for the subject.
    pub(super) fn cleft(&self, item: &Item) -> Option<Clause> {
        let (say, _) = item.says.first().filter(|say| say.1 == 0)?;
        let (wording, ty) = (item.wording(), item.worded.ty);
        let is_place = self.lexicon.value_is(item.facts[0], ValueType::Place);
        let (link, verb) = match say.around_preposition() {
            Some((verb, "in" | "at" | "on")) if ty.is_date() && wording.takes_dates() => ("when", verb),
            Some((verb, preposition @ ("in" | "at")))
                if is_place || preposition == "at" && ty == Type::Name =>
            {
                ("where", verb)
            }
            around => {
                let before =
                    say.rest.strip_suffix('_').filter(|before| before.is_empty() || before.ends_with(' '))?;
                let words: Vec<&str> = before.split_whitespace().collect();
                let words = words.strip_suffix(&["a"]).unwrap_or(&words);
                let is_whole = around.is_some()
                    || words.is_empty() && !say.is_of("have")
                    || !words.is_empty() && !item.is_verbatim() && !words.iter().any(|word| is_article(word));
                let is_person =
                    self.referent(item.values[0]).is_person || wording.value_types == [ValueType::Person];
                (if is_person { "who" } else { "what" }, is_whole.then(|| say.with_rest(&words.join(" ")))?)
            }
        };
        Some(Clause::parse("is").with_rest(&format!("{link} @ {}", self.inflected(item, &verb))))
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn calls_no_thing_who() {
        let facts = "Ada Quill: makes = teapots; gender = female";
        assert_eq!(best(facts, "<1"), "Teapots are what Ada Quill makes.");
        assert!(!builds(facts, "<1", "Teapots are who Ada Quill makes."));
    }
}

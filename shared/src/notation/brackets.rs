//! Leng et al.'s notation (their section 2.2): `A [> p > B [> q > C]] <SNT>`.
//!
//! `[> p > B]` makes B the object of the entity before the bracket, and `[< p < B]` makes B its
//! subject. `[B < p <] A` puts A's value first. A semicolon starts an unconnected tree within a
//! sentence, and a backslash keeps a mark as part of a value.

use super::NotationError;
use crate::{
    facts::{Facts, FactsError, Graph, MAX_FACTS, Triple, Triples, excerpt, without_markup},
    plan::{Plan, Step},
};

const SENTENCE_END: &str = "<SNT>";
const MARKS: [char; 5] = ['[', ']', '<', '>', ';'];

/// Whether `text` has an arrow's two marks inside a bracket, which a record's `price[< 20]` does not.
pub fn is_used_in(text: &str) -> bool {
    let has_arrow = |bracket: &str| {
        let inside = bracket.split(']').next().unwrap_or_default().trim();
        let is_arrow = |mark: char| {
            inside.matches(mark).count() >= 2 && (inside.starts_with(mark) || inside.ends_with('<'))
        };
        is_arrow('<') || is_arrow('>')
    };
    !text.contains(" | ") && (text.contains(SENTENCE_END) || text.split('[').skip(1).any(has_arrow))
}

/// One unit of the notation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Item {
    /// By its index in the graph.
    Entity(usize),
    /// By the index of its fact.
    Predicate(usize),
    Mark(&'static str),
}

impl Item {
    pub const SENTENCE_END: Self = Self::Mark(SENTENCE_END);
}

/// The notation of a plan of triples.
pub fn items(graph: &Graph, plan: &Plan) -> Vec<Item> {
    let close = |count: usize| std::iter::repeat_n(Item::Mark("]"), count);
    let mut items = Vec::new();
    for steps in plan.sentences() {
        // The entities from the root down to the last one written, each but the root in an open bracket.
        let mut path: Vec<usize> = Vec::new();
        for step in steps {
            let [from, to] = step.ends(graph).map(|end| end.expect("a triple has a subject"));
            let marks = if step.value_first { ["[<", "<"] } else { ["[>", ">"] };
            let depth = path.iter().rposition(|&entity| entity == from).map(|index| index + 1);
            items.extend(close(path.len().saturating_sub(depth.unwrap_or(1))));
            if depth.is_none() {
                items.extend((!path.is_empty()).then_some(Item::Mark(";")));
                items.push(Item::Entity(from));
                path = vec![from];
            }
            path.truncate(depth.unwrap_or(1));
            items.extend([
                Item::Mark(marks[0]),
                Item::Predicate(step.fact),
                Item::Mark(marks[1]),
                Item::Entity(to),
            ]);
            path.push(to);
        }
        items.extend(close(path.len() - 1).chain([Item::SENTENCE_END]));
    }
    items
}

pub fn write(triples: &Triples, plan: &Plan) -> String {
    let escape = |text: &str| {
        let is_special = |c: char| MARKS.contains(&c) || "\\_\"|".contains(c);
        text.chars().flat_map(|c| is_special(c).then_some('\\').into_iter().chain([c])).collect::<String>()
    };
    let graph = Graph::new(&Facts::Triples(triples.clone()));
    // The graph spells dates out, and the notation keeps them as given.
    let mut names: Vec<&str> = vec![""; graph.entities.len()];
    for (edge, triple) in graph.edges.iter().zip(triples.as_slice()) {
        edge.subject.inspect(|&subject| names[subject] = &triple.subject);
        names[edge.object] = &triple.object;
    }
    let spell = |item: Item| match item {
        Item::Entity(entity) => format!(" {}", escape(names[entity])),
        Item::Predicate(fact) => format!(" {}", escape(&triples.as_slice()[fact].predicate)),
        Item::Mark("]") => "]".to_owned(),
        Item::Mark(mark) => format!(" {mark}"),
    };
    items(&graph, plan).into_iter().map(spell).collect::<String>().trim_start().to_owned()
}

/// The triples in the order written, and their plan.
pub fn read(text: &str) -> Result<(Triples, Plan), NotationError> {
    let text = text.replace("⟨SNT⟩", SENTENCE_END);
    let mut reader = Reader { rest: text.trim(), triples: Vec::new(), steps: Vec::new() };
    let mut sentences = Vec::new();
    while !reader.rest.is_empty() {
        reader.tree()?;
        if !reader.eat(";") {
            if !reader.rest.is_empty() {
                reader.expect(SENTENCE_END)?;
            }
            sentences.push(std::mem::take(&mut reader.steps));
        } else if reader.rest.is_empty() {
            return Err(reader.expected("a value"));
        }
    }
    let count = reader.triples.len();
    Ok((Triples::new(reader.triples)?, Plan::new(sentences, count)?))
}

struct Reader<'a> {
    rest: &'a str,
    triples: Vec<Triple>,
    steps: Vec<Step>,
}

impl Reader<'_> {
    fn expected(&self, what: &'static str) -> NotationError {
        NotationError::Expected {
            what,
            at: if self.rest.is_empty() {
                "the end".to_owned()
            } else {
                format!("\"{}\"", excerpt(self.rest))
            },
        }
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.rest.strip_prefix(mark).inspect(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expect(&mut self, mark: &'static str) -> Result<(), NotationError> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(mark)) }
    }

    /// Text up to the next mark. Text with an escape was written by us, and holds no markup.
    fn text(&mut self, clean: fn(&str) -> String) -> Result<String, NotationError> {
        let mut text = String::new();
        let mut chars = self.rest.chars();
        let mut has_escape = false;
        while let Some(c) = chars.clone().next().filter(|c| !MARKS.contains(c)) {
            chars.next();
            has_escape |= c == '\\';
            text.push(if c == '\\' { chars.next().unwrap_or(c) } else { c });
        }
        if text.trim().is_empty() {
            return Err(self.expected("a value"));
        }
        self.rest = chars.as_str();
        Ok(if has_escape { text } else { clean(&text) })
    }

    fn add(&mut self, triple: Triple, value_first: bool) -> Result<(), NotationError> {
        if self.triples.len() == MAX_FACTS {
            return Err(FactsError::TooMany.into());
        }
        self.steps.push(Step { fact: self.triples.len(), value_first });
        self.triples.push(triple);
        Ok(())
    }

    fn tree(&mut self) -> Result<(), NotationError> {
        let mut leading = Vec::new();
        while self.eat("[") {
            let object = self.text(without_markup)?;
            self.expect("<")?;
            leading.push((self.text(str::to_owned)?, object));
            self.expect("<")?;
            self.expect("]")?;
        }
        let root = self.text(without_markup)?;
        if leading.is_empty() && !self.rest.starts_with('[') {
            return Err(self.expected("["));
        }
        for (predicate, object) in leading {
            self.add(Triple::new(&root, &predicate, &object), true)?;
        }
        self.branches(&root)
    }

    /// Each level adds a fact, so the limit on facts bounds the recursion.
    fn branches(&mut self, entity: &str) -> Result<(), NotationError> {
        while self.eat("[") {
            let arrow = if self.rest.starts_with('<') { "<" } else { ">" };
            self.expect(arrow)?;
            let predicate = self.text(str::to_owned)?;
            self.expect(arrow)?;
            let other = self.text(without_markup)?;
            let (subject, object) =
                if arrow == "<" { (other.as_str(), entity) } else { (entity, other.as_str()) };
            self.add(Triple::new(subject, &predicate, object), arrow == "<")?;
            self.branches(&other)?;
            self.expect("]")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_chains_siblings_cycles_and_unconnected_facts() {
        let triples: Triples = "A|p|B; B|q|C; A|r|D; C|s|A; X[1]|t|Y".parse().unwrap();
        let written = |plan| write(&triples, &Plan::parse(plan, 5).unwrap());
        assert_eq!(written("1 2 3 / <4"), "A [> p > B [> q > C]] [> r > D] <SNT> A [< s < C] <SNT>");
        assert_eq!(written("1 2 4 5"), r"A [> p > B [> q > C [> s > A]]] ; X\[1\] [> t > Y] <SNT>");
    }

    #[test]
    fn reads_values_that_stand_before_their_subject() {
        let (triples, plan) =
            read("Ash_Mill [> makes > flour] ⟨SNT⟩ [1810 < built in <] Ash_Mill [< owns < Ada]").unwrap();
        assert_eq!(
            triples,
            "Ash Mill|makes|flour; Ash Mill|built in|1810; Ada|owns|Ash Mill".parse().unwrap()
        );
        assert_eq!(plan.to_string(), "1 / <2 <3");
    }

    #[test]
    fn says_what_it_expected_and_where() {
        assert_eq!(read("A [> p > B").unwrap_err().to_string(), "the bracket notation needs ] at the end");
        assert_eq!(read("A [> p < B]").unwrap_err().to_string(), "the bracket notation needs > at \"< B]\"");
        assert_eq!(read(&format!("A {}", "[> p > B ".repeat(100_000))), Err(FactsError::TooMany.into()));
    }
}

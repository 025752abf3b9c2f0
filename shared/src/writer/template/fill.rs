//! A text with holes for a row's values.

use std::slice;

use super::shape::Shape;
use crate::{
    english::Span,
    plan::Script,
    value::{Type, Value},
    writer::{
        check::{Adherence, Check},
        lexicalization::Lexicalization,
        part::{Part, render, write_sentence},
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Hole {
    /// A fact's.
    Value(usize),
    ShortName,
    /// By its fact, and its place among that one's.
    Insert([usize; 2]),
}

impl Hole {
    /// The one that a part ends in, with the words before it.
    fn of<'a>(part: &'a Part, lexicon: &Lexicalization) -> Option<(Self, &'a str)> {
        if let Some([fact, index]) = part.insert {
            let before = part.text.strip_suffix(&lexicon.facts[fact].inserts[index].text)?;
            return Some((Self::Insert([fact, index]), before));
        }
        let (entity, referent) = part.entity.map(|entity| (entity, &lexicon.referents[entity]))?;
        match () {
            () if referent.short_name.as_ref() == Some(&part.text) => Some((Self::ShortName, "")),
            // A description, a nationality or a genre is part of the shape.
            () if referent.other_names().any(|name| *name == part.text) => None,
            () => Some((
                Self::Value(entity),
                part.text.strip_suffix(&lexicon.graph.entities.get(entity)?.text)?,
            )),
        }
    }

    /// A word or a figure that no text has otherwise.
    fn stand_in(self, ty: Type) -> String {
        let number = match self {
            Self::ShortName => 0,
            Self::Value(fact) => 1000 * (fact + 1),
            Self::Insert([fact, index]) => 1000 * (fact + 1) + index + 1,
        };
        format!("{}{number:07}", if ty.is_bare_number() { "907" } else { "Qx" })
    }
}

/// A record's text with a stand-in for each value. Its check holds for every row of its shape, since no value in it can
/// be taken for another, or for a wording's word.
pub struct StandIns<'a> {
    own: &'a Lexicalization,
    pub lexicon: Lexicalization,
}

impl<'a> StandIns<'a> {
    pub fn new(own: &'a Lexicalization) -> Self {
        let mut lexicon = own.clone();
        let named = lexicon.graph.entities.iter_mut().zip(&mut lexicon.referents).enumerate();
        for (fact, (entity, referent)) in named.filter(|(_, (entity, _))| entity.flag.is_none()) {
            let text = Hole::Value(fact).stand_in(entity.ty);
            referent.name = [referent.name.strip_suffix(&entity.text).unwrap_or_default(), &text].concat();
            let short = referent.short_name.take().filter(|_| own.graph.names_subject(fact));
            referent.short_name = short.map(|_| Hole::ShortName.stand_in(Type::Name));
            entity.value.text = text;
        }
        for (fact, worded) in lexicon.facts.iter_mut().enumerate() {
            for (index, insert) in worded.inserts.iter_mut().enumerate() {
                insert.text = Hole::Insert([fact, index]).stand_in(insert.ty);
            }
        }
        Self { own, lexicon }
    }

    fn text_of(&self, hole: Hole) -> &str {
        match hole {
            Hole::Value(fact) => &self.lexicon.graph.entities[fact].text,
            Hole::Insert([fact, index]) => &self.lexicon.facts[fact].inserts[index].text,
            Hole::ShortName => {
                self.lexicon.referents[self.own.subject_of(0)].short_name.as_deref().unwrap_or_default()
            }
        }
    }

    pub fn parts(&self, parts: &[Part]) -> Vec<Part> {
        let replaced = |part: &Part| match Hole::of(part, self.own) {
            Some((hole, before)) => Part { text: [before, self.text_of(hole)].concat(), ..part.clone() },
            None => part.clone(),
        };
        parts.iter().map(replaced).collect()
    }
}

/// The check that a sentence of a template fails. It is a path of its lattice, and so has its facts' own wordings.
pub fn check_with_stand_ins(lexicon: &Lexicalization, script: &Script, parts: &[Part]) -> Option<Check> {
    let (stand_ins, scripts) = (StandIns::new(lexicon), slice::from_ref(script));
    let adherence = Adherence::new(&stand_ins.lexicon, scripts, &render(&stand_ins.parts(parts)));
    (!adherence.is_exact(scripts)).then_some(Check::Plan)
}

pub(super) struct Sentence {
    /// Each has only the words before its hole.
    parts: Vec<Part>,
    holes: Vec<Option<Hole>>,
}

pub struct Template {
    sentences: Vec<Sentence>,
    /// Where each part stands in the text with stand-ins, counted in characters.
    spans: Vec<[u32; 2]>,
    /// Each insert's stand-in.
    inserts: Vec<(Hole, String)>,
}

impl Sentence {
    pub fn new(all: &[Part], lexicon: &Lexicalization) -> Self {
        let (mut parts, mut holes) = (Vec::<Part>::new(), Vec::new());
        // Words whose spelling depends on no neighbour are written as one.
        let is_fixed = |part: &Part| part.entity.is_none() && part.insert.is_none() && !part.adapts();
        for (index, part) in all.iter().enumerate() {
            let hole = Hole::of(part, lexicon);
            let follows_article = index > 1 && matches!(&all[index - 2].text[..], "a" | "an");
            match parts.last_mut() {
                Some(last) if is_fixed(part) && is_fixed(&all[index - 1]) && !follows_article => {
                    last.text.extend([if part.is_attached { "" } else { " " }, &part.text])
                }
                _ => {
                    parts.push(Part {
                        text: hole.map_or(&part.text[..], |own| own.1).to_owned(),
                        ..part.clone()
                    });
                    holes.push(hole.map(|own| own.0));
                }
            }
        }
        parts.shrink_to_fit();
        holes.shrink_to_fit();
        Self { parts, holes }
    }

    pub fn write(&self, text: &mut String, shape: &Shape) {
        write_sentence(
            text,
            &self.parts,
            &|index| self.holes[index].map_or("", |hole| value_in(shape, hole)),
            &mut |_, _| {},
        );
    }
}

/// `spans` are in bytes.
fn in_characters(text: &str, spans: &[Span]) -> Vec<[u32; 2]> {
    let count = |offset: usize| {
        if text.is_ascii() { offset } else { text[..text.floor_char_boundary(offset)].chars().count() }
    };
    spans.iter().map(|span| [span.start, span.end].map(|offset| count(offset) as u32)).collect()
}

/// A row's text, with what tells where its parts have gone.
pub struct Filled<'a> {
    pub text: String,
    pub sentences: Vec<String>,
    template: &'a Template,
    spans: Vec<[u32; 2]>,
}

impl Filled<'_> {
    /// Where these characters of the text with stand-ins are in this one.
    pub fn moved(&self, [start, end]: [usize; 2]) -> [usize; 2] {
        let pairs = || self.template.spans.iter().zip(&self.spans);
        let shifted =
            |offset: usize, ([from, to], [new_from, new_to]): (&[u32; 2], &[u32; 2])| match offset as u32 {
                offset if offset >= *to => *new_to,
                offset => (new_from + offset.saturating_sub(*from)).min(*new_to),
            } as usize;
        let first = pairs().find(|(span, _)| start < span[1] as usize);
        let last = pairs().find(|(span, _)| end <= span[1] as usize);
        [first.map_or(start, |pair| shifted(start, pair)), last.map_or(end, |pair| shifted(end, pair))]
    }
}

fn value_in<'a>(Shape { row, short_name, .. }: &Shape<'a>, hole: Hole) -> &'a str {
    let value: &Value = match hole {
        Hole::Value(fact) => &row.facts[fact].cell.value,
        Hole::Insert([fact, index]) => {
            &row.chosen(row.facts[fact].column).expect("it has inserts").inserts[index]
        }
        Hole::ShortName => return short_name.expect("its shape has one"),
    };
    &value.text
}

impl Template {
    pub fn new<'a>(sentences: impl Iterator<Item = &'a [Part]>, stand_ins: &StandIns) -> Self {
        let sentences = sentences.map(|parts| Sentence::new(parts, stand_ins.own)).collect();
        let facts = stand_ins.lexicon.facts.iter().enumerate();
        let inserts = facts.flat_map(|(fact, worded)| {
            worded
                .inserts
                .iter()
                .enumerate()
                .map(move |(index, own)| (Hole::Insert([fact, index]), own.text.clone()))
        });
        let mut template = Self { sentences, spans: Vec::new(), inserts: inserts.collect() };
        template.spans = template.with_spans(&|hole| stand_ins.text_of(hole)).spans;
        template
    }

    fn write<'a>(&self, value: &dyn Fn(Hole) -> &'a str, on_part: &mut dyn FnMut(usize, Span)) -> String {
        let mut text = String::with_capacity(256);
        for Sentence { parts, holes } in &self.sentences {
            text.extend((!text.is_empty()).then_some(' '));
            write_sentence(&mut text, parts, &|index| holes[index].map_or("", value), on_part);
        }
        text
    }

    fn with_spans<'a>(&self, value: &dyn Fn(Hole) -> &'a str) -> Filled<'_> {
        let (mut spans, mut starts) = (Vec::<Span>::new(), Vec::<usize>::new());
        let text = self.write(value, &mut |index, span| {
            starts.extend((index == 0).then_some(span.start));
            spans.push(span);
        });
        let ends = starts[1..].iter().map(|next| next - 1).chain([text.len()]);
        let sentences = starts.iter().zip(ends).map(|(&start, end)| text[start..end].to_owned()).collect();
        Filled { spans: in_characters(&text, &spans), text, sentences, template: self }
    }

    pub fn text(&self, shape: &Shape) -> String {
        self.write(&|hole| value_in(shape, hole), &mut |_, _| {})
    }

    pub fn fill(&self, shape: &Shape) -> Filled<'_> {
        self.with_spans(&|hole| value_in(shape, hole))
    }

    /// A wording with the row's inserts in place of their stand-ins.
    pub fn spelled(&self, wording: &str, shape: &Shape) -> String {
        let spelled = |wording: String, (hole, stand_in): &(Hole, String)| match wording.contains(stand_in) {
            true => wording.replace(stand_in, value_in(shape, *hole)),
            false => wording,
        };
        self.inserts.iter().fold(wording.to_owned(), spelled)
    }
}

//! JSON-LD as triples. No context is fetched, so a key that the file does not define keeps its own name,
//! where a conforming processor would drop it.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::{
    store::{Class, Store},
    terms::{RDF_TYPE, XSD, is_label},
};
use crate::{
    facts::Members,
    formats::{error::FileError, statements::Statement},
};

const MAX_DEPTH: usize = 32;
/// The namespace of keys that are said by their own names.
const OWN_KEYS: &str = "urn:key/";

struct Parser<'a> {
    text: &'a str,
    store: Store,
    /// What the file's contexts give for each term or prefix: its address, and its values' type.
    terms: HashMap<String, (String, String)>,
    /// The line that the text has reached at an offset.
    place: (u32, usize),
}

impl<'a> Parser<'a> {
    fn line_of(&mut self, value: &RawValue) -> u32 {
        let start = (value.get().as_ptr().addr() - self.text.as_ptr().addr()).max(self.place.1);
        self.place = (self.place.0 + self.text[self.place.1..start].matches('\n').count() as u32, start);
        self.place.0
    }

    fn expanded(&self, name: &str) -> String {
        let prefixed = name
            .split_once(':')
            .and_then(|(prefix, rest)| Some(format!("{}{rest}", self.terms.get(prefix)?.0)));
        prefixed.unwrap_or_else(|| name.to_owned())
    }

    fn learn(&mut self, context: &RawValue) {
        for Members(terms) in Members::items(context).into_iter().filter_map(Members::of) {
            for (term, meaning) in terms {
                let key =
                    |key: &str| Members::of(meaning).and_then(|members| members.get(key)).unwrap_or_default();
                let address = serde_json::from_str(meaning.get()).unwrap_or_else(|_| key("@id"));
                self.terms.insert(term, (address, key("@type")));
            }
        }
    }

    /// The keyword that a key is or stands for. Most published contexts have `id` and `type` do so.
    fn keyword<'k>(&'k self, key: &'k str) -> &'k str {
        match (self.terms.get(key), key) {
            (Some((meaning, _)), _) if meaning.starts_with('@') => meaning,
            (None, "id") => "@id",
            (None, "type") => "@type",
            _ => key,
        }
    }

    fn node(&mut self, id: &str) -> u32 {
        match id.strip_prefix("_:") {
            Some(label) => self.store.term(Class::Blank, label),
            None => self.store.iri(&self.expanded(id)),
        }
    }

    fn predicate(&mut self, key: &str) -> u32 {
        let defined = self
            .terms
            .get(key)
            .map(|(address, _)| self.expanded(address))
            .filter(|address| is_label(address));
        let own = || {
            if key.contains(':') {
                self.expanded(key)
            } else {
                format!("{OWN_KEYS}{}", key.replace('/', "%2F"))
            }
        };
        self.store.iri(&defined.unwrap_or_else(own))
    }

    /// The terms that a key's value stands for. `ty` is the type that the context gives them.
    fn objects(&mut self, value: &'a RawValue, ty: &str, depth: usize) -> Result<Vec<u32>, FileError> {
        if depth > MAX_DEPTH {
            return Err(FileError::at(
                self.line_of(value) as usize,
                format!("it nests more than {MAX_DEPTH} deep"),
            ));
        }
        if value.get().starts_with('[') {
            let items = Members::items(value).into_iter().map(|item| self.objects(item, ty, depth + 1));
            return Ok(items.collect::<Result<Vec<Vec<u32>>, FileError>>()?.concat());
        }
        let Some(members) = Members::of(value) else {
            let text = Members::text(value);
            return Ok(match ty {
                _ if value.get() == "null" => Vec::new(),
                "@id" | "@vocab" => vec![self.node(&text)],
                _ if text.starts_with("https://schema.org/") || text.starts_with("http://schema.org/") => {
                    vec![self.node(&text)]
                }
                "" => vec![self.store.plain(&text)],
                _ => vec![self.store.term(Class::Literal(self.expanded(ty).replacen("xsd:", XSD, 1)), &text)],
            });
        };
        if let Some(items) = members.raw("@list").or(members.raw("@set")) {
            return self.objects(items, ty, depth + 1);
        }
        match (members.raw("@value"), members.get::<String>("@language")) {
            (Some(text), Some(language)) => {
                Ok(vec![self.store.term(Class::Tagged(language.to_lowercase()), &Members::text(text))])
            }
            (Some(text), None) => {
                self.objects(text, &members.get::<String>("@type").unwrap_or_default(), depth + 1)
            }
            (None, _) => Ok(vec![self.thing(&members, depth)?]),
        }
    }

    /// Adds a node's triples, and gives its term.
    fn thing(&mut self, members: &Members<'a>, depth: usize) -> Result<u32, FileError> {
        members.raw("@context").into_iter().for_each(|context| self.learn(context));
        let id =
            members.0.iter().find(|(key, _)| self.keyword(key) == "@id").map(|(_, id)| Members::text(id));
        let subject = self.node(&id.unwrap_or_else(|| format!("_:node {}", self.store.term_count())));
        for (key, value) in &members.0 {
            let line = self.line_of(value);
            let (predicate, objects) = match self.keyword(key) {
                "@graph" | "@included" => {
                    self.objects(value, "", depth + 1)?;
                    continue;
                }
                "@reverse" => {
                    for (key, others) in Members::of(value).map_or_else(Vec::new, |members| members.0) {
                        let (predicate, others) =
                            (self.predicate(&key), self.objects(others, "@id", depth + 1)?);
                        self.store.statements.extend(others.into_iter().map(|other| Statement {
                            line,
                            subject: other,
                            predicate,
                            object: subject,
                        }));
                    }
                    continue;
                }
                "@type" => (self.store.iri(RDF_TYPE), self.objects(value, "@vocab", depth + 1)?),
                keyword if keyword.starts_with('@') => continue,
                _ => {
                    let ty = self.terms.get(key).map(|(_, ty)| ty.clone()).unwrap_or_default();
                    (self.predicate(key), self.objects(value, &ty, depth + 1)?)
                }
            };
            self.store.statements.extend(objects.into_iter().map(|object| Statement {
                line,
                subject,
                predicate,
                object,
            }));
        }
        Ok(subject)
    }
}

/// `None` unless the text is one JSON value, whose first object has one of JSON-LD's keywords.
pub fn parse(text: &str) -> Option<Result<Store, FileError>> {
    let whole: &RawValue = text.contains("\"@").then(|| serde_json::from_str(text).ok())??;
    let first = Members::of(Members::items(whole).first()?)?;
    ["@context", "@graph", "@id", "@type"].iter().find_map(|keyword| first.raw(keyword))?;
    let mut parser = Parser { text, store: Store::default(), terms: HashMap::new(), place: (1, 0) };
    Some(parser.objects(whole, "", 0).map(|_| parser.store))
}

//! Writes a table's rows from templates, each of which the writer has chosen and checked once.

use std::{pin::Pin, sync::Arc};

use sha2::{Digest, Sha256};

use super::{
    GenerateError, Generator, GivenFacts, Model, Request, Response, Session, Task, Watch,
    templates::{Entry, Templates, new_number},
    writer::{self, Composed},
};
use crate::{
    english::count_words,
    facts::{Slot, check_part},
    runtime::tasks::boxed,
    table::{Applied, CompiledStyle, Styled, style::Style},
    writer::{
        Decoding, WriterModel,
        template::{Fitting, Frame, Key, Shape, StandIns, Template, check_with_stand_ins},
    },
};

/// How much of a response is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Its texts, its plan and its notes.
    Text,
    Whole,
}

/// The same for two styles that word a row alike.
fn mark_of(style: &Style) -> u128 {
    let sample: Vec<&String> =
        style.sample.iter().flat_map(|sample| sample.iter()).map(|slot| &slot.value).collect();
    let json = serde_json::to_vec(&(style, sample, style.today().iso())).expect("a style is JSON");
    u128::from_le_bytes(*Sha256::digest(json).first_chunk().expect("a digest has 32 bytes"))
}

/// Its shape's key, with the sentences that this row takes to fit.
fn fitted_key(shape: &Shape, fitting: &Fitting, most: usize) -> Option<Vec<u8>> {
    let mut key = Key(shape.key.0.clone());
    key.add(fitting.choose(shape, most)?);
    Some(key.0)
}

/// One of a row's texts.
#[derive(Clone, Copy)]
struct RowText<'a> {
    generator: &'a Generator,
    model: &'a WriterModel,
    session: &'a Session,
    templates: &'a Templates,
    /// Its facts may be left out.
    request: &'a Request,
    slots: &'a [Slot],
    detail: Detail,
}

impl RowText<'_> {
    fn whole_request(self) -> Request {
        Request { facts: GivenFacts::Slots(self.slots.to_vec()), ..self.request.clone() }
    }

    fn frame(self, row: &Applied, key: &mut Key) -> Result<Option<Arc<Frame>>, GenerateError> {
        let Request { plan, words, sentence_words, characters, optional, seed, beam, plain, .. } =
            self.request;
        key.add(row.compiled.mark.get_or_init(|| mark_of(row.compiled.style())));
        key.add((plan, words, sentence_words, characters, optional, seed, beam, plain));
        Frame::add_to(key, row);
        let (number, frame) = match self.templates.read(|store| store.frames.get(&key.0).cloned()) {
            Some(known) => known,
            None => {
                let has_length = words.is_some() || seed.is_some();
                let styled = self.whole_request().styled()?;
                let frame = Frame::new(&self.model.phrasebook, &styled, has_length, self.templates.number);
                let made = (new_number(), frame.map(Arc::new));
                self.templates.change(|store| store.frames.entry(key.0.clone()).or_insert(made).clone())
            }
        };
        key.0.clear();
        key.add(number);
        Ok(frame)
    }

    /// With whether its subject is a person, and what it was fitted to its characters from.
    async fn compose(self) -> Result<(Entry, bool, Fitting), GenerateError> {
        let request = &self.whole_request();
        let (Styled { facts, style, .. }, plan) = self.generator.planned(request)?;
        let (session, watch) = (self.session, Watch::default());
        let task = Task { session, facts: &facts, plan: &plan, style: &style, request, watch };
        let decoding = Decoding {
            check: Some(&check_with_stand_ins),
            ..writer::decoding(self.model, session, request, watch)
        };
        let composed = boxed(writer::compose(decoding, task)).await?;
        let stand_ins = StandIns::new(&composed.lexicon);
        let template = Template::new(composed.sentences.iter().map(|written| &written.parts[..]), &stand_ins);
        let is_person = composed.lexicon.referents[composed.lexicon.subject_of(0)].is_person;
        let fitting = Fitting::new(&composed.attempts);
        let sentences =
            composed.sentences.iter().map(|written| written.with_parts(stand_ins.parts(&written.parts)));
        let (sentences, lexicon) = (sentences.collect(), stand_ins.lexicon);
        let response = writer::report(&task, &Composed { sentences, lexicon, ..composed });

        let response = Response { text: String::new(), sentences: Vec::new(), ..response };
        Ok((Entry { template, response }, is_person, fitting))
    }

    fn filled(self, Entry { template, response }: &Entry, row: &Applied, shape: &Shape) -> Response {
        let is_said = |number: usize| response.wordings.iter().any(|said| said.fact == number);
        let odd = row.facts.iter().zip(1..).filter(|(fact, number)| fact.cell.is_odd && is_said(*number));
        let odd_values =
            odd.map(|(fact, _)| Slot::new(fact.name, &fact.cell.value.written()).to_string()).collect();
        if self.detail == Detail::Text {
            let Response { plan, violations, plain_sentences, .. } = response;
            return Response {
                text: template.text(shape),
                plan: plan.clone(),
                violations: violations.clone(),
                plain_sentences: plain_sentences.clone(),
                odd_values,
                ..Response::default()
            };
        }
        let (filled, mut response) = (template.fill(shape), response.clone());
        response.mentions.iter_mut().for_each(|mention| mention.span = filled.moved(mention.span));
        response
            .violations
            .iter_mut()
            .for_each(|found| found.span = found.span.map(|span| filled.moved(span)));
        for said in &mut response.wordings {
            (said.span, said.wording) =
                (said.span.map(|span| filled.moved(span)), template.spelled(&said.wording, shape));
        }
        let derived = row.derived().into_iter().filter(|derived| is_said(derived.fact)).collect();
        let (words, text, sentences) = (count_words(&filled.text), filled.text, filled.sentences);
        Response { text, sentences, words, odd_values, derived, ..response }
    }

    async fn write(self, compiled: &CompiledStyle) -> Result<Response, GenerateError> {
        let (row, mut key) = (compiled.apply(self.slots)?, Key::default());
        let is_sound =
            compiled.is_for_table && row.facts.iter().all(|own| check_part(0, &own.cell.value.text).is_ok());
        let Some(frame) = is_sound.then(|| self.frame(&row, &mut key)).transpose()?.flatten() else {
            let (request, watch) = (&self.whole_request(), Watch::default());
            return Ok(boxed(self.generator.write_one(self.session, request, watch)).await?.response);
        };
        let mut shape = Shape::new(&row, &frame, &self.model.phrasebook, key);
        let most = self.request.characters.or(compiled.style().characters);
        let mut was_person = false;
        let known = self.templates.read(|store| {
            was_person = store.people.contains(&shape.key.0);
            was_person.then(|| shape.add_person());
            let Some(most) = most else { return store.entries.get(&shape.key.0).cloned() };
            store.entries.get(&fitted_key(&shape, store.fittings.get(&shape.key.0)?, most)?).cloned()
        });
        if let Some(entry) = known {
            return Ok(self.filled(&entry, &row, &shape));
        }
        let (entry, is_person, fitting) = boxed(self.compose()).await?;
        let person = (is_person && !was_person).then(|| shape.key.0.clone()).inspect(|_| shape.add_person());
        let response = self.filled(&entry, &row, &shape);
        let key = most.map_or_else(|| Some(shape.key.0.clone()), |most| fitted_key(&shape, &fitting, most));
        self.templates.change(|store| {
            store.people.extend(person);
            // A violation quotes its own row.
            store
                .entries
                .extend(key.filter(|_| response.violations.is_empty()).map(|key| (key, Arc::new(entry))));
            if most.is_some()
                && store.fittings.get(&shape.key.0).is_none_or(|known| known.reach() < fitting.reach())
            {
                store.fittings.insert(shape.key.0.clone(), Arc::new(fitting));
            }
        });
        Ok(response)
    }

    async fn write_all(self, style: &Arc<Style>) -> Result<Response, GenerateError> {
        let request = self.request;
        let compiled =
            CompiledStyle::for_record(style, self.slots, request.overrides(request.plan.is_some()))?;
        let mut response = Response { id: request.id.clone(), ..self.write(&compiled).await? };
        for (name, style) in compiled.further_texts(style) {
            let request = &request.for_further_text(Arc::clone(style), GivenFacts::default());
            let write = async {
                let compiled = CompiledStyle::for_record(style, self.slots, request.overrides(false))?;
                RowText { request, detail: Detail::Text, ..self }.write(&compiled).await
            };
            response.add_text(name, write.await)?;
        }
        Ok(response)
    }
}

impl Generator {
    /// As [`Self::respond`] does, and for a table's row from a template. The `templates` must be this model's alone.
    pub fn write_row<'a>(
        &'a self,
        session: &'a Session,
        templates: &'a Templates,
        request: &'a Request,
        detail: Detail,
    ) -> Pin<Box<dyn Future<Output = Result<Response, GenerateError>> + 'a>> {
        let is_usual = !request.unmasked && request.planner.is_none() && request.length_method.is_none();
        match (&self.model, &request.facts, &request.style) {
            (Model::Writer(model), GivenFacts::Slots(slots), Some(style))
                if is_usual && model.reads_shapes() =>
            {
                boxed(
                    RowText { generator: self, model, session, templates, request, slots, detail }
                        .write_all(style),
                )
            }
            _ => boxed(self.respond(session, request)),
        }
    }
}

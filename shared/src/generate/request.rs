//! What the user asks for.

use std::{str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize, de::value::StrDeserializer};

use super::GenerateError;
use crate::{
    facts::{Facts, GivenFacts, Graph, Record, Triples, excerpt, slot_key},
    notation,
    papers::leng::LengthMethod,
    plan::{MAX_SENTENCE_FACTS, Plan, PlanError, Template},
    table::{
        CompiledStyle, Overrides, Styled,
        style::{Day, Style},
    },
};

pub const DEFAULT_BEAM: usize = 4;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// Comes back in the response, untouched.
    #[serde(default)]
    pub id: serde_json::Value,
    pub facts: GivenFacts,
    /// The plan string. Without one, the planner decides.
    pub plan: Option<String>,
    pub planner: Option<Planner>,
    /// Under a style, `plan` and the response count the facts that it makes of these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub style: Option<Arc<Style>>,
    pub words: Option<usize>,
    /// The field whose fact comes first. This and the next four stand in place of the style's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lead: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sentence_words: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub characters: Option<usize>,
    /// The fields that go, in this order, until the text has no more `characters` than that.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub optional: Vec<String>,
    /// Decides tense and centuries, in place of the style's day or the clock's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub today: Option<Day>,
    /// For the papers' Transformers. Without `words`, they predict the length.
    pub length_method: Option<LengthMethod>,
    /// Asks for a sampled wording in place of the likeliest.
    pub seed: Option<u64>,
    /// 1 is greedy search.
    pub beam: Option<usize>,
    /// Lets the writer decode freely, so that its departures show what the mask prevents.
    #[serde(default)]
    pub unmasked: bool,
    /// Has the writer join its wordings plainly, to show what its model adds.
    #[serde(default)]
    pub plain: bool,
}

impl Request {
    pub fn new(facts: impl Into<GivenFacts>) -> Self {
        Self { facts: facts.into(), ..Self::default() }
    }

    pub(super) fn beam(&self) -> usize {
        self.beam.unwrap_or(DEFAULT_BEAM)
    }

    /// A request for facts that have been read already.
    pub fn of_styled(styled: &Styled) -> Self {
        let style = Some(styled.style.settled_for(&styled.facts)).filter(|style| *style != Style::default());
        Self {
            plan: styled.plan.as_ref().map(Plan::to_string),
            style: style.map(Arc::new),
            ..Self::new(&styled.facts)
        }
    }

    /// The same request under a plan for many rows.
    pub fn planned_by(&self, template: &Template) -> Result<Self, GenerateError> {
        let plan = match (&self.facts, &self.style) {
            (GivenFacts::Slots(slots), Some(style)) if style.subject.is_some() => {
                CompiledStyle::for_record(style, slots, self.overrides(true))?
                    .apply(slots)?
                    .plan_by(template)?
            }
            _ => template.plan_for(&self.styled_facts(true)?.facts)?,
        };
        Ok(Self { plan: Some(plan.to_string()), ..self.clone() })
    }

    /// The validated facts, and the plan if the request gives one.
    pub fn read(&self) -> Result<(Facts, Option<Plan>), GenerateError> {
        self.styled().map(|styled| (styled.facts, styled.plan))
    }

    pub(crate) fn overrides(&self, has_plan: bool) -> Overrides {
        Overrides { today: self.today.clone(), lead: self.lead.clone(), has_plan }
    }

    /// With the plan of their notation or, unless the request `has_plan`, of their style.
    fn styled_facts(&self, has_plan: bool) -> Result<Styled, GenerateError> {
        // A planner that is asked for by name arranges the columns that the style's plan has chosen.
        let replanned =
            |styled: Styled| Styled { plan: styled.plan.filter(|_| self.planner.is_none()), ..styled };
        let (facts, written) = match (&self.facts, &self.style) {
            (GivenFacts::Slots(slots), Some(style)) => {
                let compiled = CompiledStyle::for_record(style, slots, self.overrides(has_plan))?;
                return Ok(replanned(compiled.apply(slots)?.styled()?));
            }
            (GivenFacts::Triples(triples), Some(style)) => {
                return Ok(replanned(Styled::of_triples(style, triples, &self.overrides(has_plan))?));
            }
            (GivenFacts::Slots(slots), None) => (Facts::Record(Record::new(slots.clone())?), None),
            (GivenFacts::Triples(triples), None) => (Facts::Triples(Triples::new(triples.clone())?), None),
            (GivenFacts::Text(text), _) => notation::read(text)?,
        };
        match (&self.style, &written) {
            (_, Some(_)) if has_plan => Err(GenerateError::TwoPlans),
            (None, _) => Ok(Styled {
                style: Style { today: self.today.clone(), ..Style::default() },
                ..Styled::of(facts, written)
            }),
            (Some(_), _) => {
                let mut styled = Self { facts: (&facts).into(), ..self.clone() }
                    .styled_facts(has_plan || written.is_some())?;
                if written.is_some() && styled.facts.relations() != facts.relations() {
                    return Err(GenerateError::TwoPlans);
                }
                styled.plan = written.or(styled.plan);
                Ok(styled)
            }
        }
    }

    /// Whether its facts have the field, or would but for a gap in their row.
    pub fn has_field(&self, facts: &Facts, name: &str) -> bool {
        facts.relations().into_iter().any(|own| slot_key(own) == slot_key(name))
            || self.style.as_ref().is_some_and(|style| style.column(name).is_some())
    }

    /// For one of its style's further texts, which have plans and lengths of their own.
    pub(super) fn for_further_text(&self, style: Arc<Style>, facts: GivenFacts) -> Self {
        let &Self { seed, beam, plain, .. } = self;
        Self { style: Some(style), today: self.today.clone(), seed, beam, plain, ..Self::new(facts) }
    }

    /// The facts as they are to be said, with the plan if the request gives one.
    pub fn styled(&self) -> Result<Styled, GenerateError> {
        let mut styled = self.styled_facts(self.plan.is_some())?;
        if let Some(text) = &self.plan {
            styled.plan = Some(Plan::parse(text, styled.facts.count())?);
            // A request's own plan overrules all that a style says of the plan.
            (styled.style.lead, styled.style.sentence_words) = (None, None);
        }
        if let Some(name) =
            self.lead.iter().chain(&self.optional).find(|name| !self.has_field(&styled.facts, name))
        {
            return Err(GenerateError::NoField(excerpt(name)));
        }
        let style = &mut styled.style;
        style.lead = self.lead.clone().or(style.lead.take());
        style.sentence_words = self.sentence_words.or(style.sentence_words);
        style.characters = self.characters.or(style.characters);
        if !self.optional.is_empty() {
            style.optional.clone_from(&self.optional);
        }
        let Styled { facts, plan, .. } = &styled;
        let mut sentences = plan.iter().flat_map(Plan::sentences);
        if let Some(long) = sentences.position(|steps| steps.len() > MAX_SENTENCE_FACTS) {
            return Err(PlanError::LongSentence(long + 1).into());
        }
        let graph = Graph::new(facts);
        if let Some(step) =
            plan.iter().flat_map(Plan::steps).find(|step| step.value_first && !graph.can_flip(step.fact))
        {
            return Err(GenerateError::CannotFlip(step.fact + 1));
        }
        Ok(styled)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Planner {
    Learned,
    TopFrequent,
    Seq2seq,
    DepthFirst,
    Random,
}

impl FromStr for Planner {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(StrDeserializer::new(name))
    }
}

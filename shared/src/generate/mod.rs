//! From a request to a response. The command line, the evaluation and the page all come here.

mod check;
mod controls;
mod error;
mod measures;
mod papers;
mod request;
mod response;
mod rows;
mod scores;
mod session;
mod settings;
mod suggestions;
mod task;
mod templates;
mod writer;

use std::{pin::Pin, sync::OnceLock};

pub use controls::led;
pub use error::{GenerateError, MAX_BEAM};
pub use measures::Measure;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
pub use request::{DEFAULT_BEAM, Planner, Request};
pub use response::{FactWording, Mention, Response, Text, Violation, ViolationKind, char_span};
pub use rows::Detail;
pub use session::Session;
pub use settings::Settings;
pub use suggestions::{ColumnSuggestions, Suggestions};
use task::Task;
pub use templates::Templates;

use crate::runtime::tasks::boxed;
pub use crate::{
    facts::GivenFacts,
    inspect::{Asked, Choice, InputToken, Pass, PassStep, Watch},
    papers::leng::LengthMethod,
    writer::Memory,
};
use crate::{
    facts::{Facts, Graph},
    papers::{
        leng::{TripleModel, depth_first_plan},
        mehta::{RecordModel, Schema, Seq2seqPlanner, TopFrequent, restaurant_schema},
    },
    plan::{Plan, random_plan},
    runtime::{
        backend::{Backend, Cpu},
        bundle::{Architecture, Bundle, BundleError, Weights},
        model::Batcher,
    },
    table::{Styled, style::Style},
    writer::{Answers, Lexicalization, Phrasebook, WriterModel},
};

/// A loaded model.
pub struct Generator {
    model: Model,
    seq2seq: OnceLock<Seq2seqPlanner>,
    top_frequent: OnceLock<TopFrequent>,
}

enum Model {
    Record(Box<RecordModel>),
    Triples(Box<TripleModel>),
    Writer(Box<WriterModel>),
}

impl Generator {
    pub fn new(bundle: &Bundle) -> Result<Self, BundleError> {
        Self::with_weights(bundle, bundle.weights()?)
    }

    /// The model takes over the memory of the bundle's shards, which matters where memory is never given back.
    pub fn consuming(mut bundle: Bundle) -> Result<Self, BundleError> {
        let weights = bundle.take_weights()?;
        Self::with_weights(&bundle, weights)
    }

    fn with_weights(bundle: &Bundle, weights: Weights) -> Result<Self, BundleError> {
        let model = match bundle.manifest().card.architecture {
            Architecture::Lstm(config) => Model::Record(Box::new(RecordModel::new(config, bundle, weights)?)),
            Architecture::Transformer(config) => {
                Model::Triples(Box::new(TripleModel::new(config, bundle, weights)?))
            }
            Architecture::Writer(config) => {
                Model::Writer(Box::new(WriterModel::new(config, bundle, weights)?))
            }
            Architecture::Planner(_) => {
                return Err(BundleError::WrongKind("one that writes text, but a planner"));
            }
        };
        Ok(Self { model, seq2seq: OnceLock::new(), top_frequent: OnceLock::new() })
    }

    /// The seq2seq planner is a bundle of its own, which serves every model. The first one given stays.
    pub fn add_seq2seq(&self, planner: Seq2seqPlanner) {
        self.seq2seq.get_or_init(|| planner);
    }

    /// Lends the writer an LSTM's top-frequent planner, since it has seen no restaurant records itself.
    pub fn add_top_frequent(&self, planner: TopFrequent) {
        self.top_frequent.get_or_init(|| planner);
    }

    /// The planner of another bundle that this request needs, if it is still to be added.
    pub fn missing_planner(&self, request: &Request) -> Option<Planner> {
        let is_missing = |planner: &Planner| match planner {
            Planner::Seq2seq => self.seq2seq.get().is_none(),
            Planner::TopFrequent => self.is_writer() && self.top_frequent.get().is_none(),
            _ => false,
        };
        request.planner.filter(|_| request.plan.is_none()).filter(is_missing)
    }

    /// The slots and values that the model knows, or `None` if it takes any facts.
    pub fn schema(&self) -> Option<&Schema> {
        if let Model::Record(model) = &self.model { Some(model.schema()) } else { None }
    }

    pub fn is_writer(&self) -> bool {
        matches!(self.model, Model::Writer(_))
    }

    /// Whether it is a Transformer, which any back end can run. The LSTMs are small, and stay on the CPU.
    pub fn uses_backend(&self) -> bool {
        !matches!(self.model, Model::Record(_))
    }

    /// The length that Leng et al.'s regression expects of this plan's text.
    pub fn predict_words(&self, facts: &Facts, plan: &Plan) -> Result<usize, GenerateError> {
        let Model::Triples(model) = &self.model else {
            return Err(GenerateError::Unsupported("predict a length, as the papers' Transformers do"));
        };
        Ok(model.predict_words(facts, plan)?)
    }

    /// The planner whose likeliest plans suit this model and these facts.
    pub fn ranking_planner(&self, facts: &Facts) -> Planner {
        let is_restaurant =
            facts.as_record().is_some_and(|record| restaurant_schema().resolve(record).is_ok());
        if is_restaurant && !self.is_writer() { Planner::Seq2seq } else { Planner::Learned }
    }

    /// Up to `count` plans, the best first, each with its probability if the planner gives one.
    /// Without a named planner, the model's own plans.
    pub fn plans(
        &self,
        facts: &Facts,
        planner: Option<Planner>,
        seed: u64,
        count: usize,
    ) -> Result<Vec<(Plan, Option<f32>)>, GenerateError> {
        self.styled_plans(facts, &Style::default(), planner, seed, count)
    }

    fn styled_plans(
        &self,
        facts: &Facts,
        style: &Style,
        planner: Option<Planner>,
        seed: u64,
        count: usize,
    ) -> Result<Vec<(Plan, Option<f32>)>, GenerateError> {
        let graph = Graph::new(facts);
        let only = |plan: Plan| vec![(plan, None)];
        let ranked =
            |plans: Vec<(Plan, f32)>| plans.into_iter().map(|(plan, share)| (plan, Some(share))).collect();
        let plans: Vec<(Plan, Option<f32>)> = match (planner, &self.model) {
            (Some(Planner::Random), _) => {
                let mut rng = ChaCha8Rng::seed_from_u64(seed);
                (0..count).map(|_| (random_plan(&graph, &mut rng), None)).collect()
            }
            (Some(Planner::DepthFirst), _) | (None, Model::Triples(_)) => only(depth_first_plan(&graph)),
            (Some(Planner::Seq2seq), _) => {
                let planner = self
                    .seq2seq
                    .get()
                    .ok_or(GenerateError::Unsupported("use a planner that is not loaded"))?;
                ranked(
                    planner
                        .best(facts.as_record().ok_or(GenerateError::NotARestaurant("seq2seq"))?, count)?,
                )
            }
            (None | Some(Planner::TopFrequent), Model::Record(model)) => only(model.plan(facts)?),
            (Some(Planner::TopFrequent), Model::Writer(model))
                if let Some(planner) = model.planners.top_frequent.as_ref().or(self.top_frequent.get())
                    && let Some(Ok(slots)) =
                        facts.as_record().map(|record| restaurant_schema().resolve(record)) =>
            {
                only(planner.plan(&slots))
            }
            (Some(Planner::TopFrequent), _) => return Err(GenerateError::NotARestaurant("top-frequent")),
            (_, Model::Writer(model)) => ranked(model.planners.best(&model.phrasebook, facts, style, count)),
            (Some(Planner::Learned), _) => {
                return Err(GenerateError::Unsupported(
                    "use the learned planner, which comes with the writer",
                ));
            }
        };
        let said = |(plan, share): (Plan, Option<f32>)| {
            (if self.is_writer() { plan.without_missing(facts) } else { plan }, share)
        };
        Ok(plans.into_iter().map(said).collect())
    }

    pub fn session(&self, backend: Box<dyn Backend>) -> Session {
        let transformer = match &self.model {
            Model::Record(_) => None,
            Model::Triples(model) => Some(&model.transformer),
            Model::Writer(writer) => Some(&writer.transformer),
        };
        Session::new(transformer.map(|transformer| Batcher::new(transformer.clone(), backend)))
    }

    /// Serves one request on this thread.
    pub fn generate(&self, request: &Request) -> Result<Response, GenerateError> {
        let session = self.session(Box::<Cpu>::default());
        session.finish(self.respond(&session, request))
    }

    pub async fn respond(&self, session: &Session, request: &Request) -> Result<Response, GenerateError> {
        Ok(self.write(session, request, Watch::default()).await?.response)
    }

    /// The session must be this model's, and must drive the work.
    pub fn write<'a>(
        &'a self,
        session: &'a Session,
        request: &'a Request,
        watch: Watch<'a>,
    ) -> Pin<Box<dyn Future<Output = Result<Text, GenerateError>> + 'a>> {
        boxed(self.write_text(session, request, watch))
    }

    async fn write_text(
        &self,
        session: &Session,
        request: &Request,
        watch: Watch<'_>,
    ) -> Result<Text, GenerateError> {
        let mut text = boxed(self.write_one(session, request, watch)).await?;
        for (style, (name, own)) in
            request.style.iter().flat_map(|style| style.texts.iter().map(move |text| (style, text)))
        {
            let further = request.for_further_text(style.of_text(own).into(), request.facts.clone());
            let written = boxed(self.write_one(session, &further, Watch::default())).await;
            text.response.add_text(name, written.map(|text| text.response))?;
        }
        Ok(text)
    }

    /// Without its style's further texts.
    async fn write_one(
        &self,
        session: &Session,
        request: &Request,
        watch: Watch<'_>,
    ) -> Result<Text, GenerateError> {
        let (Styled { facts, style, odd, mut derived, .. }, plan) = self.planned(request)?;
        let task = Task { session, facts: &facts, plan: &plan, style: &style, request, watch };
        let mut text = match &self.model {
            _ if !self.is_writer() && style.characters.or(style.sentence_words).is_some() => {
                return Err(GenerateError::Unsupported(
                    "keep to a number of characters or of words in a sentence, as the writer does",
                ));
            }
            Model::Triples(model) => boxed(papers::write_triples(model, task)).await?,
            _ if request.length_method.is_some() => {
                return Err(GenerateError::Unsupported(
                    "choose a length method, as the papers' Transformers do",
                ));
            }
            Model::Record(model) => papers::write_record(model, task).await?,
            Model::Writer(model) => writer::write(model, task).await?,
        };
        text.response.id = request.id.clone();
        let is_said =
            |fact: usize| plan.place(fact).is_some() && !text.response.dropped.contains(&(fact + 1));
        derived.retain(|derived| is_said(derived.fact - 1));
        let odd = odd.into_iter().filter(|&fact| is_said(fact)).map(|fact| facts.describe(fact)).collect();
        (text.response.odd_values, text.response.derived) = (odd, derived);
        Ok(text)
    }

    /// The shortest and longest of the word counts that the model can all meet.
    pub async fn word_range(
        &self,
        session: &Session,
        request: &Request,
    ) -> Result<[usize; 2], GenerateError> {
        let (Styled { facts, style, .. }, plan) = self.planned(request)?;
        let task =
            Task { session, facts: &facts, plan: &plan, style: &style, request, watch: Watch::default() };
        match &self.model {
            Model::Writer(model) => Ok(writer::word_range(model, task).await),
            Model::Triples(model) => papers::word_range(model, task).await,
            Model::Record(_) => Err(GenerateError::Unsupported("write to a word count")),
        }
    }

    /// How the writer words these facts, and its answers to what its phrasebook left open.
    pub fn lexicalize(&self, facts: &Facts, style: &Style) -> Option<(Lexicalization, Answers)> {
        let Model::Writer(model) = &self.model else { return None };
        let (session, request) = (self.session(Box::<Cpu>::default()), Request::default());
        Some(
            session.finish(
                writer::decoding(model, &session, &request, Watch::default()).lexicalize(facts, style),
            ),
        )
    }

    /// A writer's.
    pub fn phrasebook(&self) -> Option<&Phrasebook> {
        if let Model::Writer(model) = &self.model { Some(&model.phrasebook) } else { None }
    }

    fn planned(&self, request: &Request) -> Result<(Styled, Plan), GenerateError> {
        if !(1..=MAX_BEAM).contains(&request.beam()) {
            return Err(GenerateError::BadBeam);
        }
        let mut styled = request.styled()?;
        let is_given = styled.plan.is_some() && styled.style.lead.is_none();
        let plan = match styled.plan.take() {
            Some(plan) => plan,
            None => {
                self.styled_plans(
                    &styled.facts,
                    &styled.style,
                    request.planner,
                    request.seed.unwrap_or(0),
                    1,
                )?
                .remove(0)
                .0
            }
        };
        let mut plan = controls::led(plan, &styled.facts, &styled.style);
        if request.plan.is_none() {
            plan = controls::staged(plan, &styled.facts, &styled.style, is_given);
        }
        Ok((styled, plan))
    }
}

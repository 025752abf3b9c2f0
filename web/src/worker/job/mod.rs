//! One job, from its start to its last reply.

mod deferred;
mod rows;

use std::{
    cell::{Cell, RefCell},
    collections::HashSet,
    rc::Rc,
};

use crate::protocol::{Answer, BackendChoice, Failure, Job, Message, Reply, Task};
use js_sys::Promise;
use shared::{
    facts::Facts,
    generate::{Planner, Request, Session, Templates},
    inspect::Watch,
    runtime::{backend::conformance, model::Stopped, tasks::boxed},
    table::style::Style,
};
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, MessageChannel};

use crate::worker::{
    backends::Processor,
    loaded::LoadedModel,
    registry::Registry,
    scope::{now, send},
};

/// Milliseconds of work between two looks at the page's commands, and between two drafts.
const TIME_SLICE_MS: f64 = 30.0;

thread_local! {
    /// The jobs that have neither ended nor been cancelled.
    static ACTIVE: RefCell<HashSet<u32>> = RefCell::default();
}

struct RunningJob {
    id: u32,
    model: String,
    backend: BackendChoice,
    files: Vec<File>,
    registry: Rc<Registry>,
    slice_started: Cell<f64>,
}

pub fn start(id: u32, Job { model, backend, task }: Job, files: Vec<File>, registry: Rc<Registry>) {
    let job = RunningJob { id, model, backend, files, registry, slice_started: Cell::new(now()) };
    ACTIVE.with_borrow_mut(|active| active.insert(id));
    wasm_bindgen_futures::spawn_local(async move {
        let reply = job.perform(task).await.unwrap_or_else(Reply::Failed);
        job.send(reply, true);
        ACTIVE.with_borrow_mut(|active| active.remove(&id));
    });
}

pub fn cancel(id: u32) {
    ACTIVE.with_borrow_mut(|active| active.remove(&id));
}

fn cancelled() -> Failure {
    Failure::transient("cancelled")
}

/// Unlike a timer, a message is never delayed.
async fn let_messages_in() {
    let channel = MessageChannel::new().expect("workers have message channels");
    let arrival = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    channel.port2().post_message(&0.into()).expect("a number can be posted");
    let _ = JsFuture::from(arrival).await;
    channel.port1().close();
}

impl RunningJob {
    fn is_active(&self) -> bool {
        ACTIVE.with_borrow(|active| active.contains(&self.id))
    }

    fn send(&self, reply: Reply, is_last: bool) {
        if self.is_active() {
            send(&Message::Reply { id: self.id, is_last, reply: Box::new(reply) });
        }
    }

    async fn go_on(&self) -> bool {
        if now() - self.slice_started.get() >= TIME_SLICE_MS {
            let_messages_in().await;
            self.slice_started.set(now());
        }
        self.is_active()
    }

    async fn model(&self, files: &[File]) -> Result<Rc<LoadedModel>, Failure> {
        let model = self.registry.load(&self.model, files).await?;
        // A newer edit may be waiting with this job's cancellation.
        let_messages_in().await;
        self.is_active().then_some(model).ok_or_else(cancelled)
    }

    /// Runs `work` on the chosen back end, and again on the CPU if the GPU fails. Also gives where it ran, and why not on the GPU.
    async fn drive<T>(
        &self,
        model: &LoadedModel,
        remembers: bool,
        work: impl AsyncFn(&Session, &Templates) -> T,
    ) -> Result<(T, Processor, Option<String>), Failure> {
        let (mut processor, mut fallback) = self.registry.gpu.choose(self.backend, model).await;
        loop {
            let session = model.generator.session(processor.backend());
            let (memory, templates) = &model.memories[usize::from(matches!(processor, Processor::Gpu(_)))];
            let session = if remembers { session.remembering(memory.clone()) } else { session };
            match session.drive(work(&session, templates), async || self.go_on().await).await {
                Ok(result) => return Ok((result, processor, fallback.map(|error| error.0))),
                Err(Stopped::Cancelled) => return Err(cancelled()),
                Err(Stopped::Backend(error)) => {
                    self.registry.gpu.give_up(&error);
                    (processor, fallback) = (Processor::Cpu, Some(error));
                }
            }
        }
    }

    async fn perform(&self, task: Task) -> Result<Reply, Failure> {
        if task.is_deferred() {
            crate::deferred::link().await.map_err(Failure::transient)?;
        }
        Ok(match task {
            Task::Write { request, inspects, afresh } => self.write(&request, inspects, afresh).await?,
            Task::Survey(request) => self.survey(&request).await?,
            Task::Plans { facts, planner, seed, count } => {
                self.plans(&Request::new(facts).read()?.0, planner, seed, count).await?
            }
            Task::Align { facts, text } => boxed(self.align(facts, &text)).await?,
            Task::Suggest(rows) => boxed(self.suggest(rows)).await?,
            Task::WriteRows(rows) => boxed(self.write_rows(rows)).await?,
            Task::Download(rows, format) => boxed(self.download(rows, format)).await?,
            Task::File(task) => boxed(self.read(task)).await?,
            Task::Load => self.model(&self.files).await.map(|_| Reply::Saved)?,
            Task::OpenBundle => Reply::Bundle(Box::new(self.registry.open_own(&self.files).await?)),
            Task::SaveModels => self.registry.save_all().await.map(|()| Reply::Saved)?,
            Task::CheckBackend => {
                let processor = if self.backend == BackendChoice::Gpu {
                    self.registry.gpu.processor().await?
                } else {
                    Processor::Cpu
                };
                let passed = boxed(conformance::check(processor.backend().as_mut())).await?;
                Reply::Checked(
                    passed
                        .into_iter()
                        .map(str::to_owned)
                        .chain([processor.name(), format!("{} kernels alike", conformance::check_kernels()?)])
                        .collect(),
                )
            }
        })
    }

    async fn add_planner(&self, model: &LoadedModel, request: &Request) -> Result<(), Failure> {
        match model.generator.missing_planner(request) {
            Some(Planner::Seq2seq) => model.generator.add_seq2seq(self.registry.seq2seq().await?),
            Some(_) => model.generator.add_top_frequent(self.registry.top_frequent().await?),
            None => {}
        }
        Ok(())
    }

    async fn write(&self, request: &Request, inspects: bool, afresh: bool) -> Result<Reply, Failure> {
        let (facts, plan) = request.read()?;
        let model = self.model(&self.files).await?;
        self.add_planner(&model, request).await?;
        let (started, drafts) = (now(), RefCell::new(Vec::<String>::new()));
        // An LSTM is done before a draft could be read.
        let last_sent = Cell::new(if model.generator.uses_backend() { f64::MIN } else { started });
        let on_draft = |pass: usize, text: String| {
            let mut drafts = drafts.borrow_mut();
            let count = drafts.len().max(pass + 1);
            drafts.resize(count, String::new());
            drafts[pass] = text;
            if now() - last_sent.get() >= TIME_SLICE_MS && now() - started >= 1.0 {
                self.send(Reply::Drafts(drafts.clone()), false);
                last_sent.set(now());
            }
        };
        // A text of a set length is written freely first, and that draft would only flicker.
        let is_resized = request.words.is_some() && model.generator.is_writer();
        let watch = Watch { on_draft: (!is_resized).then_some(&on_draft), inspects };
        let (text, processor, fallback) = self
            .drive(&model, !afresh, async |session, _| model.generator.write(session, request, watch).await)
            .await?;
        let (text, milliseconds) = (text?, now() - started);
        let predicted_words = plan
            .filter(|_| request.length_method.is_some())
            .and_then(|plan| model.generator.predict_words(&facts, &plan).ok());
        let backend = processor.name();
        Ok(Reply::Written(Box::new(Answer { text, predicted_words, milliseconds, backend, fallback })))
    }

    async fn survey(&self, request: &Request) -> Result<Reply, Failure> {
        let model = self.model(&self.files).await?;
        if self.backend == BackendChoice::Fastest {
            self.registry
                .gpu
                .benchmark(&model, request, &async || self.go_on().await)
                .await
                .map_err(|_| cancelled())?;
        }

        let (range, ..) = self
            .drive(&model, true, async |session, _| model.generator.word_range(session, request).await)
            .await?;
        Ok(Reply::Range(range.ok()))
    }

    async fn plans(
        &self,
        facts: &Facts,
        planner: Option<Planner>,
        seed: u64,
        count: usize,
    ) -> Result<Reply, Failure> {
        let model = self.model(&self.files).await?;
        let planner = planner.unwrap_or_else(|| model.generator.ranking_planner(facts));
        let plans = if planner == Planner::Learned && !model.generator.is_writer() {
            let (planners, phrasebook) = self.registry.writers_planner().await?;
            let best = planners.best(phrasebook, facts, &Style::default(), count);
            best.into_iter().map(|(plan, share)| (plan, Some(share))).collect()
        } else {
            self.add_planner(&model, &Request { planner: Some(planner), ..Request::default() }).await?;
            model.generator.plans(facts, Some(planner), seed, count)?
        };
        Ok(Reply::Plans(plans.into_iter().map(|(plan, share)| (plan.to_string(), share)).collect()))
    }
}

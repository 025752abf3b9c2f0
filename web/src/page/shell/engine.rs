//! The page's side of the worker, which starts with the first job, and again after a crash.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{File, MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::protocol::{Command, Failure, Job, Message, Reply};

const CRASH: &str = "the model's worker stopped or could not start, perhaps for lack of memory. If it happens again, reload the page";

struct Engine {
    loader: String,
    setup: Command,
    /// Hears what concerns no one job.
    on_news: Rc<dyn Fn(Message)>,
    worker: Option<Worker>,
    /// `None` once the worker is ready.
    unsent: Option<Vec<Array>>,
    listeners: HashMap<u32, Rc<dyn Fn(Reply)>>,
    last_id: u32,
}

thread_local! {
    static ENGINE: RefCell<Option<Engine>> = const { RefCell::new(None) };
}

fn with<T>(act: impl FnOnce(&mut Engine) -> T) -> T {
    ENGINE.with_borrow_mut(|engine| act(engine.as_mut().expect("the engine is set up first")))
}

pub fn set_up(loader: String, setup: Command, on_news: impl Fn(Message) + 'static) {
    ENGINE.set(Some(Engine {
        loader,
        setup,
        on_news: Rc::new(on_news),
        worker: None,
        unsent: None,
        listeners: HashMap::new(),
        last_id: 0,
    }));
}

pub fn start(job: Job, files: &[File], on_reply: Rc<dyn Fn(Reply)>) -> u32 {
    let (id, is_running) = with(|engine| {
        engine.last_id += 1;
        engine.listeners.insert(engine.last_id, on_reply);
        engine.worker = engine.worker.take().or_else(|| engine.spawn());
        engine.send(&Command::Start { id: engine.last_id, job: Box::new(job) }, files);
        (engine.last_id, engine.worker.is_some())
    });
    if !is_running {
        receive(Message::Crashed);
    }
    id
}

/// Its listener hears nothing more.
pub fn cancel(id: u32) {
    with(|engine| engine.listeners.remove(&id).map(|_| engine.send(&Command::Cancel(id), &[])));
}

impl Engine {
    fn spawn(&mut self) -> Option<Worker> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&self.loader, &options).ok()?;
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(|event: MessageEvent| {
            receive(
                serde_json::from_str(&event.data().as_string().unwrap_or_default())
                    .unwrap_or(Message::Crashed),
            );
        });
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(
            Closure::<dyn Fn()>::new(|| receive(Message::Crashed)).into_js_value().unchecked_ref(),
        ));
        worker.post_message(&wasm_bindgen::module()).ok()?;
        self.unsent = Some(Vec::new());
        self.send(&self.setup.clone(), &[]);
        Some(worker)
    }

    fn send(&mut self, command: &Command, files: &[File]) {
        let json = JsValue::from(serde_json::to_string(command).expect("a command has only string keys"));
        let parts: Array = [&json].into_iter().chain(files.iter().map(AsRef::as_ref)).collect();
        match (&mut self.unsent, &self.worker) {
            (Some(unsent), _) => unsent.push(parts),
            (None, Some(worker)) => worker.post_message(&parts).expect("strings and files can be posted"),
            (None, None) => {}
        }
    }
}

// Listeners are called outside the borrow, since they may start jobs.
fn receive(message: Message) {
    match message {
        Message::Ready => with(|engine| {
            for parts in engine.unsent.take().into_iter().flatten() {
                engine.worker.iter().for_each(|worker| drop(worker.post_message(&parts)));
            }
        }),
        Message::Reply { id, is_last, reply } => {
            let listener =
                with(
                    |engine| {
                        if is_last {
                            engine.listeners.remove(&id)
                        } else {
                            engine.listeners.get(&id).cloned()
                        }
                    },
                );
            listener.into_iter().for_each(|listener| listener((*reply).clone()));
        }
        Message::Crashed => {
            let (listeners, on_news) = with(|engine| {
                engine.worker.take().inspect(Worker::terminate);
                (std::mem::take(&mut engine.listeners), Rc::clone(&engine.on_news))
            });
            on_news(Message::Crashed);
            listeners.values().for_each(|listener| listener(Reply::Failed(Failure::transient(CRASH))));
        }
        news => with(|engine| Rc::clone(&engine.on_news))(news),
    }
}

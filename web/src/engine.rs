//! The page's side of the worker. One job runs at a time, and only the newest waits.

use std::{cell::RefCell, rc::Rc};

use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

use crate::protocol::{Job, Reply};

#[derive(Default)]
struct State {
    worker: Option<Worker>,
    is_idle: bool,
    waiting: Option<Job>,
}

#[derive(Clone)]
pub struct Engine {
    state: Rc<RefCell<State>>,
    on_reply: Rc<dyn Fn(Reply)>,
}

impl Engine {
    /// `on_reply` never hears the result of a job that a newer one has overtaken.
    pub fn new(on_reply: impl Fn(Reply) + 'static) -> Self {
        Self { state: Rc::default(), on_reply: Rc::new(on_reply) }
    }

    pub fn submit(&self, job: Job) {
        self.state.borrow_mut().waiting = Some(job);
        if self.state.borrow().worker.is_none() {
            self.start();
        }
        self.send_waiting();
    }

    fn start(&self) {
        let Ok(worker) = Worker::new("./worker_loader.js") else { return self.crash() };
        let engine = self.clone();
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            match serde_json::from_str(&event.data().as_string().unwrap_or_default()) {
                Ok(reply) => engine.receive(reply),
                Err(_) => engine.crash(),
            }
        });
        let engine = self.clone();
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(
            Closure::<dyn Fn()>::new(move || engine.crash()).into_js_value().unchecked_ref(),
        ));
        self.state.borrow_mut().worker = Some(worker);
    }

    fn receive(&self, reply: Reply) {
        let is_progress = matches!(reply, Reply::Downloading { .. });
        if is_progress || self.state.borrow().waiting.is_none() {
            (self.on_reply)(reply);
        }
        if !is_progress {
            self.state.borrow_mut().is_idle = true;
            self.send_waiting();
        }
    }

    fn send_waiting(&self) {
        let State { worker: Some(worker), is_idle: is_idle @ true, waiting } = &mut *self.state.borrow_mut()
        else {
            return;
        };
        if let Some(job) = waiting.take() {
            *is_idle = false;
            worker
                .post_message(&serde_json::to_string(&job).expect("a job has only string keys").into())
                .expect("a string can be posted");
        }
    }

    /// The next job starts a fresh worker.
    fn crash(&self) {
        if let Some(worker) = self.state.take().worker {
            worker.terminate();
        }
        let message = "the model's worker stopped or could not start; edit anything to try again".to_owned();
        (self.on_reply)(Reply::Failed { message, schema: None });
    }
}

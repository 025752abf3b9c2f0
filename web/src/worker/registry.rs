//! The models, each loaded once, when a job first needs it.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

use crate::{
    protocol::{Failure, Message},
    site::{Kind, Model},
};
use async_lock::OnceCell;
use shared::{
    generate::Generator,
    papers::mehta::{SEQ2SEQ_MODEL, Seq2seqPlanner},
    planner::WriterPlanners,
    runtime::bundle::{
        Bundle, BundleError, MANIFEST_FILE, MAX_BUNDLE_BYTES, PLANNER_FILE, PartialBundle, sha256,
    },
};
use web_sys::File;

use crate::worker::{backends::Gpu, files::bytes_of, loaded::LoadedModel, scope::send, store::Store};

pub struct Registry {
    store: Store,
    models: Vec<Model>,
    loaded: RefCell<HashMap<String, Rc<OnceCell<Rc<LoadedModel>>>>>,
    planners: OnceCell<WriterPlanners>,
    pub gpu: Gpu,
}

impl Registry {
    pub fn new(base: String, models: Vec<Model>) -> Self {
        Self {
            store: Store::new(base),
            models,
            loaded: RefCell::default(),
            planners: OnceCell::new(),
            gpu: Gpu::default(),
        }
    }

    fn listed(&self, name: &str) -> Option<&Model> {
        self.models.iter().find(|model| model.name == name)
    }

    async fn is_saved(&self, model: &Model) -> bool {
        for file in &model.manifest.files {
            if !self.store.has(file).await {
                return false;
            }
        }
        true
    }

    /// Tells the page which models are saved.
    pub async fn report(&self) {
        let mut names = Vec::new();
        for model in &self.models {
            if self.is_saved(model).await {
                names.push(model.name.clone());
            }
        }
        send(&Message::Cached(names));
    }

    async fn bundle(&self, model: &Model) -> Result<Bundle, Failure> {
        let (mut partial, mut done) = (PartialBundle::new(model.manifest.clone()), 0);
        while let Some(file) = partial.next_file() {
            let on_progress =
                |bytes: usize| send(&Message::Downloading { model: model.name.clone(), bytes: done + bytes });
            partial.add(self.store.get(&model.name, &file, &on_progress).await?);
            done += file.bytes;
        }
        send(&Message::Downloading { model: model.name.clone(), bytes: done });
        self.report().await;
        Ok(partial.finish())
    }

    /// A model that the site does not list must come as `files`.
    pub async fn load(&self, name: &str, files: &[File]) -> Result<Rc<LoadedModel>, Failure> {
        let load = || async {
            let bundle = match self.listed(name) {
                Some(model) => self.bundle(model).await?,
                None if files.is_empty() => {
                    return Err(Failure::permanent(format!("this site has no model called {name}")));
                }
                None => own_bundle(files).await?,
            };
            let generator = Generator::new(&bundle)?;
            Ok(Rc::new(LoadedModel {
                generator,
                memories: Default::default(),
                is_gpu_faster: Cell::new(None),
            }))
        };
        let place = Rc::clone(self.loaded.borrow_mut().entry(name.to_owned()).or_default());
        place.get_or_try_init(load).await.cloned()
    }

    pub async fn open_own(&self, files: &[File]) -> Result<Model, Failure> {
        let bundle = own_bundle(files).await?;
        Generator::new(&bundle)?;
        let manifest = bundle.manifest().clone();
        // The mark keeps it apart from a listed model, and from another training of its own.
        let mark =
            sha256(manifest.files.iter().map(|file| file.sha256.as_str()).collect::<String>().as_bytes());
        Ok(Model { name: format!("{} (yours, {})", manifest.card.name, &mark[..4]), manifest })
    }

    pub async fn seq2seq(&self) -> Result<Seq2seqPlanner, Failure> {
        let model =
            self.listed(SEQ2SEQ_MODEL).ok_or(Failure::permanent("this site has no seq2seq planner"))?;
        Ok(Seq2seqPlanner::new(&self.bundle(model).await?)?)
    }

    /// A writer's planners are one small file, and so can serve the other models without its weights.
    pub async fn planners(&self) -> Result<&WriterPlanners, Failure> {
        let load = || async {
            let writer = self.models.iter().find(|model| model.kind() == Kind::Writer);
            let found = writer.and_then(|writer| {
                Some((writer, writer.manifest.files.iter().find(|file| file.name == PLANNER_FILE)?))
            });
            let (writer, file) = found.ok_or(Failure::permanent("this site has no learned planner"))?;
            Ok(serde_json::from_slice(self.store.get(&writer.name, file, &|_| ()).await?.bytes())?)
        };
        self.planners.get_or_try_init(load).await
    }

    pub async fn save_all(&self) -> Result<(), Failure> {
        for model in &self.models {
            if !self.is_saved(model).await {
                self.bundle(model).await?;
            }
            if !self.is_saved(model).await {
                return Err(Failure::transient(
                    "this browser will not store the models: it may be full, in a private window, or on a site without HTTPS. They still work while you are online",
                ));
            }
        }
        Ok(())
    }
}

async fn own_bundle(files: &[File]) -> Result<Bundle, Failure> {
    if files.iter().map(|file| file.size()).sum::<f64>() > MAX_BUNDLE_BYTES as f64 {
        return Err(BundleError::TooLarge.into());
    }
    if files.iter().all(|file| file.name() != MANIFEST_FILE) {
        return Err(Failure::permanent(format!(
            "choose all the files in the bundle's folder, {MANIFEST_FILE} included"
        )));
    }
    let mut contents = BTreeMap::new();
    for file in files {
        contents.insert(file.name(), bytes_of(file).await?);
    }
    Ok(Bundle::read(|name| contents.remove(name).ok_or("it is not among the chosen files"))?)
}

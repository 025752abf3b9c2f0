//! The models, each loaded once, when a job first needs it.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
};

use crate::{
    protocol::{Failure, Message},
    site::{Kind, Model},
};
use async_lock::OnceCell;
use shared::{
    generate::Generator,
    papers::mehta::{SEQ2SEQ_MODEL, Seq2seqPlanner, TOP_FREQUENT_MODEL, TopFrequent},
    runtime::bundle::{
        Architecture, Bundle, BundleError, CheckedFile, MANIFEST_FILE, MAX_BUNDLE_BYTES, PLANNER_FILE,
        PartialBundle, parse_json, sha256,
    },
    table::knowledge::TABLES_FILE,
    writer::{PHRASEBOOK_FILE, Phrasebook, WriterPlanners, phrasebook::parse},
};
use web_sys::File;

use crate::worker::{backends::Gpu, files::bytes_of, loaded::LoadedModel, scope::send, store::Store};

type Loading = OnceCell<Result<Rc<LoadedModel>, Failure>>;

pub struct Registry {
    store: Store,
    models: Vec<Model>,
    loaded: RefCell<HashMap<String, Rc<Loading>>>,
    planners: OnceCell<(WriterPlanners, Phrasebook)>,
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
            if matches!(bundle.manifest().card.architecture, Architecture::Transformer(_)) {
                crate::deferred::link().await.map_err(Failure::transient)?;
            }
            let generator = Generator::consuming(bundle)?;
            Ok(Rc::new(LoadedModel {
                generator,
                memories: Default::default(),

                is_gpu_faster: Cell::new(None),
            }))
        };
        let place = Rc::clone(self.loaded.borrow_mut().entry(name.to_owned()).or_default());
        // The jobs that wait share a failure, and only a later one tries again.
        let forgetting =
            || async { load().await.inspect_err(|_| drop(self.loaded.borrow_mut().remove(name))) };
        place.get_or_init(forgetting).await.clone()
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

    /// One file of a model, without its weights.
    async fn file(&self, model: &Model, name: &str) -> Result<Option<CheckedFile>, Failure> {
        match model.manifest.files.iter().find(|file| file.name == name) {
            Some(file) => Ok(Some(self.store.get(&model.name, file, &|_| ()).await?)),
            None => Ok(None),
        }
    }

    /// Those that a listed model knows.
    pub async fn table_kinds(&self, model: &str) -> Result<Option<CheckedFile>, Failure> {
        let Some(model) = self.listed(model) else { return Ok(None) };
        self.file(model, TABLES_FILE).await
    }

    pub async fn top_frequent(&self) -> Result<TopFrequent, Failure> {
        let lacking = || Failure::permanent("this site has no top-frequent planner");
        let file = self.file(self.listed(TOP_FREQUENT_MODEL).ok_or_else(lacking)?, PLANNER_FILE).await?;
        Ok(parse_json(file.ok_or_else(lacking)?.bytes())?)
    }

    /// A writer plans from two small files, and so can plan for the other models.
    pub async fn writers_planner(&self) -> Result<&(WriterPlanners, Phrasebook), Failure> {
        let load = || async {
            let lacking = || Failure::permanent("this site has no writer to plan with");
            let writer = self.models.iter().find(|model| model.kind() == Kind::Writer).ok_or_else(lacking)?;
            let planners = parse_json(self.file(writer, PLANNER_FILE).await?.ok_or_else(lacking)?.bytes())?;
            let text = self.file(writer, PHRASEBOOK_FILE).await?;
            let blocks = parse(&String::from_utf8_lossy(text.as_ref().map_or(&[], CheckedFile::bytes)))?;
            Ok((planners, Phrasebook::new(blocks)))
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
    let mut contents = Vec::new();
    for file in files {
        contents.push((file.name(), bytes_of(file).await?));
    }
    Ok(Bundle::read(|name| {
        let place =
            contents.iter().rposition(|(own, _)| own == name).ok_or("it is not among the chosen files")?;
        Ok::<Vec<u8>, &str>(contents.swap_remove(place).1)
    })?)
}

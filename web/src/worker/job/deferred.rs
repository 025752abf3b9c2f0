//! The jobs on a visitor's own files and texts, whose code is fetched at its first use.

use shared::{
    align::MAX_TEXT_CHARS,
    generate::{GivenFacts, Request, Session, Templates},
    papers::{mehta::as_restaurant, plan_with_cues},
    runtime::bundle::CheckedFile,
    table::style::Style,
    writer::Lexicalization,
};

use super::{
    RunningJob,
    rows::{style_of, styled},
};
use crate::{
    protocol::{Failure, FileTask, Reply, RowRequests},
    worker::files,
};

impl RunningJob {
    pub(super) async fn align(&self, facts: GivenFacts, text: &str) -> Result<Reply, Failure> {
        if text.chars().count() > MAX_TEXT_CHARS {
            return Err(Failure::permanent(format!("the text is longer than {MAX_TEXT_CHARS} characters")));
        }
        let facts = Request::new(facts).read()?.0;
        // A restaurant needs no phrasebook, and a site may have none.
        let planner =
            if as_restaurant(&facts).is_some() { None } else { self.registry.writers_planner().await.ok() };
        let cues = planner.map(|(_, phrasebook)| Lexicalization::cues(phrasebook, &facts, &Style::default()));
        let plan = plan_with_cues(&facts, &cues.unwrap_or_default(), text);
        let plan = plan.ok_or(Failure::permanent("the text says none of the facts on the board"))?;
        Ok(Reply::Plans(vec![(plan.to_string(), None)]))
    }

    pub(super) async fn read(&self, task: FileTask) -> Result<Reply, Failure> {
        let kinds = match task {
            FileTask::ReadSheet { .. } | FileTask::Consult { .. } => {
                self.registry.table_kinds(&self.model).await?
            }
            _ => None,
        };
        files::perform(task, self.files.last(), kinds.as_ref().map(CheckedFile::bytes)).await
    }

    pub(super) async fn suggest(&self, rows: RowRequests) -> Result<Reply, Failure> {
        let (model, style) = (self.model(&self.files).await?, style_of(&rows, None));
        let requests: Vec<Request> =
            rows.requests.iter().map(|own| styled(own.1.clone(), &rows, &style)).collect();
        let suggest =
            async |session: &Session, _: &Templates| model.generator.suggest(session, &requests).await;
        Ok(Reply::Suggestions(self.drive(&model, true, suggest).await?.0?))
    }
}

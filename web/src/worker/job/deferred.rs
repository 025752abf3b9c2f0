//! The jobs on a visitor's own files and texts, whose code is fetched at its first use.

use std::sync::Arc;

use shared::{
    align::MAX_TEXT_CHARS,
    facts::Slot,
    generate::{Detail, GivenFacts, Request, Session, Templates},
    papers::{mehta::as_restaurant, plan_with_cues},
    runtime::{bundle::CheckedFile, tasks::map_concurrently},
    table::style::Style,
    writer::Lexicalization,
};

use super::{RunningJob, cancelled};
use crate::{
    protocol::{Failure, FileTask, Reply, RowRequests},
    worker::files,
};

const ROWS_AT_ONCE: usize = 4;
/// A change of the style waits for no more rows than this.
const LARGEST_BATCH: usize = 1000;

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
        let (model, requests) = (self.model(&self.files).await?, styled(rows).1);
        let suggest =
            async |session: &Session, _: &Templates| model.generator.suggest(session, &requests).await;
        Ok(Reply::Suggestions(self.drive(&model, true, suggest).await?.0?))
    }

    pub(super) async fn write_rows(&self, rows: RowRequests) -> Result<Reply, Failure> {
        let (model, (numbers, requests)) = (self.model(&self.files).await?, styled(rows));
        let mut done = 0;
        while done < requests.len() {
            // The rows on the screen come first, and a few at a time. A download's come in ever larger batches.
            let batch = done..requests.len().min(done + (done / 4).clamp(ROWS_AT_ONCE, LARGEST_BATCH));
            let all = async |session: &Session, templates: &Templates| {
                let write = async |request: &Request| {
                    let response = model.generator.write_row(session, templates, request, Detail::Text).await;
                    response.map_err(|error| error.to_string())
                };
                map_concurrently(ROWS_AT_ONCE, &requests[batch.clone()], write).await
            };
            let outcomes = self.drive(&model, true, all).await?.0;
            self.send(Reply::Rows(numbers[batch.clone()].iter().copied().zip(outcomes).collect()), false);
            done = batch.end;
            if !self.go_on().await {
                return Err(cancelled());
            }
        }
        Ok(Reply::Rows(Vec::new()))
    }
}

/// The rows' numbers, and their requests with a style each.
fn styled(
    RowRequests { mut style, statistics, typical, mut requests }: RowRequests,
) -> (Vec<usize>, Vec<Request>) {
    let sample: Vec<Slot> = typical.into_iter().map(|(name, value)| Slot { name, value }).collect();
    let own = Arc::make_mut(&mut style);
    (own.statistics, own.sample) = (statistics, (!sample.is_empty()).then(|| sample.into()));
    requests.iter_mut().for_each(|(_, request)| _ = request.style.get_or_insert_with(|| style.clone()));
    requests.into_iter().unzip()
}

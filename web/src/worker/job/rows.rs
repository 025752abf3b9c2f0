//! The jobs on a table's rows.

use shared::{
    generate::{Request, Session},
    runtime::{bundle::CheckedFile, tasks::map_concurrently},
};

use super::{RunningJob, cancelled};
use crate::{
    protocol::{Failure, FileTask, Reply, RowRequests},
    worker::files,
};

const ROWS_AT_ONCE: usize = 4;

impl RunningJob {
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
        let suggest = async |session: &Session| model.generator.suggest(session, &requests).await;
        Ok(Reply::Suggestions(self.drive(&model, true, suggest).await?.0?))
    }

    pub(super) async fn write_rows(&self, rows: RowRequests) -> Result<Reply, Failure> {
        let (model, (numbers, requests)) = (self.model(&self.files).await?, styled(rows));
        for (numbers, requests) in numbers.chunks(ROWS_AT_ONCE).zip(requests.chunks(ROWS_AT_ONCE)) {
            let all = async |session: &Session| {
                let write = async |request: &Request| {
                    model.generator.respond(session, request).await.map_err(|error| error.to_string())
                };
                map_concurrently(ROWS_AT_ONCE, requests, write).await
            };
            let outcomes = self.drive(&model, true, all).await?.0;
            self.send(Reply::Rows(numbers.iter().copied().zip(outcomes).collect()), false);
            if !self.go_on().await {
                return Err(cancelled());
            }
        }
        Ok(Reply::Rows(Vec::new()))
    }
}

/// The rows' numbers, and their requests with a style each.
fn styled(RowRequests { mut style, statistics, mut requests }: RowRequests) -> (Vec<usize>, Vec<Request>) {
    std::sync::Arc::make_mut(&mut style).statistics = statistics;
    requests.iter_mut().for_each(|(_, request)| _ = request.style.get_or_insert_with(|| style.clone()));
    requests.into_iter().unzip()
}

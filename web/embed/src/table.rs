//! A whole file, worded a batch of rows at a time.

use serde::Deserialize;
use serde_json::{Map, Value, json};
use shared::{
    formats::{Export, ExportFormat, ReadOptions, Row},
    generate::{Detail, Response},
    runtime::{backend::Cpu, tasks::map_concurrently},
    table::{
        knowledge::{Knowledge, TableKinds},
        style::Style,
    },
};
use wasm_bindgen::prelude::*;

use crate::model::Model;

/// The first rows run the model, and a cancellation waits for their batch. Later ones mostly fill a template.
const BATCHES: [usize; 2] = [8, 500];
const ROWS_AT_ONCE: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    /// Its keys, or its TOML.
    style: Option<Value>,
    sheet: Option<String>,
    format: Option<ExportFormat>,
}

#[wasm_bindgen]
pub struct Table {
    export: Export,
    further: Vec<String>,
    written: usize,
}

#[wasm_bindgen]
impl Table {
    pub fn notes(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(self.export.notes())?)
    }

    pub fn finish(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        Ok(self.export.finish()?)
    }
}

#[wasm_bindgen]
impl Model {
    pub fn table(&self, name: &str, bytes: Vec<u8>, options: &str) -> Result<Table, JsError> {
        let Options { style, sheet, format } = serde_json::from_str(options)?;
        let style: Option<Style> = match style {
            Some(Value::String(toml)) => Some(Style::from_toml(&toml)?),
            keys => keys.map(serde_json::from_value).transpose()?,
        };
        style.iter().try_for_each(Style::check)?;
        let further: Vec<String> = style.iter().flat_map(|style| style.texts.keys().cloned()).collect();
        let kinds = self
            .kinds
            .as_deref()
            .map(TableKinds::from_json)
            .transpose()
            .map_err(|cause| JsError::new(&cause))?;
        let knowledge = kinds.map(|kinds| Knowledge { kinds: kinds.into(), file_name: name.to_owned() });
        let options = ReadOptions { style, sheet, knowledge, ..ReadOptions::default() };
        Ok(Table { export: Export::new(name, bytes, options, &further, format)?, further, written: 0 })
    }

    /// As JSON, until the file has ended.
    pub fn next_rows(&self, table: &mut Table) -> Result<Option<String>, JsError> {
        if !table.export.advance((table.written / 4).clamp(BATCHES[0], BATCHES[1]))? {
            return Ok(None);
        }
        let session = self.generator.session(Box::<Cpu>::default()).remembering(self.memory.clone());
        let write = async |row: &Row| {
            row.fault.clone().map_or(Ok(()), Err)?;
            let response =
                self.generator.write_row(&session, &self.templates, &row.request, Detail::Text).await;
            response.map_err(|error| error.to_string())
        };
        let outcomes = session.finish(map_concurrently(ROWS_AT_ONCE, table.export.rows(), write));
        let (mut rows, mut texts) = (Vec::<Value>::new(), Vec::<Vec<String>>::new());
        for (row, outcome) in table.export.rows().zip(outcomes) {
            let cells: Map<String, Value> =
                table.export.cells(row).map(|(name, cell)| (name.clone(), cell.into())).collect();
            let (error, response): (Option<String>, Response) =
                (outcome.clone().err(), outcome.unwrap_or_default());
            let notes: Vec<String> = response.notes().collect();
            texts.push(response.all_texts(&table.further));
            let Response { text, texts, .. } = response;
            rows.push(json!({ "line": row.line, "cells": cells, "text": text, "texts": texts, "notes": notes, "error": error }));
        }
        table.written += rows.len();
        table.export.add(&texts)?;
        Ok(Some(serde_json::to_string(&rows)?))
    }
}

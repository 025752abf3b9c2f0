//! A table's rows for a user's models. Each takes the rows of the shipped model of its kind.

use std::mem::{Discriminant, discriminant};

use anyhow::{Result, ensure};
use indexmap::IndexSet;
use shared::runtime::bundle::Architecture;

use super::papers::System;
use crate::models;

/// A model's architecture, whatever its size, and what it is told of the plan.
fn kind(model: &str) -> Result<(Discriminant<Architecture>, String)> {
    let card = models::bundle(model)?.manifest().card.clone();
    Ok((discriminant(&card.architecture), card.notation))
}

pub fn systems(shipped: &[System], own_models: &[String]) -> Result<Vec<System>> {
    let kinds = shipped.iter().map(|system| kind(&system.model)).collect::<Result<Vec<_>>>()?;
    let names: IndexSet<&str> = shipped.iter().map(|system| system.model.as_str()).collect();
    let mut all = Vec::new();
    for model in own_models {
        let (own_kind, mut own) = (kind(model)?, Vec::<System>::new());
        for (system, _) in shipped.iter().zip(&kinds).filter(|(_, kind)| **kind == own_kind) {
            // Two shipped models of one kind give it one row, and not two.
            if own.iter().all(|earlier| earlier.experiment != system.experiment) {
                own.push(System { model: model.clone(), ..*system });
            }
        }
        ensure!(
            !own.is_empty(),
            "the table has no row for {model}, only for models of the same kind as {}",
            Vec::from_iter(names.clone()).join(", ")
        );
        all.extend(own);
    }
    Ok(all)
}

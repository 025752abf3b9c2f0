//! The figures of one column, among the rows that have one.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::order::Order;

/// Figures that differ by less than this share of their size are equal, as 0.1 + 0.2 and 0.3 are.
const TOLERANCE: f64 = 1e-14;

pub fn compare(a: f64, b: f64) -> Ordering {
    if (a - b).abs() <= TOLERANCE * a.abs().max(b.abs()) { Ordering::Equal } else { a.total_cmp(&b) }
}

/// It has at least one figure.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    /// Rising.
    figures: Vec<f64>,
    pub total: f64,
}

impl Distribution {
    pub fn new(mut figures: Vec<f64>) -> Self {
        figures.order_by(f64::total_cmp);
        Self { total: figures.iter().sum(), figures }
    }

    pub fn count(&self) -> usize {
        self.figures.len()
    }

    pub fn least(&self) -> f64 {
        self.figures[0]
    }

    pub fn mean(&self) -> f64 {
        // Figures that cancel out leave a trace of their binary fractions.
        let size = self.least().abs().max(self.figures[self.count() - 1].abs());
        Some(self.total / self.count() as f64).filter(|mean| mean.abs() > TOLERANCE * size).unwrap_or(0.0)
    }

    pub fn median(&self) -> f64 {
        self.figures[(self.count() - 1) / 2].midpoint(self.figures[self.count() / 2])
    }

    /// How many figures are lower than this one, and how many are higher.
    pub fn around(&self, figure: f64) -> (usize, usize) {
        let up_to = |most: Ordering| self.figures.partition_point(|&other| compare(other, figure) <= most);
        (up_to(Ordering::Less), self.count() - up_to(Ordering::Equal))
    }
}

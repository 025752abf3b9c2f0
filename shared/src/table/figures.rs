//! A column's cells as figures to compute with, and computed figures as the column says them.

use super::cells::Reader;
use crate::value::{CURRENCIES, Number, NumberFormat, Unit, Value, is_currency};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Figure {
    /// As a spreadsheet has it: 0.12 for `12%`.
    pub value: f64,
    /// The cell's own currency, or what follows its digits.
    pub unit: String,
    pub decimals: usize,
}

/// Enough for three digits, or two of a fraction.
fn telling_decimals(figure: f64) -> usize {
    match figure.abs() {
        100.0.. | 0.0 => 0,
        1.0.. => 1,
        small => (2..12).find(|&decimals| small * 10f64.powi(decimals as i32) >= 10.0).unwrap_or(12),
    }
}

impl Reader {
    /// `None` for a gap, and for a cell that is no figure.
    pub fn figure_in(&self, cell: &str) -> Option<Figure> {
        let cell = self.unless_missing(cell)?;
        let (number, unit) = self.number_and_unit(cell).filter(|(number, _)| !number.may_be_code)?;
        let sign = if number.is_percentage { "%" } else { number.currency() };
        Some(Figure { value: number.value(), unit: [sign, unit].concat(), decimals: number.decimals.len() })
    }

    /// The style's unit, or else the sign or the magnitude that its wording has beside the figure.
    pub fn said_unit(&self) -> Option<Unit> {
        let of_wording = || {
            let (before, after) = self.keys.say.first()?.split_once("{}")?;
            let sign = before
                .trim_end()
                .matches(CURRENCIES)
                .next_back()
                .filter(|sign| before.trim_end().ends_with(sign));
            let is_percent = ["%", " percent", " per cent"].iter().any(|word| after.starts_with(word));
            Some(Unit(sign.or(is_percent.then_some("%"))?.to_owned()))
        };
        self.unit().or_else(of_wording)
    }

    /// " million", where the wording has that after the figure.
    fn magnitude(&self) -> &str {
        let after = self.keys.say.first().and_then(|say| say.split_once("{}")).map_or("", |parts| parts.1);
        [" thousand", " million", " billion", " trillion"]
            .into_iter()
            .find(|word| after.starts_with(word))
            .unwrap_or("")
    }

    /// A figure with the unit of `like`, and with its decimals or more.
    pub fn shown(&self, value: f64, like: &Figure) -> Value {
        let face = if like.unit == "%" { value * 100.0 } else { value };
        let (sign, unit) = like
            .unit
            .split_at(like.unit.rfind(CURRENCIES).map_or(0, |at| like.unit.ceil_char_boundary(at + 1)));
        let has_cents = (self.is_money() || is_currency(&like.unit)) && face.abs() < 1000.0;
        let decimals = telling_decimals(face).max(like.decimals).max(2 * usize::from(has_cents)).min(12);
        let digits = match self.keys.number.is_none() || !["", "%"].contains(&unit) {
            true => NumberFormat::rounded(face, decimals),
            false => Number::spelling_of(face),
        };
        let cell = [sign, &digits, unit].concat();
        self.of_amounts()
            .read(&cell)
            .ok()
            .and_then(|mut cells| cells.pop())
            .map_or_else(|| Value::as_typed(&cell), |cell| cell.value)
    }

    /// The same for another wording than the column's own, which would otherwise lack its signs.
    pub fn shown_elsewhere(&self, value: f64, like: &Figure) -> Value {
        let shown = self.shown(value, like);
        let unit = self.said_unit().filter(|_| shown.ty.is_bare_number());
        Value { text: shown.text + self.magnitude(), unit, ..shown }
    }

    /// What turns a difference of its figures into points, if it is said as a percentage.
    pub fn points(&self, like: &Figure) -> Option<f64> {
        let keys = [&self.keys.number, &self.keys.unit]
            .into_iter()
            .flatten()
            .chain([&like.unit])
            .chain(self.keys.say.first());
        keys.into_iter().find(|text| text.contains('%') || text.contains("cent"))?;
        let one = self.shown_elsewhere(1.0, like);
        let is_percentage = one.text.contains('%') || one.unit.is_some_and(|unit| unit.0 == "%");
        is_percentage.then(|| if one.text.starts_with("100") { 100.0 } else { 1.0 })
    }
}

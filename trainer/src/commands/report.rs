//! Prints scores as JSON, or as an indented list for people.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

pub fn print(scores: &impl Serialize, json: bool) -> Result<()> {
    let scores = serde_json::to_value(scores)?;
    let mut out = std::io::stdout().lock();
    if json {
        writeln!(out, "{scores}")?
    } else {
        list(&mut out, &scores, 0)?
    }
    Ok(())
}

fn list(out: &mut impl Write, scores: &Value, indent: usize) -> std::io::Result<()> {
    for (key, value) in scores.as_object().into_iter().flatten() {
        let label = format!("{:indent$}{}", "", key.replace('_', " "));
        match value {
            Value::Object(_) if key == "intervals" || key == "signatures" => {}
            Value::Number(score) if let Some(signature) = scores["signatures"][key].as_str() => {
                let interval = &scores["intervals"][key];
                let [score, low, high] = [score.as_f64(), interval[0].as_f64(), interval[1].as_f64()]
                    .map(Option::unwrap_or_default);
                writeln!(out, "{label:<28}{score:<8.2}{:<20}{signature}", format!("({low:.2} to {high:.2})"))?
            }
            Value::Object(_) => {
                writeln!(out, "{label}")?;
                list(out, value, indent + 2)?;
            }
            Value::Number(number) if number.is_f64() => {
                writeln!(out, "{label:<28}{:.2}", number.as_f64().unwrap_or_default())?
            }
            _ => writeln!(out, "{label:<28}{value}")?,
        }
    }
    Ok(())
}

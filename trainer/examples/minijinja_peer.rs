//! `minijinja_peer TABLE TEMPLATE [MEASURE]` does what `tools/jinja_peer.py` does, with MiniJinja.

use std::io::{BufWriter, Write};

use anyhow::{Context, Result};
use minijinja::{Environment, Value, context};

fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

fn main() -> Result<()> {
    // It gets the allocator that `sayso` has.
    // SAFETY: no other thread has started.
    unsafe { sayso::process::configure() };
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [table, source, measure @ ..] = &arguments[..] else { anyhow::bail!("give a table and a template") };
    let (mut environment, source) = (Environment::new(), fs_err::read_to_string(source)?);
    environment.add_filter("grouped", grouped);
    let template = environment.template_from_str(&source)?;
    let header: Vec<Value> = csv::Reader::from_path(table)?.headers()?.iter().map(Value::from).collect();
    let place =
        |name: &String| header.iter().position(|own| own.as_str() == Some(name)).context("no such column");
    let (measure, mut figures) = (measure.first().map(place).transpose()?, Vec::<f64>::new());
    if let Some(place) = measure {
        for record in csv::Reader::from_path(table)?.records() {
            figures.push(record?[place].parse()?);
        }
        figures.sort_by(f64::total_cmp);
    }
    let (count, mean) = (figures.len(), figures.iter().sum::<f64>() / figures.len() as f64);
    let (mut reader, mut record) = (csv::Reader::from_path(table)?, csv::StringRecord::new());
    let mut output = BufWriter::new(std::io::stdout().lock());
    while reader.read_record(&mut record)? {
        let row: Value = header.iter().cloned().zip(record.iter().map(Value::from)).collect();
        let context = match measure.map(|place| record[place].parse::<f64>()).transpose()? {
            Some(figure) => {
                let lower = figures.partition_point(|&other| other < figure);
                let higher = count - figures.partition_point(|&other| other <= figure);
                context! { row, count, mean, lower, higher }
            }
            None => context! { row },
        };
        writeln!(output, "{}", template.render(context)?)?;
    }
    Ok(output.flush()?)
}

//! The loss log and its plot.

use anyhow::Result;
use plotters::prelude::*;

use super::{checkpoint::Validation, run::Run};
use crate::disk::files::replace;

pub fn write(run: &Run, history: &[Validation]) -> Result<()> {
    let mut table = csv::Writer::from_writer(Vec::new());
    history.iter().try_for_each(|validation| table.serialize(validation))?;
    replace(&run.loss_log(), &table.into_inner()?)?;
    replace(&run.loss_plot(), plot(history)?.as_bytes())
}

fn plot(history: &[Validation]) -> Result<String> {
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (720, 420)).into_drawing_area();
        area.fill(&WHITE)?;
        let steps = history.last().map_or(1, |last| last.step);
        let top = history.iter().map(|point| point.train_loss.max(point.dev_loss)).fold(0.1, f32::max);
        let mut chart = ChartBuilder::on(&area)
            .margin(16)
            .x_label_area_size(40)
            .y_label_area_size(50)
            .build_cartesian_2d(0..steps, 0.0..top * 1.05)?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .x_desc("step")
            .y_desc("loss per token")
            .draw()?;
        let series =
            |loss: fn(&Validation) -> f32| history.iter().map(move |point| (point.step, loss(point)));
        for (name, colour, points) in
            [("train", BLUE, series(|point| point.train_loss)), ("dev", RED, series(|point| point.dev_loss))]
        {
            let line = chart.draw_series(LineSeries::new(points, colour.stroke_width(2)).point_size(2))?;
            line.label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2)));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperRight)
            .background_style(WHITE)
            .draw()?;
        area.present()?;
    }
    Ok(svg)
}

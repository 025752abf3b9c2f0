//! The papers' measures of control, for one text.

use shared::{
    facts::Graph,
    generate::{Request, Response},
    metrics::Statistics,
    papers::{
        leng::control::{Control, length_error},
        mehta::{
            align_record, as_restaurant,
            slot_error::{SlotErrorCounts, plan_errors},
        },
    },
};

pub fn of(request: &Request, response: &Response) -> Vec<(String, String)> {
    let Ok((facts, Some(plan))) = request.read() else { return Vec::new() };
    let (graph, text) = (Graph::new(&facts), &response.text);
    let percent = |score: f64| format!("{score:.0}%");
    let mut measures =
        vec![("Sentences", format!("{} of {}", response.sentences.len(), plan.sentences().len()))];
    if let Some(record) = as_restaurant(&facts) {
        let counts = SlotErrorCounts::of(
            &plan_errors(record, &plan, &align_record(record, text)),
            plan.steps().count(),
        );
        measures.push(("Slot error rate", percent(counts.score())));
    } else if !graph.is_record {
        let control = Control::of(&graph, &plan, text);
        measures.push(("Entity distribution", percent(control.entity_distribution.score())));
        measures.push(("Entity order", percent(control.entity_order.score())));
    }
    measures.extend(
        request
            .words
            .map(|words| ("Squared length error", format!("{:.0}", length_error(text, words).score()))),
    );
    measures.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

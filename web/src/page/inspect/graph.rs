//! The triples as a small graph, drawn as a tree in which a node that comes again is dashed.

use leptos::prelude::*;
use shared::{facts::Graph, order::Order};

use crate::{
    board::Row,
    page::{board::Desk, shell::widgets::colour},
};

const ROW: usize = 46;
const INDENT: usize = 26;
const WIDTH: usize = 290;
/// The width of a letter, generously.
const LETTER: usize = 7;

struct Node {
    entity: usize,
    depth: usize,
    is_repeat: bool,
    /// The row of the node above it, and the fact between them.
    link: Option<(usize, usize)>,
}

fn visit(graph: &Graph, node: Node, nodes: &mut Vec<Node>) {
    let (entity, depth, row) = (node.entity, node.depth, nodes.len());
    let is_repeat = nodes.iter().any(|earlier| earlier.entity == entity);
    nodes.push(Node { is_repeat, ..node });
    for (fact, edge) in
        graph.edges.iter().enumerate().filter(|(_, edge)| !is_repeat && edge.subject == Some(entity))
    {
        visit(
            graph,
            Node { entity: edge.object, depth: depth + 1, is_repeat: false, link: Some((row, fact)) },
            nodes,
        );
    }
}

fn lay_out(graph: &Graph) -> Vec<Node> {
    let (mut subjects, mut nodes): (Vec<usize>, Vec<Node>) =
        (graph.edges.iter().filter_map(|edge| edge.subject).collect(), Vec::new());
    subjects.order_by_key(|&subject| graph.edges.iter().any(|edge| edge.object == subject));
    for entity in subjects {
        if nodes.iter().all(|node| node.entity != entity) {
            visit(graph, Node { entity, depth: 0, is_repeat: false, link: None }, &mut nodes);
        }
    }
    nodes
}

fn clipped(text: &str, x: usize) -> String {
    let room = (WIDTH - x - 20) / LETTER;
    if text.chars().count() > room {
        text.chars().take(room - 1).chain(['…']).collect()
    } else {
        text.to_owned()
    }
}

#[component]
pub fn FactGraph(desk: Desk) -> impl IntoView {
    move || {
        let (graph, board) =
            (Graph::new(&desk.facts().filter(|facts| facts.as_record().is_none())?), desk.board.get());
        let nodes = lay_out(&graph);
        let left = |node: &Node| 2 + node.depth.min(5) * INDENT;
        let draw = |(row, node): (usize, &Node)| {
            let (x, y, text) =
                (left(node), row * ROW + 2, clipped(&graph.entities[node.entity].text, left(node)));
            let chip = node.link.map(|(_, fact)| board.chips()[fact].id);
            let edge = node.link.map(|(above, fact)| {
                let path = format!("M{} {} V{} H{x} m-5 -4 l5 4 l-5 4", left(&nodes[above]) + 10, above * ROW + 26, y + 12);
                view! { <path d=path /> <text class="predicate" x=x + 4 y=y - 5>{clipped(&format!("{} {}", fact + 1, graph.edges[fact].predicate), x)}</text> }
            });
            view! {
                <g data-chip=chip style=chip.map(colour) class:repeat=node.is_repeat class:unsaid=chip.is_some_and(|id| board.row_of(id) == Row::Unsaid)>
                    {edge}
                    <rect x=x y=y width=text.chars().count() * LETTER + 18 height="24" rx="12" />
                    <text x=x + 9 y=y + 16>{text}</text>
                </g>
            }
        };
        Some(view! {
            <section class="panel" data-part="graph" aria-labelledby="graph-title">
                <h2 id="graph-title">"The facts as a graph"</h2>
                <svg class="graph" role="img" aria-label="The board's triples, as a graph" viewBox=format!("0 0 {WIDTH} {}", nodes.len() * ROW - 18)>
                    // The later branches' lines run behind the earlier ones'.
                    {nodes.iter().enumerate().rev().map(draw).collect_view()}
                </svg>
            </section>
        })
    }
}

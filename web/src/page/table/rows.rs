//! A table's rows, each with its text. A click on a phrase opens its column's wording.

use leptos::prelude::*;
use shared::{facts::slot_key, generate::Response};

use super::{Table, Texts};
use crate::{
    columns::kind_name,
    page::shell::widgets::{When, colour, fixed, menu, sentence},
    phrases::phrases,
};

const MORE_ROWS: usize = 40;
/// A wider table is shown in part, and downloaded whole.
const MAX_COLUMNS_SHOWN: usize = 60;

fn text(table: Table, response: &Response) -> AnyView {
    let run = |(words, column): (String, Option<&str>)| {
        let Some(name) = column.map(str::to_owned) else { return words.into_any() };
        let chip = table.board.with(|board| {
            board.chips().iter().find(|chip| slot_key(&chip.relation) == slot_key(&name)).map(|chip| chip.id)
        });
        let title = format!("Reword {name}");
        view! { <mark class="phrase" style=chip.map(colour) data-chip=chip title=title on:click=move |_| table.edited.set(Some(name.clone()))>{words}</mark> }.into_any()
    };
    phrases(response).into_iter().map(run).collect_view().into_any()
}

fn row(table: Table, texts: Texts, number: usize, touched: RwSignal<Option<usize>>) -> Option<AnyView> {
    let sheet = table.sheet.get_untracked()?.0;
    let (own, outcome) = (sheet.rows.get(number)?, Memo::new(move |_| texts.of(number)));
    let is_stale = move || outcome.with(|outcome| outcome.as_ref().is_none_or(|(_, is_fresh)| !is_fresh));
    // The row that was last clicked, or else the first, is kept in sight while a wording is edited.
    let is_edited = move || {
        texts.shown.with(|shown| touched.get().filter(|row| shown.contains(row)).or(shown.first().copied()))
            == Some(number)
    };
    let written = move || outcome.with(|outcome| Some(text(table, outcome.as_ref()?.0.as_ref().ok()?)));
    let further = move || {
        let texts = outcome.get()?.0.ok()?.texts;
        Some(
            texts
                .into_iter()
                .map(|(name, text)| view! { <div class="further"><small>{name}</small> " " {text}</div> })
                .collect_view(),
        )
    };
    let trouble = move || {
        let (outcome, _) = outcome.get()?;
        Some(outcome.map_or_else(
            |cause| sentence(&cause),
            |response| response.notes().collect::<Vec<String>>().join(" "),
        ))
    };
    let gaps = (!own.gaps.is_empty())
        .then(|| format!("No {}.", own.gaps.iter().take(4).cloned().collect::<Vec<String>>().join(", ")));
    let cells =
        own.cells.iter().take(MAX_COLUMNS_SHOWN).map(|cell| view! { <td>{cell.clone()}</td> }).collect_view();
    Some(
        view! {
            <tr>
                <th scope="row">{own.line}</th>
                <td class="written" class:edited=is_edited on:pointerdown=move |_| touched.set(Some(number)) class:stale=is_stale aria-busy=move || is_stale().to_string()>
                    <p>{written}</p>
                    {further}
                    <small class="trouble">{trouble}</small> " " <small>{gaps}</small>
                </td>
                {cells}
            </tr>
        }
        .into_any(),
    )
}

#[component]
pub fn TableRows(texts: Texts) -> impl IntoView {
    let (table, touched) = (texts.table, RwSignal::new(None));
    let heads = move || {
        let (sheet, style) = (table.sheet.get()?.0, table.style.get());
        let head = |name: &String| view! { <th scope="col">{name.clone()} " " <small>{if sheet.is_table { kind_name(&style, name) } else { "" }}</small></th> };
        Some(sheet.header.iter().take(MAX_COLUMNS_SHOWN).map(head).collect_view())
    };
    let rows = move || {
        table.sheet.track();
        texts.shown.get().into_iter().map(|number| row(table, texts, number, touched)).collect_view()
    };
    let has_more =
        move || table.sheet.get().is_some_and(|sheet| sheet.0.rows.len() > texts.shown_count.get());
    let is_in_part = move || table.sheet.get().is_some_and(|sheet| sheet.0.rows.len() < sheet.0.row_count);
    let orders = fixed(&[(false, "most worth reading first"), (true, "in the file's order")]);
    view! {
        <div class="rows">
            <div class="bar">
                <span class="invitation">"Click a phrase to reword it in every row."</span>
                {menu("Rows", orders, move || texts.is_in_file_order.get(), move |is_so| texts.is_in_file_order.set(is_so))}
            </div>
            <div class="scroller" data-part="text" role="region" aria-label="The rows and their texts" tabindex="0">
                <table class="texts">
                    <thead><tr><th scope="col">"Line"</th><th scope="col">"Text"</th>{heads}</tr></thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
            <When is=has_more>
                <button on:click=move |_| texts.shown_count.update(|count| *count += MORE_ROWS)>"Show more rows"</button>
            </When>
            <When is=is_in_part>
                <p class="invitation">"These are from the file's first 20,000 rows. A download has them all."</p>
            </When>
        </div>
    }
}

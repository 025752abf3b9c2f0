//! The table view: a file's columns with their wordings and plan, and a live text beside each row.

use leptos::prelude::*;
use shared::{
    english::indefinite_article,
    formats::ExportFormat,
    table::style::{Pronoun, PronounChoice, ROW_NUMBER, Style, is_phrase},
};

use super::{
    Table, Texts, Whose, chat::chat, column::Editor, questions::questions, rows::TableRows,
    suggestions::with_suggested_plan,
};
use crate::{
    columns::choose_subject,
    page::{
        board::{rows::Rows, text::download},
        shell::widgets::{
            When, alert, checkbox, choice, count_field, is_repeat, menu, picker, sentence, text_field,
        },
    },
    site::Kind,
};

const PRONOUNS: [(Pronoun, &str); 5] = [
    (Pronoun::It, "it"),
    (Pronoun::He, "he"),
    (Pronoun::She, "she"),
    (Pronoun::They, "they"),
    (Pronoun::Name, "the name again"),
];

fn subject(table: Table) -> AnyView {
    let chosen = Memo::new(move |_| table.style.get().subject.clone().unwrap_or_default());
    let choose = move |subject: String, gesture: Option<String>| {
        let former = untrack(|| table.style.get().subject.clone());
        table.change(gesture, &|style| choose_subject(style, former.as_deref(), &subject))
    };
    let options = move || {
        let (names, chosen) =
            (table.sheet.get().map(|sheet| sheet.0.names()).unwrap_or_default(), chosen.get());
        let pattern = if chosen.contains('{') || is_phrase(&chosen) {
            chosen.clone()
        } else {
            format!("item {{{ROW_NUMBER}}}")
        };
        let unchosen = chosen.is_empty().then(|| (String::new(), "choose…".to_owned()));
        let columns = names.into_iter().map(|name| (name.clone(), name));
        unchosen.into_iter().chain(columns).chain([(pattern, "words of my own…".to_owned())]).collect()
    };
    let enter = move |pattern: String| {
        let style = Style { subject: Some(pattern.clone()), ..Default::default() };
        let names = table.sheet.get_untracked()?.0.names();
        let mistake =
            style.check().and_then(|()| style.check_columns(&names)).err().map(|mistake| mistake.cause);
        let mistake = mistake.or_else(|| {
            (!pattern.contains('{') && !is_phrase(&pattern))
                .then(|| "put a column, or {row}, in braces, or write a phrase such as “a loan”".to_owned())
        });
        mistake.is_none().then(|| choose(pattern, Some("subject".to_owned())));
        mistake
    };
    view! {
        {menu("Each row is about", options, move || chosen.get(), move |subject| choose(subject, None))}
        <When is=move || chosen.with(|own| own.contains('{') || is_phrase(own))>{text_field("Call it".to_owned(), "", chosen, Box::new(enter))}</When>
    }
    .into_any()
}

fn pronoun(table: Table) -> AnyView {
    let options = move || {
        let fixed = PRONOUNS.map(|(pronoun, name)| (Some(PronounChoice::Fixed(pronoun)), name.to_owned()));
        let columns = table.sheet.get().map(|sheet| sheet.0.columns.clone()).unwrap_or_default();
        let is_chosen =
            |name: &String| table.style.get().pronoun == Some(PronounChoice::By { column: name.clone() });
        let few_valued = columns
            .into_iter()
            .filter(|column| (1..=4).contains(&column.values.len()) || is_chosen(&column.name));
        let by_column = few_valued.map(|column| {
            (
                Some(PronounChoice::By { column: column.name.clone() }),
                format!("he or she, by {}", column.name),
            )
        });
        [(None, "as Sayso finds".to_owned())].into_iter().chain(fixed).chain(by_column).collect()
    };
    menu(
        "Pronoun",
        options,
        move || table.style.get().pronoun.clone(),
        move |pronoun| table.change(None, &|style| style.pronoun = pronoun.clone()),
    )
}

fn lengths(table: Table) -> AnyView {
    let field = |label: &'static str, key: fn(&mut Style) -> &mut Option<usize>| {
        let set = move |count| table.change(Some(label.to_owned()), &|style| *key(style) = count);
        count_field(label, Box::new(move || *key(&mut table.own.get())), Box::new(set))
    };
    let vary = move |is_on: bool| table.change(None, &|style| style.variety = is_on.then_some(true));
    (
        field("Words, about", |style| &mut style.words),
        field("Words a sentence", |style| &mut style.sentence_words),
        field("Characters", |style| &mut style.characters),
        checkbox(
            "Vary the wordings",
            Box::new(move || table.style.get().variety == Some(true)),
            Box::new(vary),
        ),
    )
        .into_any()
}

/// Lets the visitor refuse the kind that the table was taken for.
fn kind(table: Table) -> Option<AnyView> {
    let name = table.consulted.with(|known| known.findings.kind.clone())?;
    let is_used = move || table.own.with(Style::takes_knowledge);
    let set = move |is_on: bool| table.change(None, &|style| style.known = (!is_on).then_some(false));
    let label = format!("Word each row as {} {name}", indefinite_article(&name));
    Some(view! { <label class="field"><input type="checkbox" prop:checked=is_used on:change:target=move |event| set(event.target().checked()) />{label}</label> }.into_any())
}

/// Only where the visitor has opened a writer of their own.
fn models(table: Table) -> AnyView {
    let writers = Memo::new(move |_| {
        let writers = table.state.models.get().into_iter().filter(|model| model.kind() == Kind::Writer);
        writers.map(|model| (model.name.clone(), model.label())).collect::<Vec<(String, String)>>()
    });
    let choose = move |name| table.wanted_model.set(name);
    view! { <When is=move || { writers.with(Vec::len) > 1 }>{choice("Model", Box::new(move || writers.get()), Box::new(move || table.model.get()), Box::new(choose))}</When> }.into_any()
}

fn downloads(table: Table, texts: Texts) -> AnyView {
    let rows = move || table.sheet.get().map_or(0, |sheet| sheet.0.row_count);
    let button = move |kind: ExportFormat, label: &'static str| {
        view! { <button class="primary" disabled=move || table.needs_subject() || texts.wanted.get().is_some() on:click=move |click| _ = (!is_repeat(&click)).then(|| texts.wanted.set(Some(kind)))>{label}</button> }
    };
    view! {
        <When is=move || texts.wanted.get().is_some()>
            <progress aria-label="Rows written" max=rows value=move || texts.progress.get().written />
            <button on:click=move |click| _ = (!is_repeat(&click)).then(|| texts.wanted.set(None))>"Stop"</button>
        </When>
        {button(ExportFormat::Csv, "Download CSV")}
        {button(ExportFormat::Xlsx, "Download .xlsx")}
    }
    .into_any()
}

/// The dates that wait for the visitor's word, and what else they should know of how the file was read.
fn notes(table: Table) -> Option<AnyView> {
    let (sheet, style) = (table.sheet.get()?.0, table.style.get());
    let is_open = |name: &String| {
        style.column(name).is_some_and(|column| {
            column.date.is_none() && column.kind == Some(shared::table::style::Kind::Date)
        })
    };
    let open: Vec<_> = sheet
        .columns
        .iter()
        .filter(|column| !column.date_patterns.is_empty() && is_open(&column.name))
        .collect();
    let alike: Vec<String> = open
        .iter()
        .filter(|column| column.date_patterns == open[0].date_patterns)
        .map(|column| column.name.clone())
        .collect();
    let question = open.first().map(|first| {
        let answer = |pattern: &String| {
            let (pattern, names) = (pattern.clone(), alike.clone());
            let label = super::column::date_reading(table, &first.name, &pattern);
            view! { <button on:click=move |_| table.change(None, &|style| names.iter().for_each(|name| style.column_mut(name).date = Some(pattern.clone())))>{label}</button> }
        };
        let asked = format!("The dates under {} are said as typed. To spell them out, confirm:", alike.join(" and "));
        view! { <li class="bar">{asked} {first.date_patterns.iter().map(answer).collect_view()}</li> }
    });
    let others = sheet
        .notes
        .iter()
        .filter(|note| !note.starts_with("the dates") && !note.starts_with("of the sheets"));
    let unnamed = table
        .needs_subject()
        .then(|| "no column names the rows. Choose what each row is about, above".to_owned());
    let lost = Some(table.wanted_model.get()).filter(|wanted| !wanted.is_empty() && *wanted != table.model.get()).map(|wanted| {
        format!("your model “{wanted}” does not outlast a reload. These texts are by “{}” until you open its files again, below", table.model.get())
    });
    let items = lost
        .into_iter()
        .chain(unnamed)
        .chain(others.cloned())
        .chain(
            table
                .consulted
                .with(|known| known.findings.unsaid.clone())
                .into_iter()
                .filter(|_| table.own.with(Style::takes_knowledge))
                .map(|note| {
                    note.replace("unless a style's plan names them", "until you put them on the board")
                }),
        )
        .map(|note| view! { <li>{sentence(&note)}</li> })
        .collect_view();
    Some(view! { <ul class="notes">{items} {question}</ul> }.into_any())
}

/// The file, and the choices that hold for all its columns.
fn heading(table: Table, texts: Texts) -> AnyView {
    let sheet = move || table.sheet.get().map(|sheet| sheet.0).unwrap_or_default();
    let title = move || {
        let rows = sheet().row_count;
        format!("{}: {rows} row{}", table.name(), if rows == 1 { "" } else { "s" })
    };
    let sheets = move || {
        [String::new()]
            .into_iter()
            .chain(sheet().sheets.clone())
            .map(|name| (name.clone(), if name.is_empty() { "the first with rows".to_owned() } else { name }))
            .collect()
    };
    let is_chatting = RwSignal::new(false);
    view! {
        <div class="bar">
            <h2 id="table-title">{title}</h2>
            <button on:click=move |click| _ = (!is_repeat(&click)).then(|| table.save_style())>"Save style"</button>
            {picker("Open a style", false, move |files| files.into_iter().for_each(|file| table.open_style(file)))}
            <When is=move || sheet().is_table>
                <button aria-expanded=move || is_chatting.get().to_string() on:click=move |_| is_chatting.update(|is_open| *is_open = !*is_open)>"Ask your chat model"</button>
            </When>
            <button on:click=move |_| table.close()>"Close"</button>
            {downloads(table, texts)}
        </div>
        <div class="bar choices-of-table">
            <When is=move || { sheet().sheets.len() > 1 }>{menu("Sheet", sheets, move || table.sheet_name.get(), move |name| table.open_sheet(name))}</When>
            <When is=move || sheet().is_table>{subject(table)}</When>
            {models(table)}
            {pronoun(table)}
            {lengths(table)}
            {move || kind(table)}
        </div>
        {alert(table.failure)}
        <When is=move || is_chatting.get()>{chat(table, is_chatting)}</When>
        {questions(table)}
        {move || notes(table)}
    }
    .into_any()
}

#[component]
pub fn TableView(texts: Texts) -> impl IntoView {
    let table = texts.table;
    let has_plan = move || table.style.get().plan.is_some();
    let is_waiting = move || !table.needs_subject() && table.suggestions.with(Option::is_none);
    let has_own_plans =
        move || !has_plan() && !is_waiting() && table.sheet.get().is_some_and(|sheet| !sheet.0.is_table);
    let plan_all = move |_| {
        table
            .change(None, &|style| *style = untrack(|| with_suggested_plan(style.clone(), table.suggestions)))
    };
    view! {
        <section class="table-view" aria-label="The table">
            {if table.whose == Whose::Visitors { heading(table, texts) } else { alert(table.failure) }}
            {move || is_waiting().then(|| download(table.state, &table.model.get()))}
            <div class="panes">
                <div class="columns">
                    {move || table.edited.get().map(|name| view! { <Editor table name /> })}
                    <When is=has_plan><Rows source=table /></When>
                    <When is=has_own_plans>
                        <p class="quiet">"Each row has a plan of its own."</p>
                        <button on:click=plan_all>"Make one plan for all rows"</button>
                    </When>
                </div>
                <TableRows texts />
            </div>
        </section>
    }
}

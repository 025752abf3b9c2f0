//! One column of a table: its chip, and the editor of its wording and of how its cells are read.

use leptos::prelude::*;
use shared::{
    facts::slot_key,
    generate::ColumnSuggestions,
    table::{
        Header,
        style::{ColumnStyle, Kind, LetterCase},
    },
    value::DatePattern,
};

use super::Table;
use crate::{
    board::{Chip, Row},
    columns::{KINDS, is_sound, kind_name, toggle_name},
    page::{
        board::{Owner, chip},
        shell::{
            browser,
            widgets::{When, checkbox, fixed, menu, text_field},
        },
    },
};

const MAX_SUGGESTIONS: usize = 8;
const DATE_PATTERNS: [&str; 5] = ["M/D/YY", "D/M/YY", "M/D/YYYY", "D/M/YYYY", "YYYY-MM-DD"];

type Key = fn(&mut ColumnStyle) -> &mut Option<String>;
type Read = Box<dyn Fn(ColumnStyle) -> Option<String> + Send + Sync>;
type Write = Box<dyn Fn(&mut ColumnStyle, String)>;

fn suggested(table: Table, name: &str) -> ColumnSuggestions {
    table
        .suggestions
        .with(|all| {
            all.as_ref()?
                .columns
                .iter()
                .find(|(own, _)| slot_key(own) == slot_key(name))
                .map(|(_, own)| own.clone())
        })
        .unwrap_or_default()
}

/// A column's keys, with Sayso's own wording where the style has none.
fn in_effect(table: Table, name: &str) -> ColumnStyle {
    let mut column = table.style.get().column(name).cloned().unwrap_or_default();
    match suggested(table, name).wordings.first().map_or(&[][..], Vec::as_slice) {
        [say] if !column.is_yes_no() && column.say.is_empty() => column.say.push(say.clone()),
        [yes, no] if column.say.is_empty() => {
            // With a yes of the visitor's, the no is its negation.
            column.no = column.no.or(column.yes.is_none().then(|| no.clone()));
            column.yes.get_or_insert(yes.clone());
        }
        _ => {}
    }
    column
}

/// What a chip shows of its column.
pub fn summary(table: Table, chip: Memo<Chip>) -> AnyView {
    let name = move || chip.get().relation;
    let wording = move || {
        let column = in_effect(table, &name());
        column.phrases().next().or(column.yes.as_ref()).cloned().unwrap_or_default()
    };
    view! {
        <button class="column" aria-label=move || format!("Reword {}", name()) on:click=move |_| table.edited.set(Some(name()))>
            <span><b>{name}</b> " " <small>{move || kind_name(&table.style.get(), &name())}</small></span>
            <span>{wording}</span>
        </button>
    }
    .into_any()
}

/// What a pattern makes of one of the column's cells, as in "1/21/77 is January 21, 1977".
pub fn date_reading(table: Table, name: &str, pattern: &str) -> String {
    let sheet = table.sheet.get().map(|sheet| sheet.0).unwrap_or_default();
    let place = sheet.header.iter().position(|own| slot_key(own) == slot_key(name));
    let cells = sheet.rows.iter().take(50).filter_map(|row| Some(row.cells.get(place?)?.trim()));
    let latest = Header::new(name).is_birth_or_death().then(|| table.style.get().today());
    let read =
        |cell: &str| Some((cell.to_owned(), DatePattern::parse(pattern).ok()?.read(cell, latest.as_ref())?));
    // A day that equals its month would show nothing.
    cells
        .filter_map(read)
        .find(|(_, date)| date.day != date.month)
        .map_or(pattern.to_owned(), |(cell, date)| format!("{cell} is {date}"))
}

#[derive(Clone, Copy)]
pub(super) struct Edited {
    pub table: Table,
    pub name: StoredValue<String>,
    pub column: Memo<ColumnStyle>,
}

impl Edited {
    /// Gives the mistake, if the change would make one.
    pub fn change(self, gesture: Option<&str>, change: &dyn Fn(&mut ColumnStyle)) -> Option<String> {
        let (name, sheet) = (self.name.get_value(), self.table.sheet.get_untracked()?.0);
        let mut style = self.table.own.get_untracked();
        change(style.column_mut(&name));
        style.columns.retain(|_, column| *column != ColumnStyle::default());
        let checked = style.over(&sheet.style).check().and_then(|()| style.check_columns(&sheet.names()));
        if checked.is_ok() {
            self.table
                .change(gesture.map(|gesture| format!("{name} {gesture}")), &|now| *now = style.clone());
        }
        checked.err().map(|mistake| mistake.cause)
    }

    pub fn text(self, label: String, placeholder: &'static str, read: Read, write: Write) -> AnyView {
        let (text, gesture) =
            (Memo::new(move |_| read(self.column.get()).unwrap_or_default()), label.clone());
        let enter = move |typed: String| self.change(Some(&gesture), &|own| write(own, typed.clone()));
        text_field(label, placeholder, text, Box::new(enter))
    }

    /// An empty field unsets the key, unless `may_be_empty`.
    pub fn field(
        self,
        label: &'static str,
        placeholder: &'static str,
        key: Key,
        may_be_empty: bool,
    ) -> AnyView {
        let write = move |own: &mut ColumnStyle, typed: String| {
            *key(own) = Some(typed).filter(|typed| may_be_empty || !typed.is_empty())
        };
        self.text(
            label.to_owned(),
            placeholder,
            Box::new(move |mut column| key(&mut column).take()),
            Box::new(write),
        )
    }

    /// The names of the other columns that pass the test.
    pub fn others(self, test: fn(&ColumnStyle) -> bool) -> Vec<String> {
        let (style, own) = (self.table.style.get(), slot_key(&self.name.get_value()));
        let mut names =
            style.with_added_columns(self.table.sheet.get().map(|sheet| sheet.0.names()).unwrap_or_default());
        names.retain(|name| {
            slot_key(name) != own && test(style.column(name).unwrap_or(&ColumnStyle::default()))
        });
        names
    }

    fn optional(self) -> AnyView {
        let (table, key) = (self.table, slot_key(&self.name.get_value()));
        let is_optional = move || table.style.get().optional.iter().any(|name| slot_key(name) == key);
        let toggle =
            move |_| table.change(None, &|style| toggle_name(&mut style.optional, &self.name.get_value()));
        checkbox("May go, for a text to fit", Box::new(is_optional), Box::new(toggle))
    }

    fn is(self, kinds: &[Kind]) -> bool {
        self.column.with(|column| column.kind.is_some_and(|kind| kinds.contains(&kind)))
    }

    fn wordings(self) -> AnyView {
        let ColumnSuggestions { example, wordings } = suggested(self.table, &self.name.get_value());
        let choice = |(rank, phrases): (usize, Vec<String>)| {
            let (label, shown) = (phrases.join(" / ").replace("{}", &example), phrases[0].clone());
            let is_chosen =
                move || self.column.with(|column| column.say.first().or(column.yes.as_ref()) == Some(&shown));
            // The first is Sayso's own, which needs no key.
            let choose = move |own: &mut ColumnStyle| {
                (own.say, own.yes, own.no) = match &phrases[..] {
                    [say] if rank > 0 => (vec![say.clone()], None, None),
                    [yes, no] if rank > 0 => (Vec::new(), Some(yes.clone()), Some(no.clone())),
                    _ => Default::default(),
                }
            };
            view! { <button aria-pressed=move || is_chosen().to_string() on:click=move |_| _ = self.change(None, &choose)>{label}</button> }
        };
        let is_offered = |(rank, phrases): &(usize, Vec<String>)| {
            *rank == 0 || is_sound(&phrases[0], &self.name.get_value())
        };
        let choices = wordings
            .into_iter()
            .enumerate()
            .filter(is_offered)
            .take(MAX_SUGGESTIONS)
            .map(choice)
            .collect_view();
        view! { <div class="wordings" role="group" aria-label="Other wordings">{choices}</div> }.into_any()
    }

    fn kind(self) -> AnyView {
        let choose = move |kind: Kind| {
            self.change(None, &|own| {
                let ColumnStyle { mut say, when, name, values, missing, .. } = own.clone();
                say.retain(|_| kind != Kind::YesNo);
                *own = ColumnStyle {
                    kind: Some(kind),
                    say,
                    when,
                    name,
                    values,
                    missing,
                    ..ColumnStyle::default()
                }
            });
        };
        menu("It holds", fixed(&KINDS), move || self.column.get().kind.unwrap_or(Kind::Words), choose)
    }

    fn dates(self) -> AnyView {
        let options = move || {
            let (name, own) = (self.name.get_value(), self.column.get().date);
            let patterns = own
                .iter()
                .map(String::as_str)
                .filter(|own| !DATE_PATTERNS.contains(own))
                .chain(DATE_PATTERNS);
            let readings =
                patterns.map(|pattern| (Some(pattern.to_owned()), date_reading(self.table, &name, pattern)));
            let mut fitting: Vec<(Option<String>, String)> = vec![(None, "as typed, or ISO".to_owned())];
            for (pattern, reading) in readings {
                let is_new =
                    pattern.as_ref() != Some(&reading) && fitting.iter().all(|known| known.1 != reading);
                fitting.extend((is_new || pattern == own).then_some((pattern, reading)));
            }
            fitting
        };
        menu(
            "Dates",
            options,
            move || self.column.get().date,
            move |date| _ = self.change(None, &|own| own.date = date.clone()),
        )
    }

    /// A field for each of a few values, to give it other words.
    fn values(self) -> Option<AnyView> {
        let (sheet, key) = (self.table.sheet.get()?.0, slot_key(&self.name.get_value()));
        let values = sheet.columns.iter().find(|column| slot_key(&column.name) == key)?.values.clone();
        let field = |value: String| {
            let (label, cell) = (format!("For “{value}”"), value.clone());
            let write = move |own: &mut ColumnStyle, typed: String| match typed.as_str() {
                "" => _ = own.values.shift_remove(&cell),
                _ => _ = own.values.insert(cell.clone(), typed),
            };
            self.text(
                label,
                "as it is",
                Box::new(move |column| column.values.get(&value).cloned()),
                Box::new(write),
            )
        };
        Some(values.into_iter().map(field).collect_view().into_any())
    }
}

#[component]
pub fn Editor(table: Table, name: String) -> impl IntoView {
    let name = StoredValue::new(name);
    let edited = Edited { table, name, column: Memo::new(move |_| in_effect(table, &name.get_value())) };
    let is_yes_no =
        Memo::new(move |_| edited.column.with(|column| column.is_yes_no() || column.yes.is_some()));
    let chip = move || {
        table.board.with(|board| {
            board
                .chips()
                .iter()
                .find(|chip| slot_key(&chip.relation) == slot_key(&name.get_value()))
                .map(|chip| chip.id)
        })
    };
    let close = move || {
        untrack(chip).into_iter().for_each(|id| chip::focus(id, ".column"));
        table.edited.set(None);
    };
    // A wording that has a mistake is not in the style yet, and closing would lose it.
    let finish = move || match browser::find(".editor [aria-invalid=true]") {
        Some(field) => _ = field.focus(),
        None => close(),
    };
    let is_said = move || {
        table.style.get().plan.is_some()
            && chip().is_some_and(|id| table.board.with(|board| board.row_of(id) != Row::Unsaid))
    };
    let toggle = move |_| {
        let (id, was_said) = untrack(|| (chip(), is_said()));
        table.change_board(&|board| {
            id.into_iter().for_each(|id| {
                board.place(
                    id,
                    if was_said { Row::Unsaid } else { Row::Sentence(board.sentence_count()) },
                    None,
                )
            })
        });
        was_said.then(close);
    };
    let cases = || {
        fixed(&[
            (None, "as typed"),
            (Some(LetterCase::Lower), "lower case"),
            (Some(LetterCase::Title), "Title Case"),
        ])
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        let is_entered =
            event.key() == "Enter" && event_target::<web_sys::Element>(&event).tag_name() == "INPUT";
        if is_entered || event.key() == "Escape" {
            event.prevent_default();
            event.stop_propagation();
            if is_entered { finish() } else { close() }
        }
    };
    browser::focus(".editor input".to_owned());
    // On a phone the editor covers the lower half of the window, and the text must stand above it.
    browser::bring_into_sight(".texts .edited");
    view! {
        <div class="editor panel" role="group" aria-labelledby="editor-title" on:keydown=on_key>
            <div class="bar">
                <h3 id="editor-title">{name.get_value()}</h3>
                <When is=move || table.style.get().plan.is_some()>
                    <button on:click=toggle>{move || if is_said() { "Leave unsaid" } else { "Say it" }}</button>
                </When>
                <button class="primary" on:click=move |_| finish()>"Done"</button>
            </div>
            <When is=move || !is_yes_no.get()>
                {edited.cases()}
            </When>
            <When is=move || is_yes_no.get()>
                {edited.field("For yes", "nothing", |own| &mut own.yes, true)}
                {edited.field("For no", "", |own| &mut own.no, true)}
            </When>
            {move || edited.wordings()}
            <When is=move || edited.column.with(ColumnStyle::holds_figures) && table.sheet.get().is_some_and(|sheet| sheet.0.is_table)>{edited.ideas()}</When>
            {if edited.column.with_untracked(ColumnStyle::is_derived) { edited.derivation() } else { edited.kind() }}
            <When is=move || edited.is(&[Kind::Date])>{edited.dates()}</When>
            <When is=move || edited.column.with(ColumnStyle::holds_figures)>{edited.field("Number", "such as #,##0 or 0.0%", |own| &mut own.number, false)}
                {edited.field("Unit", "such as kg, $ or %", |own| &mut own.unit, true)}
            </When>
            <When is=move || edited.is(&[Kind::List])>{edited.field("Parted by", ",", |own| &mut own.list, false)}</When>
            <When is=move || edited.is(&[Kind::Text, Kind::Words, Kind::Noun, Kind::Person, Kind::List])>
                {menu("Letters", cases(), move || edited.column.get().case, move |case| _ = edited.change(None, &|own| own.case = case))}
                {move || edited.values()}
            </When>
            {edited.field("Call it", "another name for the column", |own| &mut own.name, false)}
            <When is=move || table.style.get().characters.is_some()>{edited.optional()}</When>
        </div>
    }
}

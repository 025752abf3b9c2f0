//! The writer's text beside that of a paper's model.
//!
//! It shows whenever that model strays. It also shows once the visitor has changed an example, since the check
//! cannot see broken English, and nobody has read that text.

use leptos::prelude::*;

use super::{
    Live, LiveText, Side, marks,
    text::{download, use_writer},
};
use crate::{
    page::shell::{browser, widgets::When},
    site::Kind,
    verdict::Standing,
    work::{Settings, View},
};

#[derive(Clone, Copy)]
pub struct Beside {
    main: Live,
    writer: Live,
    is_due: Memo<bool>,
}

impl Beside {
    pub fn start([main, other]: [Live; 2]) -> Self {
        let (desk, state) = (main.desk, main.desk.state);
        let is_due = Memo::new(move |_| {
            let (view, sides) = (state.view.get(), [main, other]);
            let standing = |live: &Live| live.shown.with(|shown| Some(shown.as_ref()?.verdict.standing));
            let is_unread = || view != View::Compare && state.lesson.get().is_none() && !desk.is_as_given();
            view.has_board()
                && view != View::Learning
                && state.writer().is_some()
                && sides.iter().all(|live| live.kind() != Some(Kind::Writer))
                && sides
                    .iter()
                    .filter_map(standing)
                    .any(|standing| standing == Standing::Strays || is_unread())
        });
        // To save data, the writer is only offered.
        let is_at_hand = move |writer: &String| !browser::saves_data() || state.bytes_to_fetch(writer) == 0;
        let wanted =
            move || Some(Settings::of(&state.writer().filter(|writer| is_due.get() && is_at_hand(writer))?));
        Self { main, writer: LiveText::start(desk, Side::Fixed, Box::new(wanted)), is_due }
    }

    pub fn view(self) -> AnyView {
        let Self { main, writer, is_due } = self;
        let has_text = move || writer.is_busy.get() || writer.shown.with(Option::is_some);
        view! {
            <When is=move || is_due.get()>
                <div class="beside" class:stale=writer.is_busy>
                    <div class="bar"><h3 hidden=move || !has_text()>"Sayso's writer, under the same plan"</h3> {use_writer(main)}</div>
                    {move || writer.is_busy.get().then(|| download(main.desk.state, &writer.settings.get().model))}
                    <p id="beside" class="said">{move || writer.shown.with(|shown| shown.as_ref().map(marks::whole))}</p>
                </div>
            </When>
        }
        .into_any()
    }
}

//! The entries of the browser's history. Each holds a link, and says which board was on the desk.

use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::state::PageState;

/// A link's fragment, and the identity of its board, which stays the same while that is edited.
pub type Place = (String, f64);

/// `None` unless this page has made the present entry.
pub fn board_of_entry() -> Option<f64> {
    window().history().and_then(|history| history.state()).ok()?.as_f64()
}

impl PageState {
    fn place(&self) -> Place {
        self.place.get_value().expect("the address is kept from the start").get_untracked()
    }

    /// The link to the page as it stands.
    pub fn address(&self) -> String {
        let here = window().location().href().unwrap_or_default();
        format!("{}#{}", here.split('#').next().unwrap_or_default(), self.place().0)
    }

    /// Has the present entry hold the page as it stands, and tells whether the browser allowed that.
    pub fn renew_entry(&self) -> bool {
        let (board, address) = (JsValue::from(self.place().1), self.address());
        window()
            .history()
            .and_then(|history| history.replace_state_with_url(&board, "", Some(&address)))
            .is_ok()
    }

    /// Makes a change that the browser's Back takes back.
    pub fn navigate(&self, change: &dyn Fn()) {
        let (before, is_held) = (self.place().0, self.renew_entry());
        change();
        let (after, board) = self.place();
        if is_held && after != before {
            let _ = window()
                .history()
                .and_then(|history| history.push_state_with_url(&board.into(), "", Some(&self.address())));
        }
    }
}

//! Text in the browser's Web Storage.

use leptos::prelude::*;
use web_sys::Storage;

use super::{browser::base, widgets::effect};

/// Several sites may share an origin.
fn key(name: &str) -> String {
    format!("sayso {} {name}", base())
}

#[derive(Clone, Copy)]
pub enum StorageArea {
    /// What the visitor gave, which the next user of this computer should not find.
    Session,
    Local,
}

impl StorageArea {
    fn storage(self) -> Option<Storage> {
        match self {
            Self::Session => window().session_storage().ok()?,
            Self::Local => window().local_storage().ok()?,
        }
    }

    pub fn get(self, name: &str) -> Option<String> {
        self.storage()?.get_item(&key(name)).ok()?
    }

    /// Where storage is refused or full, it gives false, and what was there stays.
    pub fn try_set(self, name: &str, value: &str) -> bool {
        self.storage().is_some_and(|storage| storage.set_item(&key(name), value).is_ok())
    }

    /// Where storage is refused or full, nothing is kept.
    pub fn set(self, name: &str, value: &str) {
        if let Some(storage) = self.storage()
            && (value.is_empty() || !self.try_set(name, value))
        {
            let _ = storage.remove_item(&key(name));
        }
    }

    /// Text that outlasts a reload.
    pub fn signal(self, name: &'static str) -> RwSignal<String> {
        let signal = RwSignal::new(self.get(name).unwrap_or_default());
        effect(move || self.set(name, &signal.get()));
        signal
    }
}

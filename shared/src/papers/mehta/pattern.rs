//! A regular expression over whole words. In the browser it is JavaScript's, which saves shipping an engine.

use crate::english::Span;

#[cfg(not(target_arch = "wasm32"))]
pub struct Pattern(regex::bytes::Regex);

#[cfg(not(target_arch = "wasm32"))]
impl Pattern {
    /// It has half boundaries, since a match may open with "£".
    pub fn new(pattern: &str) -> Self {
        let bounded = format!(r"(?-u)\b{{start-half}}(?:{pattern})\b{{end-half}}");
        Self(regex::bytes::Regex::new(&bounded).expect("the pattern is valid"))
    }

    /// Of each match: its first group, or else all of it.
    pub fn spans(&self, text: &str) -> Vec<Span> {
        let matches = self.0.captures_iter(text.as_bytes());
        matches.filter_map(|groups| Some(groups.get(1).or(groups.get(0))?.range())).collect()
    }
}

#[cfg(target_arch = "wasm32")]
pub struct Pattern(js_sys::RegExp);

#[cfg(target_arch = "wasm32")]
impl Pattern {
    pub fn new(pattern: &str) -> Self {
        Self(js_sys::RegExp::new(&format!(r"(?<!\w)(?:{pattern})(?!\w)"), "dg"))
    }

    pub fn spans(&self, text: &str) -> Vec<Span> {
        use js_sys::{Reflect, wasm_bindgen::JsValue};

        // JavaScript counts UTF-16 code units.
        let starts = text.char_indices().flat_map(|(at, c)| std::iter::repeat_n(at, c.len_utf16()));
        let offsets: Vec<usize> = starts.chain([text.len()]).collect();
        let span = |found: &JsValue| {
            let groups = Reflect::get(found, &"indices".into()).ok()?;
            let group = |number: u32| Reflect::get_u32(&groups, number).ok().filter(JsValue::is_object);
            let ends = group(1).or_else(|| group(0))?;
            let end = |which: u32| Some(offsets[Reflect::get_u32(&ends, which).ok()?.as_f64()? as usize]);
            Some(end(0)?..end(1)?)
        };
        std::iter::from_fn(|| self.0.exec(text)).filter_map(|found| span(&found)).collect()
    }
}

//! Unicode's normal forms and marks. In the browser they are JavaScript's, which saves shipping the tables.

#[cfg(not(target_arch = "wasm32"))]
use unicode_normalization::UnicodeNormalization;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Nfc,
    Nfd,
    Nfkc,
}

pub fn is_combining_mark(c: char) -> bool {
    #[cfg(target_arch = "wasm32")]
    return c >= '\u{300}' && js_sys::RegExp::new(r"\p{M}", "u").test(c.encode_utf8(&mut [0; 4]));
    #[cfg(not(target_arch = "wasm32"))]
    unicode_normalization::char::is_combining_mark(c)
}

pub fn normalized(text: &str, form: Form) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    #[cfg(target_arch = "wasm32")]
    return js_sys::JsString::from(text).normalize(["NFC", "NFD", "NFKC"][form as usize]).into();
    #[cfg(not(target_arch = "wasm32"))]
    match form {
        Form::Nfc => text.nfc().collect(),
        Form::Nfd => text.nfd().collect(),
        Form::Nfkc => text.nfkc().collect(),
    }
}

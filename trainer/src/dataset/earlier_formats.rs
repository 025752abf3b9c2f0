//! A writer's run that the first release began, which can still be resumed and exported.

use shared::runtime::bundle::DataCredit;

use super::Dataset;

impl Dataset {
    /// Whether the first release prepared these examples for a writer, whose input was then another.
    pub fn is_of_format_one_writer(&self) -> bool {
        self.tokenizer::<serde_json::Value>().is_ok_and(|tokenizer| tokenizer.get("lexicon").is_some())
    }
}

/// What the first release's writer was trained on. A run that began from it still owes them their terms.
pub fn first_writers_corpora() -> [DataCredit; 2] {
    [
        ("WebNLG 3.0", "Claire Gardent, Anastasia Shimorina and others (2017, 2020)", "CC BY-NC-SA 4.0"),
        ("E2E NLG dataset", "Jekaterina Novikova, Ondřej Dušek and Verena Rieser (2017)", "CC BY-SA 4.0"),
    ]
    .map(|(name, credit, licence)| DataCredit {
        name: name.to_owned(),
        credit: credit.to_owned(),
        licence: licence.to_owned(),
    })
}

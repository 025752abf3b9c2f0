//! Tells a column of answers from one of counts, letters or names.

use super::column::Hint;
use crate::{
    english::as_flag,
    table::{header::Header, tally::Tally},
    value::flag_of,
};

/// With so many rows of 0 and 1, even "goals" is a yes or a no.
const ROWS_FOR_PLURAL_FLAG: usize = 20;
/// With so many rows of only 0 or only 1, a plain noun is something that a row has or lacks.
const ROWS_FOR_CONSTANT_FLAG: usize = 10;
/// An N under these is north, or another letter's like.
const LETTERED: &str = "side direction dir wind hemisphere aspect facing bearing zone axis letter initial symbol element block wing row seat gate";

pub fn is_yes_no(header: &Header, tally: &Tally, hint: &Hint) -> bool {
    let has = |holds: bool| tally.values().any(|cell| flag_of(cell) == Some(holds));
    let (has_both, is_whole) = (has(true) && has(false), tally.values().all(|cell| flag_of(cell).is_some()));
    let is_spelled = tally.values().any(|cell| as_flag(cell).is_some());
    let is_digits = tally.values().all(|cell| cell.starts_with(['0', '1']));
    match () {
        () if header.asks() => {
            tally.share(&|cell| flag_of(cell).is_some()) >= 0.5 && (is_whole || is_spelled)
        }
        () if !has(true) && !has(false) || header.identifies() => false,
        // A few other answers, such as "partly", are odd values.
        () if is_spelled && !is_whole => {
            tally.share(&|cell| as_flag(cell).is_some()) >= 0.5
                && (has_both || tally.values().any(|cell| cell == "yes" || cell == "no"))
        }
        // One input's "injured: 1" may count people.
        () if !is_whole || is_digits && (header.measures() || hint.is_alone) => false,
        () if is_spelled => {
            has_both || header.last() != "of" && !tally.values().all(|cell| header.is_named_by(cell))
        }
        () if is_digits && header.is_plural() => has_both && tally.filled >= ROWS_FOR_PLURAL_FLAG,
        () if has_both && (is_digits || tally.filled > 2) => true,
        () if header.names_a_category() || header.is_label() || header.has(LETTERED) => false,
        () if has_both => true,
        () if header.describes() => true,
        () if is_digits => tally.filled >= ROWS_FOR_CONSTANT_FLAG && !header.is_quantity(),
        () => tally.values().all(|cell| !"tTfF".contains(cell) && !header.is_named_by(cell)),
    }
}

//! Values: what sort of thing a cell holds, and the forms in which a text may say it.

mod date;
mod date_pattern;
mod duration;
mod letter_case;
mod list;
mod markers;
mod markup;
mod number;
mod number_format;
mod person;
mod place;
mod typed;
mod unit;

pub use date::{Date, Qualifier, is_year};
pub use date_pattern::DatePattern;
pub use duration::spelled_duration;
pub use letter_case::{as_common_noun, is_common_noun, title_case};
pub use list::list_items;
pub use markers::{flag_of, is_missing_marker, is_sentinel, is_word_for_missing};
pub use markup::without_markup;
pub use number::{CURRENCIES, DecimalMark, Number, is_currency};
pub use number_format::NumberFormat;
pub use person::{given_name_first, is_inverted_name};
pub use place::{
    continent_of, ends_in_region, is_american_state_only, is_nationality, is_region, is_state,
    is_united_states, nationality_of, state_of,
};
pub use typed::{Type, Value};
pub use unit::{Unit, spelled_quantity, split_quantity, split_unit, unit_of};

//! Finds the values that mark a missing one in a column.

use crate::{
    table::{
        header::Header,
        tally::{Tally, may_be_missing},
    },
    value::is_sentinel,
};

/// Nothing under these can be as low as -999.
const BOUNDED_MEASURES: &str = "age temp temperature depth height width length weight mass area speed wind rain rainfall \
    precipitation snow humidity pressure elevation distance duration count population income year score rating percent";
/// These can fall by that much.
const SIGNED_MEASURES: &str = "net change difference diff delta growth gain balance profit loss";

pub fn markers(header: &Header, tally: &Tally) -> Vec<String> {
    let others = || tally.values().filter(|value| !may_be_missing(value));
    let is_code =
        |value: &str| (2..=4).contains(&value.len()) && value.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_meant = |marker: &str| match marker.to_lowercase().as_str() {
        // Namibia, or North America.
        "na" => {
            (others().next().is_some() || header.has("continent iso code symbol"))
                && others().all(|value| is_code(value) && !["YES", "TRUE", "MALE"].contains(&value))
        }
        // A hotel's stars.
        "*" | "**" | "***" => !others().any(|value| value.contains(|c: char| c.is_ascii_digit())),
        "-" => others().any(|value| value == "+"),
        "unknown" => others().any(|value| value.eq_ignore_ascii_case("known")),
        _ if is_sentinel(marker) => {
            let is_out_of_place = header.has(BOUNDED_MEASURES) || tally.count(&|value| value == marker) > 2;
            !is_out_of_place
                || header.has(SIGNED_MEASURES)
                || others().any(|value| {
                    value.starts_with('-') && value.split('.').next().is_some_and(|whole| whole.len() > 3)
                })
        }
        _ => false,
    };
    tally.values().filter(|value| may_be_missing(value) && !is_meant(value)).map(str::to_owned).collect()
}

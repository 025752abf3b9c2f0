//! ISO 8601's durations.

/// `PT1H30M` as "1 hour and 30 minutes". Only one with a time is read, since `P2M` may as well be a code.
pub fn spelled_duration(cell: &str) -> Option<String> {
    let (days, time) = cell.strip_prefix('P')?.split_once('T').filter(|(_, time)| !time.is_empty())?;
    let mut words: Vec<String> = Vec::new();
    for (mut rest, units) in [
        (days, [('Y', "year"), ('M', "month"), ('D', "day")]),
        (time, [('H', "hour"), ('M', "minute"), ('S', "second")]),
    ] {
        for (letter, unit) in units {
            let Some((count, after)) = rest.split_once(letter) else { continue };
            let count: u32 = count.parse().ok()?;
            words.extend((count > 0).then(|| format!("{count} {unit}{}", if count == 1 { "" } else { "s" })));
            rest = after;
        }
        rest.is_empty().then_some(())?;
    }
    Some(match words.split_last() {
        None => "0 minutes".to_owned(),
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    })
}

#[test]
fn spells_out_a_duration_and_no_code() {
    assert_eq!(spelled_duration("P1DT01H30M00S").unwrap(), "1 day, 1 hour and 30 minutes");
    assert!(["P2M", "PT", "PTSD", "PT5X", "PITS"].iter().all(|code| spelled_duration(code).is_none()));
}

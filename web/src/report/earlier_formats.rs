//! Brings a report of an earlier format up to date.

use shared::lessons::Lesson;

use super::{FORMAT, Report};

/// Format 1 does not mark its predictions, and its lessons showed the texts to whoever had made one.
pub(super) fn from_version_1(mut report: Report, lessons: &[Lesson]) -> Report {
    for entry in &mut report.entries {
        let mut steps = lessons.iter().flat_map(|lesson| &lesson.steps);
        if steps.any(|step| step.predict.as_ref() == Some(&entry.question)) {
            entry.is_prediction = true;
            entry.link += "&revealed=true";
        }
    }
    Report { format: FORMAT, ..report }
}

#[test]
fn a_prediction_of_version_1_is_closed_and_opens_revealed() {
    let lessons = shared::lessons::parse(include_str!("../../../public/lessons.toml")).unwrap();
    let stored = r#"{"format":1,"author":"Jo","entries":[
        {"id":0,"title":"A","question":"How will the text begin?","written":"With the name","rows":[],"link":"facts=a[b]"},
        {"id":1,"title":"B","question":"Why?","written":"Habit.","rows":[],"link":"facts=a[b]"}]}"#;
    let report = Report::read(stored, &lessons).unwrap();
    let state = |entry: &super::Entry| {
        (entry.is_prediction, entry.is_veiled, crate::link::Link::read(&entry.link, "x").unwrap().is_revealed)
    };
    assert_eq!(
        report.entries.iter().map(state).collect::<Vec<_>>(),
        [(true, false, true), (false, false, false)]
    );
    assert_eq!(Report::read(&serde_json::to_string(&report).unwrap(), &lessons), Some(report));
}

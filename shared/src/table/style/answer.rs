//! A style as a chat model gives it, among other words.

const FENCE: &str = "```";

fn is_chatter(line: &str) -> bool {
    let line = line.trim();
    let is_prose = line.ends_with(['.', ':', '!', '?'])
        && line.starts_with(|c: char| !"#[\"'".contains(c))
        && !line.contains(" = ");
    is_prose || ["", "toml", "copy", "copy code"].contains(&line.to_lowercase().as_str())
}

/// The style in an answer, with an empty line for each other line so that a mistake keeps its line. `None` for a
/// text that is TOML as it stands, or that has nothing around it.
pub fn style_in(answer: &str) -> Option<String> {
    if answer.parse::<toml::Table>().is_ok() {
        return None;
    }
    let lines: Vec<&str> = answer.lines().collect();
    let mut fences: Vec<usize> =
        (0..lines.len()).filter(|&line| lines[line].trim_start().starts_with(FENCE)).collect();
    // An answer may be copied without its last fence.
    fences.extend((fences.len() % 2 == 1).then_some(lines.len()));
    let keys = |block: &std::ops::Range<usize>| {
        lines[block.clone()].iter().filter(|line| line.contains('=')).count()
    };
    let fenced = fences.chunks(2).map(|pair| pair[0] + 1..pair[1]).max_by_key(keys);
    let bare = || {
        Some(
            lines.iter().position(|line| !is_chatter(line))?
                ..lines.iter().rposition(|line| !is_chatter(line))? + 1,
        )
    };
    let kept = fenced.or_else(bare)?;
    let style: Vec<&str> =
        (0..lines.len()).map(|line| if kept.contains(&line) { lines[line] } else { "" }).collect();
    (style != lines).then(|| style.join("\n"))
}

#[test]
fn takes_the_style_and_never_a_broken_line_for_chatter() {
    let style = "noun = 'town'\n[columns]\nsize.unit = 'ha'";
    for (answer, before) in [
        (format!("Sure! Here it is:\n\n```toml\n{style}\n```\nChange it so:\n```\nnoun = 'city'\n```"), 3),
        (format!("```\r\n{}", style.replace('\n', "\r\n")), 1),
        (format!("Here it is:\ntoml\nCopy code\n{style}\n\nI hope that helps!"), 3),
    ] {
        assert_eq!(style_in(&answer).unwrap().trim_end(), "\n".repeat(before) + style);
    }
    assert_eq!([style, "subject name\nnoun = 'town'"].map(style_in), [None, None]);
}

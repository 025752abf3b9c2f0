//! Finds the words of a text that an edit has changed.

/// Each word without its capitals and punctuation, with its start and end in characters.
fn words(text: &str) -> Vec<(String, [usize; 2])> {
    let mut start = 0;
    let word = |word: &str| {
        let span = [start, start + word.chars().count()];
        start = span[1] + 1;
        (word.trim_matches(['.', ',', ';', ':']).to_lowercase(), span)
    };
    text.split(' ').map(word).collect()
}

/// The runs of words in `after` that lie outside its longest common subsequence with `before`.
pub fn changed(before: &str, after: &str) -> Vec<[usize; 2]> {
    let (old, new) = (words(before), words(after));
    let width = new.len() + 1;
    // How many words the rests of the two texts have in common, from each pair of places on.
    let mut common = vec![0u16; (old.len() + 1) * width];
    for i in (0..old.len()).rev() {
        for j in (0..new.len()).rev() {
            let at = i * width + j;
            common[at] = match old[i].0 == new[j].0 {
                true => common[at + width + 1] + 1,
                false => common[at + width].max(common[at + 1]),
            };
        }
    }
    let (mut i, mut runs) = (0, Vec::<[usize; 2]>::new());
    for (j, (word, [start, end])) in new.iter().enumerate() {
        while i < old.len() && old[i].0 != *word && common[(i + 1) * width + j] > common[i * width + j + 1] {
            i += 1;
        }
        match runs.last_mut() {
            _ if old.get(i).is_some_and(|kept| kept.0 == *word) => i += 1,
            Some(run) if run[1] + 1 == *start => run[1] = *end,
            _ => runs.push([*start, *end]),
        }
    }
    runs
}

#[test]
fn marks_what_is_new_or_has_moved_and_nothing_else() {
    let marked = |before: &str, after: &str| -> Vec<String> {
        let run = |[start, end]: [usize; 2]| after.chars().take(end).skip(start).collect();
        changed(before, after).into_iter().map(run).collect()
    };
    let before = "Łeba is a pub by the river. It is cheap and it is loud.";
    assert_eq!(marked(before, "Łeba is a pub. It is cheap and it is loud, by the river."), ["by the river."]);
    assert_eq!(marked(before, "Łeba is an old inn by the river. It is very cheap."), ["an old inn", "very"]);
    assert!(marked(before, before).is_empty());
}

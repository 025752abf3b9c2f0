//! How English says the slots of the E2E restaurant corpus, paraphrases and negation included.

use std::sync::LazyLock;

use super::pattern::Pattern;
use super::restaurant::{AREA, EAT_TYPE, FAMILY, FOOD, GENERIC_EAT_TYPE, PRICE, RATING, covers};
use crate::{
    align::{self, folded::Folded},
    english::{Span, overlap},
    facts::slot_key,
};

/// Pieces that [`RULES`] name in angle brackets. Each may use those below it.
const TERMS: &[(&str, &str)] = &[
    ("<20>", "(?:<unit> ?)?(?:20(?:\\.00)?|twenty)(?: ?<unit>)?"),
    ("<25>", "(?:<unit> ?)?(?:25(?:\\.00)?|twenty five)(?: ?<unit>)?"),
    ("<30>", "(?:<unit> ?)?(?:30(?:\\.00)?|thirty)(?: ?<unit>)?"),
    ("<unit>", "£|€|\\$|(?:british )?pounds?|euros?|dollars?|gbp|quid|lbs?|l|e"),
    (
        "<of5>",
        "(?: stars?| points?)?(?: ?(?:out of|our of|out|of|on|in|to|/) ?(?:a possible )?(?:5|five)(?: stars?)?| ?stars?| starred)",
    ),
    (
        "<rating>",
        "(?:(?:customer|costumer|consumer|client|user|service|satisfaction|approval|star|overall)(?:s|'s|s')? )*(?:ratings?|rated|rates?|rank(?:s|ed|ings?)?|reviews?|reviewed|scor(?:e|es|ed|ing)|satisfaction|feedback|reputation|recommended|regarded)",
    ),
    (
        "<price>",
        "(?:price|cost)(?: (?:ranged?|ranges|point|bracket|tag))?|prices|priced(?: range)?|pricing|costs|costing",
    ),
    (
        "<link>",
        "(?: (?:is|are|of|as|at|in|on|it|its|it's|has|have|been|was|a|an|the|to|be|being|that|which|for|this|here|there|only|just|very|quite|rather|fairly|pretty|really|somewhat|relatively|about|around|generally|typically|usually|considered|currently|tends?|falls?|range|ranges|ranging|by|from|customers|bit|little|slightly|however|unfortunately)|[,:])* ",
    ),
    ("<other>", "(?: [a-z@']+){0,5}? "),
    (
        "<poor>",
        "low|lower|lowly|lowest|poor|poorly|bad|badly|terrible|awful|negative|(?:below|less than|lower than) average|(?:not|isn't) (?:a |very |so |the )*(?:good|great|well|high|highly|best)",
    ),
    (
        "<fair>",
        "average|averagely|averaged|moderate|moderately|medium|mid(?: range| level)?|middling|decent|decently|mediocre|mixed|okay|ok|fair|satisfactory",
    ),
    (
        "<good>",
        "high|highly|higher|highest|great|excellent|excellently|outstanding|good|well|top|perfect|superb|positive|amazing|fantastic|best|rave|(?:above|higher than) average",
    ),
    (
        "<low>",
        "low|lower|lowly|lowest|cheap|cheaply|cheaper|inexpensive|inexpensively|affordable|affordably|budget|bargain|(?:below|less than|lower than) average",
    ),
    (
        "<mid>",
        "moderate|moderately|average|averagely|averaged|medium|mid|middle|midrange|reasonable|reasonably|fair|fairly|decent|decently|modest|modestly|normal",
    ),
    (
        "<high>",
        "high|higher|highly|highest|expensive|expensively|upper|premium|steep|(?:above|higher than|more than) average",
    ),
    ("<kids>", "famil(?:y|ies|y's)|kid(?:s|'s)?|child(?:ren)?(?:s|'s)?|minors"),
    (
        "<welcome>",
        "friendly|friend|oriented|orientated|welcomed?|welcoming|allowed|permitted|suitable|appropriate|safe",
    ),
    (
        "<not>",
        "not|non|none|no|never|cannot|nor|[a-z]+n't|isnt|dont|doesnt|without|unsuitable|unfriendly|un|anti",
    ),
    (
        "<hedge>",
        "(?: (?:a|an|the|your|any|very|so|too|really|particularly|exactly|quite|that|most|considered|known|classified|rated|recommended|intended|meant|designed|suitable|suited|appropriate|ideal|good|great|best|friendly|open|conducive|geared|aimed|place|as|to|be|being|for|at|with|towards?|allow|allowing|welcome|welcoming|accept|permit|accommodate|cater|bring|take|have|offer|provide|small|young|whole)|,? however,?)* ?",
    ),
];

/// Slot, value and pattern, over folded text. Where two matches overlap, the earlier rule wins. A
/// capture group marks the mention inside a pattern that also reads its context.
const RULES: &[(&str, &str, &str)] = &[
    (PRICE, "£20-25", "(?:between )?<20> ?(?:to |and |a )?<25>"),
    (
        PRICE,
        "less than £20",
        "(?:less|lower|cheaper|no more) th[ae]n <20>|(?:under|below|up to|less) <20>|<20> (?:or|and) (?:less|under|below|lower)",
    ),
    (
        PRICE,
        "more than £30",
        "(?:more|higher|greater) th[ae]n <30>|(?:over|above|upwards of|exceed(?:s|ing)?) <30>|<30> (?:or|and) (?:more|over|above|up|higher)|<30> ?(?:plus|\\+)",
    ),
    (PRICE, "more than £30", "<30>"),
    (PRICE, "£20-25", "<25>"),
    (PRICE, "less than £20", "<20>"),
    (RATING, "1 out of 5", "(?:1|one|single)<of5>"),
    (RATING, "3 out of 5", "(?:3|three)<of5>"),
    (RATING, "5 out of 5", "(?:5|five)<of5>"),
    (PRICE, "high", "(?:not|isn't) (?:very |so )?cheap"),
    (PRICE, "cheap", "(?:not|isn't) (?:very |too |so )?expensive"),
    (PRICE, "cheap", "<low>(?: range| end| in)? <price>"),
    (PRICE, "high", "<high>(?: range| end| in)? <price>"),
    (PRICE, "moderate", "<mid>(?: ranged?| level| in)? <price>|moderately expensive"),
    (RATING, "low", "<poor>(?: in)? <rating>"),
    (RATING, "high", "<good>(?: in)? <rating>|highly (?:acclaimed|praised|respected)"),
    (RATING, "average", "<fair>(?: in)? <rating>"),
    (RATING, "1 out of 5", "<rating><link>(?:1|one)"),
    (RATING, "3 out of 5", "<rating><link>(?:3|three)"),
    (RATING, "5 out of 5", "<rating><link>(?:5|five)"),
    (PRICE, "cheap", "<price><link><low>"),
    (PRICE, "high", "<price><link><high>"),
    (PRICE, "moderate", "<price><link><mid>"),
    (RATING, "low", "<rating><link><poor>"),
    (RATING, "high", "<rating><link><good>"),
    (RATING, "average", "<rating><link><fair>"),
    // One adjective for two nouns: "high prices and ratings".
    (RATING, "low", "<poor> <price> and (<rating>)"),
    (RATING, "high", "<good> <price> and (<rating>)"),
    (RATING, "average", "<fair> <price> and (<rating>)"),
    (PRICE, "cheap", "<low> <rating> and (<price>)"),
    (PRICE, "high", "<high> <rating> and (<price>)"),
    (PRICE, "moderate", "<mid> <rating> and (<price>)"),
    (PRICE, "cheap", "cheap(?:ly|er)?|inexpensive(?:ly)?|affordabl[ey]|budget|bargain|economical|low end"),
    (PRICE, "high", "expensive|pric(?:e?y|ier)|costly|overpriced|upscale|high(?:er)? (?:end|range)"),
    (PRICE, "moderate", "mid ?ranged?|(?:medium|moderate|average) range"),
    // The adjective stands a few words after its noun: "customers rate the food as average".
    (RATING, "low", "<rating><other>(low|lowly|poor|poorly|badly)"),
    (RATING, "high", "<rating><other>(high|highly|excellent)"),
    (RATING, "average", "<rating><other>(average)"),
    (PRICE, "cheap", "<price><other>(low)"),
    (PRICE, "high", "<price><other>(high)"),
    (PRICE, "moderate", "<price><other>(moderate|average|reasonable)"),
    (PRICE, "moderate", "moderate"),
    (RATING, "low", "(?:low|poor) quality"),
    (RATING, "high", "(?:high|top|excellent) quality"),
    (RATING, "average", "average"),
    (FAMILY, "no", "<not><hedge><kids>(?: ?<welcome>)?"),
    (
        FAMILY,
        "no",
        "<kids>(?: are| is)? (?:<not> <welcome>|unfriendly|unwelcome|free|prohibited)|childless|(?:leave|leaving) (?:the |your )?<kids>",
    ),
    (
        FAMILY,
        "yes",
        "adults? (?:and|or|&) <kids>|<kids> (?:and|or|&) adults?|(?:not|isn't) (?:just |only )?(?:for )?adults? only|all ages",
    ),
    (FAMILY, "no", "adult(?:s|'s|s')?(?: only| <welcome>)?"),
    (FAMILY, "yes", "<kids>(?: are| is)?(?: ?<welcome>)?"),
    (AREA, "riverside", "river ?(?:side|front|bank)s?|rivers?|water ?(?:front|side)|thames"),
    (
        AREA,
        "city centre",
        "(?:city|town)(?:'s)? ?cent(?:re|er)|(?:cent(?:re|er)|heart|middle) of (?:the )?(?:city|town)|cent(?:re|er|ral|rally)|downtown",
    ),
    (FOOD, "Chinese", "chinese?"),
    (FOOD, "English", "english|british"),
    (FOOD, "Fast food", "fast ?foods?"),
    (FOOD, "French", "french"),
    (FOOD, "Indian", "indian"),
    (FOOD, "Italian", "italian"),
    (FOOD, "Japanese", "japaneses?"),
    // Some of the corpus was written from pictures of dishes.
    (FOOD, "English", "breakfasts?"),
    (FOOD, "Fast food", "(?:ham)?burgers?"),
    (FOOD, "French", "wines?,? and cheeses?|cheeses?,? and wines?"),
    (FOOD, "Indian", "curry"),
    (FOOD, "Italian", "pastas?|spaghetti|pizzas?"),
    (FOOD, "Japanese", "sushi"),
    (EAT_TYPE, "coffee shop", "coffee ?(?:shops?|house)?|cafe"),
    (EAT_TYPE, "pub", "(?:gastro ?)?pubs?|public house|tavern"),
    (EAT_TYPE, GENERIC_EAT_TYPE, "restaurants?"),
];

static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    let compile = |&(_, _, pattern): &(&str, &str, &str)| {
        let expand =
            |pattern: String, &(name, term): &(&str, &str)| pattern.replace(name, &format!("(?:{term})"));
        Pattern::new(&TERMS.iter().fold(pattern.to_owned(), expand))
    };
    RULES.iter().map(compile).collect()
});

/// Words that state a value of a slot.
pub struct Phrase {
    pub slot: &'static str,
    pub value: &'static str,
    pub span: Span,
}

/// The phrases of `text`, none overlapping another.
pub fn phrases(text: &Folded) -> Vec<Phrase> {
    let mut found: Vec<Phrase> = Vec::new();
    for (&(slot, value, _), pattern) in RULES.iter().zip(PATTERNS.iter()) {
        for span in pattern.spans(&text.text).iter().map(|span| text.original(span)) {
            if !found.iter().any(|phrase| overlap(&phrase.span, &span)) {
                found.push(Phrase { slot, value, span });
            }
        }
    }
    found
}

/// As [`align::find_flag`], but a restaurant's yes/no slot may be paraphrased.
pub fn find_flag(predicate: &str, text: &str, names: &[Span]) -> Vec<(Span, bool)> {
    if !covers(predicate, "yes") {
        return align::find_flag(predicate, text, names);
    }
    phrases(&Folded::new(text, names))
        .into_iter()
        .filter(|phrase| slot_key(phrase.slot) == slot_key(predicate))
        .map(|phrase| (phrase.span, phrase.value == "yes"))
        .collect()
}

#[test]
fn finds_a_paraphrased_flag_and_any_other() {
    assert_eq!(find_flag("family friendly", "It is not for kids.", &[]), [(6..18, false)]);
    assert_eq!(find_flag("wifi", "It has wifi.", &[]), [(7..11, true)]);
}

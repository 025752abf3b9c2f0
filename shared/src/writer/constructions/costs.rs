//! What each choice costs. Only differences matter, and the model may overrule a small one.

use crate::writer::lattice::Cost;

// Joins: a modifier goes before a second verb, and that before a second clause.
pub const MODIFIER: Cost = 1;
pub const SHARED_VERB: Cost = 2;
pub const RELATIVE: Cost = 3;
/// ", with Velm as its capital"
pub const ABSOLUTE: Cost = 3;
pub const SECOND_VERB: Cost = 4;
/// A phrase in commas between the subject and its verb, or before both.
pub const INTERRUPTION: Cost = 4;
/// ", employing 40 people"
pub const TRAILING: Cost = 5;
/// For each verb after the third in a series.
pub const LONG_SERIES: Cost = 4;
pub const SECOND_CLAUSE: Cost = 6;
pub const SEMICOLON: Cost = 9;
/// "is A and is B"
pub const REPEATED_COPULA: Cost = 1;
/// "comes in a can and is a porter"
pub const LATE_KIND: Cost = 5;
/// "has A and has B"
pub const REPEATED_HAS: Cost = 6;

// Wordings.
/// For each place after the first among a wording's alternatives.
pub const ALTERNATIVE: Cost = 4;
/// For each of a style's later alternatives, which the model should not take unless they are needed.
pub const STYLED_ALTERNATIVE: Cost = 9;
/// "its director is _", where the field has a verb.
pub const NOUN_FOR_VERB: Cost = 4;
/// "has Velm as its capital", for "its capital is Velm".
pub const ROLE: Cost = 7;
/// The same, where the phrasebook does not have it.
pub const NOUN_AS_OBJECT: Cost = 11;
/// Another field has had the same verb, or the same value.
pub const REPETITION: Cost = 6;
/// "In 1963, it opened"
pub const FRONTED_DATE: Cost = 2;
/// "Bergen has a temperature of _", where an impersonal clause can say it.
pub const PERSONAL: Cost = 9;
/// "_ is where @ was born"
pub const CLEFT: Cost = 6;
/// "there is a pub called @"
pub const EXAMPLE: Cost = 10;
/// A field comes again without "also".
pub const UNMARKED_REPEAT: Cost = 7;
/// "Also" after a statement that is only alike.
pub const ALSO: Cost = 5;
/// "both A and B", "A as well as B", and a closing "as well".
pub const EMPHASIS: Cost = 8;
/// "it's" is for a tight word count only.
pub const CONTRACTION: Cost = 9;

// References.
/// A sentence opens as the one before it did.
pub const SAME_OPENING: Cost = 7;
pub const NOUN_FOR_PRONOUN: Cost = 5;
/// For each step from a surname to a description, and on to the full name.
pub const LONGER_REFERENCE: Cost = 4;

/// Beyond the reach of a word count, unless there is no other way.
pub const MISLEADING: Cost = 40;

"""Prints `trainer/data/synonyms.txt`, the part of WordNet that METEOR looks up.

METEOR compares Porter stems, so only words that a stem can spell are kept.
"""

import textwrap
from collections import defaultdict

from nltk.corpus import wordnet
from nltk.stem import PorterStemmer


def main() -> None:
    stemmer = PorterStemmer()
    irregular = {form for forms in wordnet._exception_map.values() for form in forms}
    words = {word for word in {*wordnet.words(), *irregular} if "_" not in word}
    stems = words & {stemmer.stem(word) for word in words}
    leading_to: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for stem in stems:
        for synset in wordnet.synsets(stem):
            members = tuple(sorted(stems.intersection(synset.lemma_names())))
            if set(members) - {stem}:
                leading_to[members] |= {stem} - set(members)
    print(textwrap.indent(wordnet.license().strip(), "# ", lambda _: True))
    for members, forms in sorted(leading_to.items()):
        print(" ".join(members) + ("|" + " ".join(sorted(forms)) if forms else ""))


if __name__ == "__main__":
    main()

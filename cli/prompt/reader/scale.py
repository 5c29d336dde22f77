"""The one scale on which readings are weighed. The cheapest reading is the best."""

SLIGHT = 1
"""For a prefix, a typo or part of a name."""

CLEAR = 4
"""How far ahead of the next a reading must be, to be recorded without asking."""

STORY = 5
"""For each word that is passed over as mere story."""

CLAUSE = 6
"""For each deed in a line after the first."""

PLAIN = 8
"""For passing over a known word that has everyday senses too; and for a doubt about a deed."""

GUESS = 12
"""For anything that a reading supposes. One cost as high as this keeps it from being recorded unasked."""

TELLING = 20
"""For passing over a number, a name or a word of the rules."""

SPREAD = 36
"""How far behind the best a reading can be, and still be offered."""

WORDY = 4
"""A line with more words of story than this is mostly story, and less is supposed of it."""

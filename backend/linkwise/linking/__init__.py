"""Milne and Witten's method, on numbers. `pipeline` runs its steps, in this order:

1. `spot` finds the phrases that might be links. `words` and `names` read them as names.
2. `passage` cuts a long text, and gives each part its `senses` and its `context`, which rests on
   `relatedness`.
3. `disambiguate` describes each sense to the first classifier, with help from `titles`.
4. `candidates` gathers mentions by topic, and `detect` describes each to the second classifier.
5. `place` gives each chosen topic its anchor.

`spans` takes steps 1 and 2 for phrases that a caller chose. `method` holds the settings, and
`model` and `forest` the classifiers.
"""

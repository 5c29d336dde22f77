"""A ruleset's texts say what to type. A front end where nothing is typed leaves that out."""

import re

_TYPING = (
    (r": ([\w-]+:[A-Z=]+|--[\w -]+)$", ""),
    (r"--stat ", "+"),
    (r"--mod (\d)", r"+\1"),
    (r"that --\w+ names", "that you choose"),
    (r", named with --\w+,|,? (named |each )?with (--\w+|`[^`]+`)|: `[^`]+`", ""),
    (r"(^| )(?=[A-Z`])[^.]*(--\w|`| WHO )[^.]*(\.|$)", ""),
)


def untyped(text: str) -> str:
    """Return a ruleset's text without its hints of what to type."""
    for pattern, replacement in _TYPING if re.search(r"--|`|:[A-Z]| WHO ", text) else ():
        text = re.sub(pattern, replacement, text)
    return text

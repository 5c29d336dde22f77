"""The form in which text is searched."""

import re
import unicodedata

_MARKS = re.compile("[\u0300-\u036f'’ʼ]")
_WITHOUT_PARTS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "þ": "th", "ł": "l", "ı": "i", "ħ": "h", "ŧ": "t"}
)


def plain(text: str) -> str:
    """Return the text without case, accents or apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "")
    return _MARKS.sub("", unicodedata.normalize("NFKD", text.casefold())).translate(_WITHOUT_PARTS)

"""Git on Windows gives every text file CRLF line endings, and an install from that clone keeps them."""

import base64
import hashlib

from jinja2 import DictLoader, Environment

from projections.exports import templates


def test_a_pages_policy_allows_its_style_and_script_as_a_browser_reads_them():
    files = {"a.css": "p {\r\n}\r\n", "a.js": "one();\r\ntwo();\r\n"}
    page = templates.assets(Environment(loader=DictLoader(files)), ["a.css"], ["a.js"])
    for part, read in (("style", "p {\n}\n"), ("script", "one();\ntwo();\n")):
        digest = base64.b64encode(hashlib.sha256(read.encode()).digest()).decode()
        assert page[part] == read and f"{part}-src 'sha256-{digest}'" in page["policy"]

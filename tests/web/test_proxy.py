"""`--url`. Each request goes to the test's own server on 127.0.0.1, with the headers that a proxy sends."""

import pytest
import segno

from cli.web.addresses import base_of


@pytest.mark.parametrize(
    ("typed", "host", "path"),
    [
        ("https://table.example/vale/", "table.example", "/vale"),
        ("https://Würfel.example", "xn--wrfel-kva.example", ""),
        ("https://[2001:DB8:0:0::1]:8443/", "[2001:db8::1]:8443", ""),
        ("https://table.example:443/the vale/höhle", "table.example", "/the%20vale/h%C3%B6hle"),
    ],
)
def test_the_links_work_behind_a_proxy(vale, serve, paths, typed, host, path):
    server, bryn = serve("--play", "--url", typed), paths()["Bryn"]
    link = f"https://{host}{path}{bryn}"
    assert link in server.said.split() and link in vale.text("seats").split()
    for passed_on in (bryn, path + bryn):
        assert server.ask(passed_on, Host=host)[0] == 200
        assert server.record(passed_on, "bryn xp", Host=host, Origin=f"https://{host}")[0] == 200
    assert server.record(bryn, "bryn xp", Origin=f"https://{host}")[0] == 200
    for other in ("https://other.example", f"https://{host}.other.example", "null"):
        assert server.record(bryn, "bryn xp", Host=host, Origin=other)[0] == 403
    for other in ("other.example", "[2001:db8::2]:8443", "[2001", f"other.example@{host}", ""):
        assert server.ask(bryn, Host=other)[0] == 400
    invitation = server.ask(f"{path}{paths()[None]}invitation?who=@2", Host=host)[2]
    squares = segno.make_qr(link).svg_inline(border=3).rpartition(' d="')[2].partition('"')[0]
    assert link in invitation and squares in invitation


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("https://straße.example", "https://xn--strae-oqa.example"),
        ("https://wu\u0308rfel.example", "https://xn--wrfel-kva.example"),
        (" HTTP://Table_1.example:080/ ", "http://table_1.example"),
        ("https://table.example/the%20vale", "https://table.example/the%20vale"),
        ("https://table.example/100%/a/../b//", "https://table.example/100%25/b"),
    ],
)
def test_an_address_is_spelt_as_a_browser_would_send_it(typed, sent):
    assert base_of(typed) == sent


@pytest.mark.parametrize(
    "typed",
    [
        "table.example",
        "ftp://table.example",
        "https://my table.example",
        "https://table.example:port",
        "https://table.example:70000",
        "https://2001:db8::1",
        "https://[fe80::1%eth0]",
        "https://:word@table.example",
        "https://table.example/?seat=1",
        "https://ü..example",
    ],
)
def test_an_address_that_could_not_work_is_refused(vale, typed):
    assert "no address for a proxy" in vale.refused(f"serve --play --url '{typed}'", code=2)

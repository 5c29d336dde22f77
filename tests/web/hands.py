"""A seat's page in a real browser."""

from time import monotonic

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=20_000)


class Hand:
    """Someone holding one seat's page."""

    def __init__(self, page, link):
        self.page = page
        self.asked = []
        page.on("request", lambda request: self.asked.append(request.url))
        page.goto(link)

    def find(self, name, role="button"):
        place = self.page.locator("dialog") if self.page.locator("dialog[open]").count() else self.page
        return place.get_by_role(role, name=name, exact=isinstance(name, str) and name.isdigit()).first

    def until(self, condition):
        deadline = monotonic() + 20
        while not self.page.evaluate(condition):
            assert monotonic() < deadline, condition
            self.page.wait_for_timeout(30)

    def pause(self):
        """Long enough for the next tap not to be taken for the second half of a double one."""
        self.until("performance.now() > calmAt && !document.querySelector('[aria-busy]')")

    def tap(self, *names, role="button"):
        for name in names:
            self.pause()
            button = self.find(name, role)
            opens = button.get_attribute("data-form") or button.get_attribute("data-read")
            shown = self.page.evaluate("calmAt")
            button.click()
            if opens:
                self.until(f"calmAt > {shown}")

    def answers(self, given):
        """Type a text under its label, or tick a list of options under theirs."""
        for label, answer in given.items():
            if isinstance(answer, str):
                self.find(label, "textbox").fill(answer)
                continue
            for option in answer:
                self.find(label, "group").get_by_label(option).first.check()

    def go(self, tab):
        self.page.get_by_role("navigation", name="Tabs").get_by_role("link", name=tab).click()
        self.sees(tab, ".jump [aria-current]")

    def roll(self, move, first, second):
        self.go("Moves")
        self.tap(move)
        self.tap(str(first), role="radio")
        self.tap(str(second))
        self.sees("Recorded", "dialog")

    def types(self, line):
        box = self.page.get_by_role("textbox", name="Say what happens")
        box.fill(line)
        box.press("Enter")
        expect(box).to_have_value("")

    def sees(self, text, where="#story"):
        expect(self.page.locator(where)).to_contain_text(text)

    def close(self):
        self.page.keyboard.press("Escape")
        expect(self.page.locator("dialog")).to_be_hidden()

    def faults(self):
        """What axe-core finds serious on the screen as it is now."""
        if not self.page.evaluate("Boolean(window.axe)"):  # loading it takes longer than a run
            self.page.evaluate(Axe().axe_script)
        found = self.page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)")
        serious = (one for one in found if one["impact"] in ("serious", "critical"))
        return [(one["id"], node["html"][:200]) for one in serious for node in one["nodes"]]

"""A GM's evening on a laptop, with monsters, copies and a threat."""

from tests.web.hands import Hand


def test_the_gm_prepares_fights_and_ends_a_session(pbta, serve, paths, new_page):
    pbta.play("new Delve --game dungeon-world \n add pc Rok --playbook fighter --set constitution=15")
    link = serve("--play").address + paths()[None]
    gm, faults = Hand(new_page(1280, 800), link), []

    def fill(**typed):
        for label, text in typed.items():
            gm.page.locator("dialog").get_by_role("textbox", name=label.replace("_", " ")).first.fill(text)

    def finish(button):
        faults.extend(gm.faults())
        gm.tap(button)
        gm.until("!dialog.open")

    gm.go("Prep")
    gm.tap("Add", "Monster")
    fill(Find="goblin")
    gm.tap("Goblin 3 HP")
    fill(How_many="2", Description="In the Abbot's pay")
    finish("Add")
    gm.tap("Add", "Threat")
    fill(Name="The Tide", At_3="Cellars flood")
    finish("Add")
    gm.tap("Tell name of The Tide")
    gm.sees("Name only", ".known.name")
    faults.extend(gm.faults())
    gm.page.get_by_role("searchbox").fill("abbot")
    gm.tap("Find")
    gm.until("document.querySelectorAll('.who').length == 2")

    gm.go("Sessions")
    gm.sees("Goblin ×2", ".briefing")
    gm.tap("Start session 1")
    fill(Its_title="The Priory")
    finish("Start the session")

    gm.go("Play")
    gm.tap("Bring in")
    faults.extend(gm.faults())
    gm.tap("Goblin ×2")
    gm.sees("by name alone", "dialog")
    gm.close()
    gm.tap("Tick The Tide")
    gm.sees("Cellars flood", "dialog")
    gm.close()
    gm.sees("3:00", "#clocks")
    gm.tap("Hurt Goblin 1")
    fill(as_called="4")
    faults.extend(gm.faults())
    gm.tap("Record it")
    gm.sees("they are down", "dialog")
    gm.close()
    gm.sees("Out of the fight", "#foes")
    gm.tap("Attack with Goblin 2")
    gm.tap("Rok", role="radio")
    faults.extend(gm.faults())
    gm.tap("5")
    gm.sees("20/25", "#sheets")
    gm.close()
    gm.tap("Act for Rok")
    faults.extend(gm.faults())
    gm.close()
    faults.extend(gm.faults())
    gm.tap("Clear the fallen")
    finish("Clear them away")

    gm.go("Sessions")
    gm.tap("Answer for The whole table")
    gm.tap("foe of note", role="checkbox")
    finish("Record it")
    gm.tap("End session 1")
    finish("End the session")
    gm.sees("Between sessions", ".now")
    gm.tap("To read out", role="link")
    gm.until("document.querySelector('.recap') && !document.querySelector('.briefing')")
    gm.sees("Cellars flood", ".recap")
    assert (faults + gm.faults(), pbta.get("Rok", "xp")) == ([], 1)
    assert "Abbot" not in pbta.text("log --players")

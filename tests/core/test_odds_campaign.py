"""`odds` answers for plain 2d6 only where there is no campaign to ask."""


def test_with_no_campaign_at_all_it_is_2d6(pbta):
    assert "15/36" in pbta.text("odds")


def test_a_name_that_is_no_campaign_is_refused(pbta, monkeypatch):
    named = pbta.run("-c nowhere.pbta odds")
    monkeypatch.setenv("PBTA_CAMPAIGN", "nowhere.pbta")
    for result in (named, pbta.run("odds")):
        assert (result.code, result.out) == (1, "") and "nowhere.pbta" in result.err


def test_among_several_campaigns_it_asks_which(pbta):
    pbta.play("new Vale --game fantasy \n new Ashfall --game apocalypse")
    result = pbta.run("odds")
    assert (result.code, result.out) == (1, "") and "pbta -c FILE" in result.err
    assert "15/36" in pbta.text("-c vale.pbta odds")

"""What a player's seat may do, and what it can learn by trying."""

import pytest

from ledger import Campaign, Refusal
from ledger import requests as r
from ledger.domain.errors import Forbidden
from ledger.domain.seats import Seat
from ledger.mechanics.bonds import AddBond
from ledger.mechanics.features import Remove
from ledger.mechanics.rules.adopting import ChangeSetting
from projections.table import offers
from projections.table.answer import answer

BRYN, ILA = Seat(("@2",), "Dana"), Seat(("@3",), "Emre")


@pytest.fixture
def campaign(vale):
    vale.play("""
        add npc Assassin --secret
        gain Bryn wealth 777 --secret
        key Bryn Traitor "Sell them out" --secret
    """)
    with Campaign.open("vale.pbta") as opened:
        yield opened


def test_a_player_records_for_their_own_character_under_their_own_name(vale, campaign):
    entry = campaign.submit(r.Move("bryn", "fight", "3,4"), seat=BRYN).entry
    campaign.submit(r.Pick(["blow"]), seat=BRYN)
    assert (vale(f"show {entry}")["author"], vale("show last")["on"]) == ("Dana", entry)


@pytest.mark.parametrize(
    ("request_", "options"),
    [
        (r.Change("gain", "Ila", "xp"), {}),
        (r.Give("Ila", "Bryn", "supplies"), {}),
        (r.Hit("Ogre", "Ila"), {}),
        (r.Add("npc", "Friend"), {}),
        (r.EndSession(), {}),
        (ChangeSetting("miss-xp", "1"), {}),
        (r.Reveal(5), {}),
        (r.Undo(), {}),
        (r.Fix(2, {"name": "Bob"}), {}),
        (r.Change("spend", "Bryn", "xp"), {"force": True}),
        (r.Note("mine"), {"secret": True}),
        (r.Note("mine"), {"after": 3}),
    ],
    ids=str,
)
def test_what_is_the_gms_alone(campaign, request_, options):
    with pytest.raises(Forbidden):
        campaign.submit(request_, seat=BRYN, **options)


def test_a_choice_is_answered_by_whoever_the_rules_give_it_to(campaign):
    made = campaign.submit(r.Move("Bryn", "manipulate", "4,4", target="Ila"), seat=BRYN).entry
    for seat, picks in ((ILA, ["carrot"]), (BRYN, ["carrot", "go-along"])):
        with pytest.raises(Forbidden):
            campaign.submit(r.Pick(picks, made), seat=seat)
    campaign.submit(r.Pick(["carrot"]), seat=BRYN)
    known = campaign.view(players=True).state()
    assert [len(offers.offered(known, seat).choices) for seat in (BRYN, ILA)] == [0, 1]
    campaign.submit(r.Pick(["go-along"]), seat=ILA)


def test_a_player_takes_back_only_their_own_last_entry(vale, campaign):
    first = campaign.submit(r.Change("mark", "Bryn", "xp"), seat=BRYN).entry
    second = campaign.submit(r.Change("mark", "Bryn", "scared"), seat=BRYN).entry
    others = campaign.submit(r.Change("mark", "Ila", "xp"), seat=ILA).entry
    for entry in (first, others):
        with pytest.raises(Forbidden):
            campaign.submit(r.Undo(entry), seat=BRYN)
    campaign.submit(r.Undo(), seat=BRYN)
    assert [vale(f"show {entry}")["undone"] for entry in (first, second, others)] == [False, True, False]


@pytest.mark.parametrize(
    "request_",
    [
        r.Hit("Bryn", "Assasin"),
        r.Hit("Bryn", "@6"),
        r.Change("spend", "Bryn", "wealth", 21),
        Remove("Bryn", "Trai"),
    ],
    ids=str,
)
def test_a_refusal_gives_no_secret_away(campaign, request_):
    with pytest.raises(Refusal) as caught:
        campaign.submit(request_, seat=BRYN)
    said = f"{caught.value.message} {caught.value.facts} {caught.value.remedies}"
    assert not [word for word in ("Assassin", "797", "Traitor") if word in said]


def test_a_refusal_that_only_the_true_sheet_explains_says_nothing(vale, campaign):
    vale("spend Ila supplies 2 --secret")
    with pytest.raises(Refusal) as caught:
        campaign.submit(r.Change("spend", "Ila", "supplies"), seat=ILA)
    assert (caught.value.code, caught.value.facts) == ("ask-the-gm", {})


def test_a_number_never_names_a_secret_line(vale, campaign):
    with pytest.raises(Refusal, match="can't be recorded"):
        campaign.submit(r.Change("mark", "Bryn", "xp", reason="1"), seat=BRYN)
    assert vale("status")["entries"] == 8


def test_a_secret_move_shows_its_maker_only_its_cost(campaign):
    receipt = campaign.submit(r.Move("Ila", "warding", "1,1", picks=["1,2"], about="Mill"), seat=ILA)
    told = answer(campaign.view(players=True), receipt)
    assert (told.account.headline, told.account.roll, told.warnings) == (
        "Ila's ward, Mill: repel, trap",
        None,
        (),
    )


@pytest.mark.parametrize("subject", ["Assassin", "Nobody"])
@pytest.mark.parametrize(
    "asking",
    [
        lambda subject: [AddBond("Bryn", subject, "I fear them")],
        lambda subject: [
            r.Several([r.Change("gain", "Bryn", "xp"), AddBond("Bryn", subject, "I fear them")])
        ],
        lambda subject: [r.Move("Bryn", "end-of-session", picks=[f"bond:{subject}=I fear them"])],
        lambda subject: [r.Move("Bryn", "end-of-session"), r.Pick([f"bond:{subject}=I fear them"])],
    ],
    ids=["bond", "step", "move", "pick"],
)
def test_a_guess_at_a_secret_name_is_a_bond_like_any_other(vale, campaign, asking, subject):
    campaign.submit(r.Change("gain", "Bryn", "xp"))
    for request in asking(subject):
        campaign.submit(request, seat=BRYN)
    (bond,) = campaign.view(players=True).state().characters["@2"].features_of("bond")
    assert (bond.name, bond.subject, bond.text) == (subject, "", "I fear them")
    assert vale("fix 2 --text Brynja")["flagged"] is False  # so deciding it again gives the same

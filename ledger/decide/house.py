"""The table's own rules: creating a campaign, adopting a ruleset, changing a setting."""

from ledger.decide import cast
from ledger.decide.draft import Draft, decides
from ledger.domain import events as e
from ledger.domain import ids, names
from ledger.domain.commands import Adopt, ChangeSetting, New
from ledger.domain.entry import FORMAT, Objection
from ledger.domain.errors import Refusal, remedy
from ledger.domain.evolve import with_written
from ledger.rulesets import settings
from ledger.rulesets.data import Value
from ledger.rulesets.dice_fields import can_be_rolled
from ledger.rulesets.field import Field
from ledger.rulesets.model import Ruleset


def stay_sound(before: Ruleset, after: Ruleset, problem: str, *remedies: str) -> None:
    """Refuse settings that bring a fault into a ruleset."""
    from ledger.rulesets.checks import check  # kept off the start-up path

    if (faults := list(check(after))) and (new := sorted(set(faults) - set(check(before)))):
        raise Refusal("unsound", "{problem}.", *map(str, new[:8]), *remedies, problem=problem)


@decides(New)
def create(draft: Draft, command: New) -> New:
    if draft.number != 1 or command.rules is None:
        raise Refusal("created-already", "A campaign is created only once.", remedy("new-campaign"))
    title = names.checked_name(command.text, "campaign")
    draft.emit(e.CampaignCreated(title, FORMAT))
    draft.emit(e.RulesetAdopted(command.rules, command.source))
    cast.add_shared_sheet(draft)
    return New(title)


@decides(Adopt)
def adopt(draft: Draft, command: Adopt) -> Adopt:
    old, new = draft.state, command.rules
    whole = with_written(new, old.written)
    effective, kept = settings.carried_over(old.rules, old.settings, whole)
    if effective == old.rules:
        raise Refusal(
            "same-rules", "The campaign already plays by these rules.", "There is nothing to adopt."
        )
    if kept:
        stay_sound(
            whole, effective, "The table's settings don't fit these rules", "Change the setting first."
        )
    if old.written:
        advice = "Give the file its own version of that move."
        stay_sound(new, whole, "A move that the table wrote doesn't fit these rules", advice)
    _check_sheets(draft, new)
    stale = [
        e.ChoiceClosed(choice.who, choice.entry, offer.list)
        for choice in old.choices.values()
        for offer in choice.offers
        if choice.move not in whole.moves or not whole.moves[choice.move].options_in(offer.list)
    ]
    draft.emit(e.RulesetAdopted(new, command.source))
    for name, value in kept.items():
        draft.emit(e.SettingChanged(name, value))
    for closed in stale:
        draft.emit(closed)
    cast.add_shared_sheet(draft)
    return command


def _can_hold(field: Field, value: Value) -> bool:
    if isinstance(value, str):
        return field.type == "text" or (field.type == "choice" and value in field.levels)
    return not field.holds_words and (field.type != "boxes" or value >= 0)


def _check_sheets(draft: Draft, new: Ruleset) -> None:
    """Object to a ruleset that has no place for something on a sheet."""
    for character in draft.state.active():
        before, after = draft.rules.fields.get(character.kind, {}), new.fields.get(character.kind, {})
        for name, value in character.values.items():
            family, member = ids.field_name(name)
            now = after.get(family)
            fits = (
                now is not None and (bool(now.per) == bool(member) or now.is_aimed) and _can_hold(now, value)
            )
            if value and family in before and not fits:
                draft.object(Objection("rules-lack-field", character.id, name), "Add that field to them.")
            elif isinstance(value, str) and now and now.type == "text":
                could, can = (can_be_rolled(r, character.kind, name, value) for r in (draft.rules, new))
                if could and not can:
                    set_it = remedy("set", who=character.name, field=name)
                    draft.object(Objection("not-rollable", character.id, name), set_it)


@decides(ChangeSetting)
def change_setting(draft: Draft, command: ChangeSetting) -> ChangeSetting:
    name = names.match_id(command.name, draft.rules.settings, "setting", remedy("see-settings"))
    value = settings.parse(draft.rules, name, command.value)
    changed = settings.applied(draft.rules, name, value)
    stay_sound(draft.rules, changed, f"{name} can't be {settings.shown(value)} in {draft.rules.name}")
    draft.emit(e.SettingChanged(name, value))
    return ChangeSetting(name, settings.shown(value))

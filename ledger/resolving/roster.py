"""Whom a request's words mean, at its place in the story."""

from collections.abc import Iterable
from contextlib import suppress

from ledger.domain import ids, limits, names, targets
from ledger.domain.errors import Refusal, Unknown, remedy
from ledger.domain.state import Character, State
from ledger.history.insertion import TruncatedTimeline
from ledger.history.timeline import Timeline
from ledger.history.visibility.strangers import with_all_met


class Roster:
    """Finds the characters that a request names, counting heads as the entry's readers would.

    An open entry's crowd would otherwise tell the players who is hidden. Prep counts, since to name it is to
    meet it.
    """

    def __init__(self, view: Timeline, *, secret: bool = False) -> None:
        self.view = view
        self._secret = secret

    def _as_seen(self) -> State:
        """The state as those who will read the entry know it."""
        view = self.view
        if self._secret or view.players:
            return view.state()
        return with_all_met(view.known_here())

    def _find(self, typed: str) -> Character:
        """In the past, a character answers to their name of today as well as to that of the time."""
        view, state = self.view, self.view.state()
        who = ""
        if isinstance(view, TruncatedTimeline):
            with suppress(Refusal):
                who = view.insertion.today.find(typed).id
        if who in state.characters and len(state.called(typed)) != 1:
            return state.characters[who]
        try:
            return state.find(typed)
        except Unknown:
            if not who:
                raise
            return state.character(who)

    def one(self, typed: str) -> str:
        """Return the id of the character that is named, or nothing for no name."""
        return self._find(typed).id if typed else ""

    def several(self, typed: str) -> list[str]:
        """Return the ids in a crowd or a list, or none if the words are one name or no one's."""
        found = targets.several(self.view.state(), typed, find=self._find, seen=self._as_seen)
        return [character.id for character in found or ()]

    def people(self, typed: str) -> list[str]:
        """Return the same where only people will do, so that the party is its PCs."""
        named = self.several(typed)
        with suppress(Refusal):
            if not named and self.one(typed) == ids.PARTY:
                named = [ids.PARTY]
        each = (self.several(targets.EVERYONE[0]) if who == ids.PARTY else [who] for who in named)
        return list(dict.fromkeys(who for some in each for who in some))

    def played_by(self, typed: str) -> list[str]:
        """Return a character, or else a player's PCs; the retired only if there is no other."""
        found = targets.played_by(self.view.state(), typed, self._find)
        return [one.id for one in found if not one.retired] or [one.id for one in found]

    def all_of(self, typed: Iterable[str]) -> list[str]:
        """Return everyone that is named, as characters, players or crowds."""
        found = (who for words in typed if words for who in self.people(words) or self.played_by(words))
        return list(dict.fromkeys(found))

    def first_copy(self, name: str, count: int) -> int:
        """Return the number that a wave of copies starts from, or 0 if that is simply the next."""
        first = targets.next_copy(self._as_seen(), name)
        if first == targets.next_copy(self.view.state(), name):
            return 0
        wanted = {names.fold(f"{name} {first + index}") for index in range(min(count, limits.LIST))}
        for hidden in (sheet for sheet in self.view.state().active() if sheet.key in wanted):
            template = "{name} is a secret, and numbering past it would tell the players so."
            advice = "Reveal that first, or give these another name."
            raise Refusal("name-taken", template, advice, remedy("see-secrets"), name=hidden.name)
        return first

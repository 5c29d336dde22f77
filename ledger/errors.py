"""Everything that can go wrong on purpose. Each error carries its cause and its remedies."""


class LedgerError(Exception):
    """A problem to show to the user, with hints that say what to do about it."""

    def __init__(self, message: str, *hints: str) -> None:
        super().__init__(message)
        self.message = message
        self.hints = hints


class Refusal(LedgerError):
    """The command can't be carried out as given. Nothing was recorded."""


class Unknown(Refusal):
    """A name matches nothing."""


class StoreError(LedgerError):
    """The campaign file can't be opened, read or written."""


class Conflict(StoreError):
    """Another process recorded an entry first."""

    def __init__(self) -> None:
        super().__init__(
            "Others kept writing to the campaign, so nothing was recorded.", "Run the command again."
        )


class Damaged(StoreError):
    """The log is not as it was written, from `entry` on."""

    def __init__(self, entry: int, reason: str) -> None:
        remedy = "Save the entries before it: pbta salvage NEW.pbta" if entry > 1 else "Restore a backup."
        super().__init__(f"The campaign is damaged at #{entry}: {reason}.", remedy)
        self.entry = entry
        self.reason = reason


class TooNew(StoreError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} was written by a newer version of pbta.", "Upgrade pbta-ledger to open it.")

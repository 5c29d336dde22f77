"""The procedures that only some games have. Each module owns its commands, effects, derived fields,
checks on a ruleset, and advice, and enters them in the core's registries as it is imported.
"""

from ledger.procedures import (  # noqa: F401
    bonds,
    edges,
    features,
    forms,
    goals,
    handing,
    harm,
    harm_boxes,
    harm_clock,
    harm_points,
    hit_points,
    injuries,
    inventory,
    traits,
    weapons,
)

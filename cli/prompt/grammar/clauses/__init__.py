"""Every frame of the grammar, one topic to a module. Importing them enters them in `FRAMES`.

Their order is that in which a refusal lists what would fit.
"""

# isort: off
from cli.prompt.grammar.clauses import moves, answers, blows, suffering, healing, changes, values  # noqa: F401
from cli.prompt.grammar.clauses import giving, goods, clocks, cast, progress, corrections, table  # noqa: F401
from cli.prompt.grammar.clauses import narration, shorthand  # noqa: F401

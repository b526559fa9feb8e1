"""The package's exceptions."""

import difflib
from collections.abc import Collection


class MazeError(ValueError):
    """Input that can't be used. The message names the place, the cause and the fix."""


class LimitError(RuntimeError):
    """A search stopped at a limit, in a call whose result has no status to say so."""


def unknown(word: object, what: str, known: Collection[str]) -> MazeError:
    nearest = difflib.get_close_matches(str(word), known, n=1)
    fix = f"did you mean `{nearest[0]}`?" if nearest else f"use one of `{'`, `'.join(known)}`"
    return MazeError(f"`{word}` is not {what}; {fix}")


def check_ended(limit: str | None) -> None:
    if limit:
        raise LimitError(f"the search stopped at its {limit} limit, so nothing is proved")

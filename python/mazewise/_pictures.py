"""Saving and showing whatever can be drawn."""

import os
import tempfile
from pathlib import Path

from . import _native
from ._errors import MazeError

#: An engine, and what to draw on its maze: a route, an answer, a field, a report's nth soft-lock, or nothing.
Subject = tuple[
    _native.Engine,
    str | tuple[str, tuple[int, int]] | _native.Answer | _native.Field | tuple[_native.Checked, int] | None,
]


class Drawable:
    """Draws itself in Jupyter, and saves itself as a picture."""

    def _subject(self) -> Subject:
        raise NotImplementedError

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a `.png`, `.svg`, `.gif` or `.html` file. If that fails, an existing file stays whole."""
        engine, subject = self._subject()
        content, target = engine.draw(path, subject), Path(path).resolve()
        with tempfile.TemporaryDirectory(dir=target.parent.resolve(strict=True)) as folder:
            draft = Path(folder, target.name)
            draft.write_bytes(content)
            draft.replace(target)

    def text(self) -> str:
        """The picture as plain text."""
        engine, subject = self._subject()
        return engine.text(subject)

    def _repr_png_(self) -> bytes:
        engine, subject = self._subject()
        return engine.draw("notebook.png", subject)

    def _repr_svg_(self) -> str | None:
        engine, subject = self._subject()
        try:
            return engine.draw("notebook.svg", subject).decode()
        except MazeError:
            return None  # Too large, so the notebook shows the PNG.

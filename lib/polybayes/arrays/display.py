"""How results show themselves at the prompt and in a notebook."""

import html
from abc import ABC, abstractmethod
from collections.abc import Iterable

lazy import pandas as pd


class Tabular(ABC):
    """A result that displays as a line of summary above a table."""

    @abstractmethod
    def summary(self) -> str:
        """The result in a line."""

    @abstractmethod
    def to_frame(self) -> pd.DataFrame:
        """The result as a table."""

    def __repr__(self) -> str:
        return f"{self.summary()}\n{self.to_frame().to_string(max_rows=30, max_cols=12)}"

    def _repr_html_(self) -> str:
        table = self.to_frame().to_html(max_rows=30, max_cols=12)
        # The two class names stop Jupyter from reading dollar signs in labels as mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p>{html.escape(self.summary())}</p>'
            f"{table}</div>"
        )


def signed_sum(terms: Iterable[tuple[float, str]], digits: int = 6) -> str:
    """Write pairs such as (-2, " x") and (3, "") as an expression: -2 x + 3."""
    text = ""
    for size, name in terms:
        sign = (" - " if size < 0 else " + ") if text else "-" * int(size < 0)
        text += f"{sign}{abs(size):.{digits}g}{name}"
    return text or "0"

"""One style for every figure. Colour is never the only cue: markers and dashes vary with it."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
lazy import matplotlib as mpl
lazy import matplotlib.pyplot as plt
lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure

from polybayes.arrays.options import choose

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
GREY = "#666666"
MARKERS = "os^Dv<>PX*h"
DASHES = ("-", "--", "-.", ":")
MAX_POINTS = 5_000  # more than this only hide each other, so an even sample of them is drawn
MAX_LEGEND = 12

STYLE: dict[Any, Any] = {
    "axes.prop_cycle": f"cycler(color={list(COLOURS)})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "figure.constrained_layout.use": True,
    "font.size": 10,
    "legend.fontsize": 9,
    "lines.linewidth": 1.8,
}

# For each format, the metadata to leave out so that the same figure gives the same bytes.
FORMATS = {"png": {"Software": None}, "pdf": {"CreationDate": None}, "svg": {"Date": None}}


def figure(rows: int = 1, columns: int = 1, **options: Any) -> tuple[Figure, Any]:
    """`plt.subplots` in our style, at a size that suits the number of panels.

    >>> fig, (left, right) = figure(1, 2)
    """
    size = (
        (6.4, 4.2)
        if rows * columns == 1
        else (min(4.8 * columns, 12), 4 if rows == 1 else 3.3 * rows)
    )
    with mpl.rc_context(STYLE):
        fig, axes = plt.subplots(rows, columns, **{"figsize": size, **options})
    for ax in np.ravel(axes):
        ax.set_prop_cycle(color=COLOURS)
    return fig, axes


def render(fig: Figure, kind: str = "png") -> bytes:
    """The bytes of a figure's "png", "pdf" or "svg" file, which are the same every time.

    >>> render(figure()[0], "pdf")[:4]
    b'%PDF'
    """
    metadata, file = choose(FORMATS, kind, "the figure's format"), io.BytesIO()
    with mpl.rc_context({"svg.hashsalt": "polybayes"}):
        fig.savefig(file, format=kind, dpi=110, metadata=metadata)
    return file.getvalue()


def literal(text: object) -> str:
    r"""Users' text, such that Matplotlib neither reads it as mathematics nor hides it.

    >>> print(literal("$5 to $10"))
    \$5 to \$10
    """
    escaped = str(text).replace("$", r"\$")
    return f" {escaped}" if escaped.startswith("_") else escaped


def prepare(ax: Axes | None, xlabel: object, ylabel: object) -> Axes:
    """The axes to draw on, labelled."""
    ax = figure()[1] if ax is None else ax
    ax.set(xlabel=literal(xlabel), ylabel=literal(ylabel))
    return ax


def colour(k: int) -> str:
    return COLOURS[k % len(COLOURS)]


def line(k: int) -> dict[str, Any]:
    """The look of the k-th line."""
    return {"color": colour(k), "linestyle": DASHES[k % len(DASHES)]}


def scatter(ax: Axes, x: Any, y: Any, k: int, label: object) -> None:
    """Draw the k-th set of points."""
    step = len(x) // MAX_POINTS + 1
    size, marker = 6 if len(x) < 50 else 3.5, MARKERS[k % len(MARKERS)]
    look: dict[str, Any] = {
        "color": colour(k),
        "marker": marker,
        "markersize": size,
        "markerfacecolor": "none",
    }
    ax.plot(x[::step], y[::step], linestyle="", markeredgewidth=0.9, label=literal(label), **look)


def legend(ax: Axes, **options: Any) -> None:
    """Add a legend, unless it would be empty or cover the plot."""
    if 0 < len(ax.get_legend_handles_labels()[0]) <= MAX_LEGEND:
        ax.legend(**{"loc": "best", "fontsize": STYLE["legend.fontsize"], **options})


def padded(values: Sequence[float] | Any, share: float = 0.08) -> tuple[float, float]:
    """The range of some values, with a margin."""
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low) or 0.1 * abs(high) or 1
    return low - margin, high + margin

"""The look that all figures share."""

import base64
import io
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib
from matplotlib.figure import Figure

BLUE, ORANGE, GREY = "#1f5fa8", "#d9730d", "#6b7280"  # apart for colour-blind readers too

CYCLE = (ORANGE, "#1b9e77", "#b0308f", "#222222", "#c9b400", "#56b4e9", "#8c510a")

_STYLE: Any = {
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "text.usetex": False,
}


def render(draw: Callable[[Any], object], columns: int, height: float) -> str:
    """A row of axes, which `draw` fills, as a PNG data URI. pyplot's state is not touched."""
    image = io.BytesIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a name in another script
        figure = Figure((10, height), layout="constrained")
        draw(figure.subplots(1, columns, squeeze=False)[0])
        figure.savefig(image, format="png", dpi=130, metadata={"Software": None})
    return "data:image/png;base64," + base64.b64encode(image.getvalue()).decode()

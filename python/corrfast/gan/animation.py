"""Sixteen fixed draws through training, as a GIF of 4 x 4 heat maps."""

import os

import numpy as np
from matplotlib import colormaps
from PIL import Image, ImageDraw, ImageFont

from corrfast.engine.arguments import Array
from corrfast.engine.leaf_order import leaf_order
from corrfast.engine.permute import permute
from corrfast.gan.models import Model
from corrfast.storage.atomic import replacing

_SIDE, _GAP, _CAPTION = 150, 6, 22  # pixels
_SHADES = 254  # the palette ends with white and black
_WHITE, _BLACK = _SHADES, _SHADES + 1


def draw_frame(model: Model) -> Array:
    """(16, side, side) shades, with the assets in Ward order so that sectors show."""
    drawn = model.sample(16, repair=False, rng=0)
    shown = np.linspace(0, model.assets, min(model.assets, _SIDE), endpoint=False).astype(int)
    ordered = np.asarray(permute(drawn, leaf_order(drawn)))[:, shown[:, None], shown]
    return np.rint((ordered + 1) / 2 * (_SHADES - 1)).astype(np.uint8)


def save_animation(path: str | os.PathLike[str], frames: list[Array], steps: list[int]) -> None:
    colours = colormaps["RdBu_r"](np.linspace(0, 1, _SHADES), bytes=True)[:, :3]
    palette = [*colours.ravel().tolist(), 255, 255, 255, 0, 0, 0]
    pitch, images = _SIDE + _GAP, []
    for frame, step in zip(frames, steps, strict=True):
        image = Image.new("P", (4 * pitch + _GAP, 4 * pitch + _CAPTION), _WHITE)
        for index, shades in enumerate(frame):
            tile = Image.fromarray(shades).resize((_SIDE, _SIDE), Image.Resampling.NEAREST)
            image.paste(
                tile.convert("P"), (_GAP + index % 4 * pitch, _CAPTION + index // 4 * pitch)
            )
        image.putpalette(palette)
        caption = f"Step {step:,}.  Blue is -1, white 0, red 1."
        ImageDraw.Draw(image).text((_GAP, 3), caption, _BLACK, ImageFont.load_default(14))
        images.append(image)
    with replacing(path) as file:
        pauses = [300] * (len(images) - 1) + [2000]
        images[0].save(
            file, "GIF", save_all=True, append_images=images[1:], duration=pauses, loop=0
        )

"""The picture on a link's preview card: the run at its step, drawn from the lessons' sketches."""

import io
import math

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from neurostep.lessons.pictures import picture_of
from neurostep.lessons.sketch import LessonSketch
from neurostep_engine import Timeline

WIDTH, HEIGHT = 1200, 630
# Pillow does not smooth lines, so figures are drawn larger and shrunk.
_SIDE, _OVERSAMPLING, _GAP, _TOP = 470, 2, 60, 115
_INK, _LINE, _MIDDLE = (28, 35, 48), (201, 207, 217), (250, 250, 249)
# The page's light palette. The first two are the signed scale's ends.
_HUES = np.array(
    [(221, 107, 16), (31, 111, 197), (44, 148, 98), (154, 85, 196), (207, 63, 98), (138, 122, 22)]
)


def _tints(hues: np.typing.ArrayLike, strengths: np.typing.ArrayLike) -> np.ndarray:
    full = _HUES[np.asarray(hues, dtype=int) % len(_HUES)]
    tints: np.ndarray = _MIDDLE + (full - _MIDDLE) * np.asarray(strengths)[..., None]
    return tints.astype(np.uint8)


def _colour(hue: int, strength: float = 1) -> tuple[int, ...]:
    return tuple(_tints(hue, strength).tolist())


def _background(sketch: LessonSketch, side: int) -> Image.Image:
    if not sketch.shades:
        return Image.new("RGB", (side, side), _MIDDLE)
    shades, is_grid = np.array(sketch.shades) / 255, sketch.kind == "grid"
    hues, strengths = (
        (sketch.classes, shades) if sketch.classes else (shades > 0.5, np.abs(2 * shades - 1))
    )
    pixels = _tints(hues, strengths * (1 if is_grid else 0.55)).reshape(-1, sketch.columns, 3)
    smoothing = Image.Resampling.NEAREST if is_grid else Image.Resampling.BICUBIC
    return Image.fromarray(pixels).resize((side, side), smoothing)


def _figure(sketch: LessonSketch) -> Image.Image:
    side = _SIDE * _OVERSAMPLING
    image = _background(sketch, side)
    pen = ImageDraw.Draw(image)
    for stroke in sketch.strokes:
        points = [(x * side, (1 - y) * side) for x, y in stroke.points]
        if stroke.value is not None:
            size = abs(stroke.value)
            pen.line(points, _colour(stroke.value > 0, 0.3 + 0.7 * size), round(4 + 14 * size))
        else:
            plain = _LINE if sketch.kind == "grid" else _INK
            pen.line(points, plain if stroke.series is None else _colour(stroke.series), 5, "curve")
    radius = min(48 if sketch.kind == "network" else 22, 130 / math.sqrt(len(sketch.dots) or 1))
    for dot in sketch.dots:
        centre = (dot.at[0] * side, (1 - dot.at[1]) * side)
        if dot.group is None:
            pen.circle(centre, radius, "white", _INK, 5)
        else:
            pen.circle(centre, radius, _colour(dot.group), "white", 3)
    pen.rectangle((0, 0, side - 1, side - 1), outline=_LINE, width=3)
    return image.reduce(_OVERSAMPLING)


def card_picture(timeline: Timeline) -> bytes:
    """A PNG. The title is left to the card's text, as no font here has every script."""
    card = Image.new("RGB", (WIDTH, HEIGHT), "white")
    sketches = picture_of(timeline)
    sketches = [s for s in sketches if s.shades or s.strokes or s.dots]
    left = (WIDTH + _GAP - len(sketches) * (_SIDE + _GAP)) // 2
    for index, sketch in enumerate(sketches):
        card.paste(_figure(sketch), (left + index * (_SIDE + _GAP), _TOP))
    pen, font, margin = ImageDraw.Draw(card), ImageFont.load_default(46), 100
    pen.text((margin, 80), "Neurostep", _INK, font, "ls", stroke_width=1)
    pen.text((WIDTH - margin, 80), f"Step {timeline.step:,}", _INK, font, "rs")
    png = io.BytesIO()
    card.save(png, "PNG")
    return png.getvalue()

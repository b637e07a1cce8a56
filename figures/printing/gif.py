"""Sheets as the frames of a GIF."""

import io

from PIL import Image

from figures.printing.matplotlib_files import matplotlib_file
from figures.printing.sheet import Sheet

# Every frame is held in memory until the last is drawn.
LONGEST_SIDE = 1280
_FRAME_MS, _END_MS = 120, 900


class Gif:
    def __init__(self, dpi: int, rests_at_ends: bool) -> None:
        self._dpi, self._rests, self._frames = dpi, rests_at_ends, list[Image.Image]()

    def add(self, sheet: Sheet) -> None:
        dpi = min(self._dpi, int(72 * LONGEST_SIDE / max(sheet.width, sheet.height)))
        picture = Image.open(io.BytesIO(matplotlib_file(sheet, "png", dpi))).convert("RGB")
        self._frames.append(picture.quantize(255, Image.Quantize.MEDIANCUT))

    def finished(self) -> bytes:
        (first, *rest), file = self._frames, io.BytesIO()
        durations = [_FRAME_MS] * len(self._frames)
        if self._rests:
            durations[0] = durations[-1] = _END_MS
        first.save(file, "gif", save_all=True, append_images=rest, duration=durations, loop=0)
        return file.getvalue()

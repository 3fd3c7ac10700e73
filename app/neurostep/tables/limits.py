"""The largest table that is read."""

from neurostep_engine import Refusal
from neurostep_engine.layered.experiment import MAX_SAMPLES

MAX_ROWS, MAX_COLUMNS, MAX_BYTES = MAX_SAMPLES, 256, 10 * 2**20
# A full 10 MB workbook of small whole numbers unpacks to about 110 MB.
MAX_UNPACKED_BYTES = 128 * 2**20
# How far down a header is looked for.
MAX_TITLE_ROWS = 50


def too_large() -> Refusal:
    megabytes = MAX_BYTES // 2**20
    return Refusal(
        "table_too_large", status=413, rows=MAX_ROWS, columns=MAX_COLUMNS, megabytes=megabytes
    )

"""Reading and writing a caller's files, with failures in plain words."""

from pathlib import Path
from typing import Any

from pydantic_core import from_json

from neurostep.trained.formats import KINDS, ExportFormat
from neurostep_engine import Refusal


def read_json(content: bytes) -> Any:
    try:
        # Windows PowerShell redirects output as UTF-16.
        wide = content[:2] in (b"\xff\xfe", b"\xfe\xff")
        return from_json(content.decode("utf-16" if wide else "utf-8-sig"))
    except ValueError as error:
        raise Refusal("not_json", reason=error) from None


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Refusal("file_unreadable", path=path, reason=error.strerror) from None


def format_of(path: Path) -> ExportFormat:
    for format, kind in KINDS.items():
        if path.suffix.lower() == kind.suffix:
            return format
    raise Refusal("export_suffix", given=path.name)


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise Refusal("file_unwritable", path=path, reason=error.strerror) from None

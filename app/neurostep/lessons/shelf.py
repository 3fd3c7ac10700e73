"""The lessons on offer: the course's, then those in a teacher's own folder."""

import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from neurostep.lessons.loading import COURSE, Lesson, load, name_parts
from neurostep_engine import Refusal


@dataclass(frozen=True)
class Entry:
    id: str
    file_name: str
    section: int | None
    """The course's section; None for a teacher's lesson."""
    content: Lesson | Refusal


@lru_cache(maxsize=1024)
def _load_once(path: Path, _changed: int, _size: int) -> Lesson | Refusal:
    try:
        return load(path)
    except Refusal as refusal:
        return refusal


def _content(path: Path) -> Lesson | Refusal:
    """A file is read again whenever it changes, so that an author needs no restart."""
    try:
        status = path.stat()
    except OSError:
        return Refusal("lesson_unreadable")
    return _load_once(path, status.st_mtime_ns, status.st_size)


def _files(folder: Path) -> list[Path]:
    # Editors and archives leave hidden companions, such as ._10-gates.toml.
    paths = [path for path in folder.glob("*.toml") if not path.name.startswith(".")]
    return sorted(paths, key=lambda p: ((n := name_parts(p)[0]) is None, n, p.name))


def shelf(own_folder: Path | None) -> list[Entry]:
    """Every lesson, in order. One whose id is taken gets a suffix, so that none hides another."""
    entries: dict[str, Entry] = {}
    for folder in filter(None, (COURSE, own_folder)):
        for path in _files(folder):
            # An archive may leave a name in another encoding, which JSON cannot carry.
            file_name = os.fsencode(path.name).decode(errors="replace")
            number, name = name_parts(Path(file_name))
            lesson_id, copies = name, 1
            while lesson_id in entries:
                copies += 1
                lesson_id = f"{name}-{copies}"
            section = (number or 0) // 10 if folder is COURSE else None
            entries[lesson_id] = Entry(lesson_id, file_name, section, _content(path))
    return list(entries.values())

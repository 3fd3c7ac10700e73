"""The server's sentences: one catalogue for each language, in locales/<language>/*.toml."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

if TYPE_CHECKING:
    # The library has sentences too, and must not wait for a web framework.
    from starlette.requests import HTTPConnection

Language = Literal["en", "zh-Hans", "zh-Hant"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


@cache
def catalogue(language: Language) -> dict[str, str]:
    """Keys start with their file's name, except that any file's [errors] table adds errors."""
    strings: dict[str, str] = {}
    for path in (Path(__file__).parent / "locales" / language).glob("*.toml"):
        table = tomllib.loads(path.read_text("utf-8"))
        strings.update(_flatten(table.pop("errors", {}), "errors."))
        strings.update(_flatten(table, f"{path.stem}."))
    return strings


def say(language: Language, key: str, /, **values: Any) -> str:
    return catalogue(language)[key].format(**values)


def sentences(*parts: str) -> str:
    """Those that are not empty, in a row. Chinese punctuation brings its own space."""
    return re.sub("(?<=[。！？]) ", "", " ".join(filter(None, parts)))


def language_of(connection: "HTTPConnection") -> Language:
    """From the `lang` parameter, or else the first language in Accept-Language that we have."""
    wishes = connection.query_params.get("lang") or connection.headers.get("accept-language", "")
    for wish in wishes.lower().split(","):
        primary, *subtags = wish.partition(";")[0].strip().split("-")
        if primary == "en":
            break
        if primary == "zh":
            traditional = "hans" not in subtags and {"hant", "tw", "hk", "mo"} & set(subtags)
            return "zh-Hant" if traditional else "zh-Hans"
    return "en"

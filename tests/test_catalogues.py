"""Every string exists in every language, with the same blanks to fill."""

import json
import re
from pathlib import Path

import pytest

from neurostep.wording import LANGUAGES, catalogue
from neurostep_engine.layered.rules import RULES

ROOT = Path(__file__).parents[1]


def page_catalogue(language):
    files = (ROOT / "static/src/locales" / language).glob("*.json")
    return {
        f"{f.stem}.{key}": text for f in files for key, text in json.loads(f.read_text()).items()
    }


def blanks(strings):
    return {key: set(re.findall(r"(?<!\{)\{(\w+)[^{}]*\}", text)) for key, text in strings.items()}


def found(pattern, folder, *globs):
    files = (path for glob in globs for path in (ROOT / folder).rglob(glob))
    return {match for path in files for match in re.findall(pattern, path.read_text())}


@pytest.mark.parametrize("load", [catalogue, page_catalogue])
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_translations_are_complete(load, language):
    assert blanks(load(language)) == blanks(load("en"))
    english = load("en")
    assert [key for key, text in load(language).items() if english[key].strip() and not text] == []


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_translations_hold_back_the_same_invitations_from_followers(language):
    english, own = (
        {key for key, text in page_catalogue(one).items() if re.search(r"\[\[.+\]\]", text)}
        for one in ("en", language)
    )
    assert own == english != set()


def test_the_page_asks_only_for_strings_that_exist():
    keys = found(r'(?:\bt\(\s*|label: )"(\w+\.[\w.]+)"', "static/src", "*.ts", "*.tsx")
    assert len(keys) > 100
    assert keys - page_catalogue("en").keys() == set()


@pytest.mark.parametrize("folder", ["app", "engine"])
def test_every_refusal_is_worded(folder):
    codes = found(r'Refusal\(\s*"([\w.]+)"', folder, "*.py")
    assert codes
    assert {f"errors.{code}" for code in codes} - catalogue("en").keys() == set()


@pytest.mark.parametrize("name", sorted(RULES.keys() - {"none", "winner_take_all"}))
def test_every_rule_is_worded(name):
    keys = ["name", "idea"] if RULES[name].corrects else ["name", "idea", "step"]
    assert {f"rules.{name}.{key}" for key in keys} <= catalogue("en").keys()

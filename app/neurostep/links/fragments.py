"""Self-contained links, which end in `#1.` and the base64url of zlib-deflated JSON."""

import base64
import re
import zlib

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from neurostep.links.moment import LinkView, Moment
from neurostep_engine.refusal import Refusal, refusal_from

VERSION = 1
MOST_BYTES = 16_000_000
# What follows the letters, such as a full stop that a chat app took in, is ignored.
_FRAGMENT = re.compile(r"(\d{1,9})(?:\.|$)([\w-]*)", re.ASCII)


def write_fragment(moment: Moment) -> str:
    """Add it to any Neurostep's address, as in "http://localhost:8000/" + fragment."""
    view = moment.view.model_dump(exclude_defaults=True)
    packed = zlib.compress(to_json({"experiment": moment.experiment, "step": moment.step, **view}))
    return f"#{VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def _unpack(letters: str) -> bytes:
    inflater = zlib.decompressobj()
    # One letter over a multiple of four holds no whole byte.
    whole = letters[:-1] if len(letters) % 4 == 1 else letters
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(whole + "=="), MOST_BYTES + 1)
    except zlib.error:
        raise Refusal("link_cut_short") from None
    if len(text) > MOST_BYTES:
        raise Refusal("link_too_large", limit=MOST_BYTES)
    if not inflater.eof:
        raise Refusal("link_cut_short")
    return text


def read_fragment(link: str) -> Moment:
    """Takes a whole address, or its part from the #."""
    found = _FRAGMENT.match(link.strip().partition("#")[2])
    if not found:
        raise Refusal("not_a_link")
    if int(found[1]) > VERSION:
        raise Refusal("link_newer", given=found[1], known=VERSION)
    try:
        content = from_json(_unpack(found[2]))
    except ValueError:
        raise Refusal("not_a_link") from None
    if not isinstance(content, dict):
        raise Refusal("not_a_link")
    if "kept" in content:
        raise Refusal("link_kept_in_browser")
    moment = {key: content[key] for key in ("experiment", "step") if key in content}
    view = {key: content[key] for key in LinkView.model_fields if key in content}
    try:
        return Moment.model_validate({**moment, "view": view})
    except ValidationError as error:
        raise refusal_from(error.errors()) from None

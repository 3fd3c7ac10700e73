"""Short links' rows. An id is a hash of the content, so a link can never come to mean another."""

import base64
import hashlib

from sqlalchemy import Connection, select, update

from neurostep.links.moment import LinkView, Moment
from neurostep.storage.database import insert_if_new
from neurostep.storage.documents import get_document, put_document
from neurostep.storage.tables import links
from neurostep_engine import Refusal

# Sixty bits, in letters and digits that are easy to type.
_ID_LENGTH = 12


def put_link(connection: Connection, moment: Moment, memo: bytes) -> str:
    row = {"step": moment.step, "view": moment.view.model_dump_json()}
    row |= put_document(connection, moment.experiment)
    digest = hashlib.sha256(repr(list(row.values())).encode()).digest()
    key = base64.b32encode(digest).decode().lower()[:_ID_LENGTH]
    insert_if_new(connection, links, id=key, memo=memo, **row)
    return key


def get_link(connection: Connection, key: str) -> tuple[Moment, bytes]:
    query = select(links).where(links.c.id == key.lower())
    # PostgreSQL fails on a NUL in text.
    row = connection.execute(query).first() if key.isalnum() else None
    if row is None:
        raise Refusal("no_link", status=404)
    experiment = get_document(connection, row.document, row.dataset)
    view = LinkView.model_validate_json(row.view)
    return Moment(experiment=experiment, step=row.step, view=view), row.memo


def renew_memo(connection: Connection, key: str, memo: bytes) -> None:
    connection.execute(update(links).where(links.c.id == key.lower()).values(memo=memo))

"""Stores a document in two parts, so that its data is kept once, by hash."""

import hashlib

from pydantic_core import from_json
from sqlalchemy import Connection, delete, exists, select

from neurostep.storage.database import insert_if_new
from neurostep.storage.tables import datasets, metadata
from neurostep_engine import Experiment, parse


def put_document(connection: Connection, experiment: Experiment) -> dict[str, str | None]:
    """Store the data, and return the values of a row's `document` and `dataset` columns."""
    digest = None
    if data := getattr(experiment, "data", None):
        content = data.model_dump_json()
        digest = hashlib.sha256(content.encode()).hexdigest()
        insert_if_new(connection, datasets, hash=digest, content=content)
    return {"document": experiment.model_dump_json(exclude={"data"}), "dataset": digest}


def get_document(connection: Connection, document: str, dataset: str | None) -> Experiment:
    parts = from_json(document)
    if dataset:
        query = select(datasets.c.content).where(datasets.c.hash == dataset)
        parts["data"] = from_json(connection.execute(query).scalar_one())
    return parse(parts)


def drop_if_unused(connection: Connection, dataset: str | None) -> None:
    users = (table.c.dataset for table in metadata.tables.values() if "dataset" in table.c)
    unused = (~exists().where(column == dataset) for column in users)
    connection.execute(delete(datasets).where(datasets.c.hash == dataset, *unused))

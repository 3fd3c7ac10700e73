"""The tables. A change here needs a migration in migrations/versions."""

from sqlalchemy import BigInteger, Column, ForeignKey, LargeBinary, MetaData, String, Table, Text

metadata = MetaData()

# An experiment's `data` section, stored once however many documents use it.
datasets = Table(
    "datasets",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("content", Text, nullable=False),
)

sessions = Table(
    "sessions",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("version", BigInteger, nullable=False),
    Column("step", BigInteger, nullable=False),
    Column("used_at", BigInteger, nullable=False),
    Column("document", Text, nullable=False),
    Column("dataset", String(64), ForeignKey("datasets.hash"), index=True),
    Column("memo", LargeBinary),
)

"""Short links, and what a live class needs of a session."""

import sqlalchemy as sa
from alembic import op

revision = "002"
down_revision = "001"


def upgrade() -> None:
    op.create_table(
        "links",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("step", sa.BigInteger, nullable=False),
        sa.Column("view", sa.Text, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.Column("dataset", sa.String(64), sa.ForeignKey("datasets.hash"), index=True),
        sa.Column("memo", sa.LargeBinary, nullable=False),
    )
    op.add_column(
        "sessions", sa.Column("revision", sa.BigInteger, nullable=False, server_default="0")
    )
    op.add_column("sessions", sa.Column("live_key", sa.String(32)))
    op.add_column("sessions", sa.Column("live_view", sa.Text))
    op.create_index("ix_sessions_live_key", "sessions", ["live_key"], unique=True)

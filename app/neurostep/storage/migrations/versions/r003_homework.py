"""Assignments, their students, and what those submit."""

import sqlalchemy as sa
from alembic import op

revision = "003"
down_revision = "002"


def upgrade() -> None:
    op.create_table(
        "assignments",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("key_hash", sa.String(64), nullable=False),
        sa.Column("salt", sa.String(32), nullable=False),
        sa.Column("created_at", sa.String(40), nullable=False),
        sa.Column("terms", sa.Text, nullable=False),
        sa.Column("exercises", sa.Text, nullable=False),
    )
    owner = sa.ForeignKey("assignments.id", ondelete="CASCADE")
    op.create_table(
        "students",
        sa.Column("assignment", sa.String(32), owner, primary_key=True),
        sa.Column("id", sa.String(40), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("code_hash", sa.String(64), index=True),
        sa.Column("variants", sa.Text),
        sa.Column("draft", sa.Text, nullable=False),
        sa.Column("extension", sa.Text),
        sa.Column("overrides", sa.Text, nullable=False),
    )
    op.create_table(
        "submissions",
        sa.Column("assignment", sa.String(32), primary_key=True),
        sa.Column("student", sa.String(40), primary_key=True),
        sa.Column("serial", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("key", sa.String(64), nullable=False),
        sa.Column("set_aside", sa.Boolean, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(
            ["assignment", "student"], ["students.assignment", "students.id"], ondelete="CASCADE"
        ),
    )

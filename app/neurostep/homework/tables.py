"""Homework's tables. Every Text column but a name holds one of our models as JSON."""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    String,
    Table,
    Text,
)

from neurostep.storage.tables import metadata

assignments = Table(
    "assignments",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("key_hash", String(64), nullable=False),
    # Seeds the variants, so that nobody can draw a classmate's.
    Column("salt", String(32), nullable=False),
    Column("created_at", String(40), nullable=False),
    Column("terms", Text, nullable=False),
    Column("exercises", Text, nullable=False),
)

students = Table(
    "students",
    metadata,
    Column(
        "assignment", String(32), ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True
    ),
    Column("id", String(40), primary_key=True),
    Column("name", Text, nullable=False),
    # Null until the student starts: a teacher may extend or mark before that.
    Column("code_hash", String(64), index=True),
    Column("variants", Text),
    Column("draft", Text, nullable=False),
    Column("extension", Text),
    Column("overrides", Text, nullable=False),
)

submissions = Table(
    "submissions",
    metadata,
    Column("assignment", String(32), primary_key=True),
    Column("student", String(40), primary_key=True),
    Column("serial", Integer, primary_key=True, autoincrement=False),
    Column("key", String(64), nullable=False),
    Column("set_aside", Boolean, nullable=False),
    Column("content", Text, nullable=False),
    ForeignKeyConstraint(
        ["assignment", "student"], ["students.assignment", "students.id"], ondelete="CASCADE"
    ),
)

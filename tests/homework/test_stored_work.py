"""Rows as the first release wrote them must open in every later one. Never regenerate the file."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from classroom import NET, Bearer, Student

STORED = json.loads(Path(__file__).with_name("stored_in_003.json").read_text("utf-8"))


def test_an_old_assignment_opens_with_its_variant_and_marks(server):
    with closing(sqlite3.connect(server.folder / "neurostep.db")) as db, db:
        for table, (row,) in STORED["rows"].items():
            places = ", ".join(f":{column}" for column in row)
            db.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})", row)
    name = STORED["rows"]["assignments"][0]["id"]
    (marks,) = Bearer(server, name, STORED["key"]).ok("GET", "/marks")["students"]
    assert (marks["name"], marks["points"]["1.1"], marks["slips"]) == ("张伟", 2, ["missing_rate"])
    student = Student(server, name, STORED["code"])
    assert student.work()["attempts"][0]["feedback"][0]["slips"]
    assert student.submit({NET: STORED["net"]}).json()["total"] == 2

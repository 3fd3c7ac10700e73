"""Backup and restore, on both databases and from one to the other."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from neurostep.backups.copying import back_up, restore
from neurostep_engine import Refusal
from servers import Server, sqlite_in
from stored import DATABASE, EXPECTED, command, rows_in
from writers import Writers


def test_a_backup_taken_under_load_restores_to_the_other_database(database_url, postgres, tmp_path):
    file, elsewhere = tmp_path / "monday.backup", tmp_path / "elsewhere"
    elsewhere.mkdir()
    other = postgres.new_database() if "sqlite" in database_url else sqlite_in(elsewhere)
    with Server(tmp_path, database_url=database_url) as server, Writers(server) as writers:
        before = writers.some_more()
        assert command(database_url, "backup", file).returncode == 0
        writers.some_more()
    assert file.stat().st_mode & 0o777 == 0o600
    assert "submissions" in command(other, "restore", file).stdout
    with Server(elsewhere, database_url=other) as restored:
        writers.assert_kept(restored, before)


def test_restoring_under_a_running_server_takes_it_back(database_url, tmp_path):
    run = EXPECTED["runs"]["and"]
    with Server(tmp_path, database_url=database_url) as server:
        path = f"/sessions/{run['session']}"
        for step in (2, 3):
            restore(DATABASE, database_url, replace=True)
            assert server.api.get(path).json()["step"] == run["state"]["step"]
            assert server.api.post(f"{path}/seek", json={"step": step}).json()["step"] == step
            later = server.session(server.api.get(path).json()["experiment"])
        restore(DATABASE, database_url, replace=True)
        assert server.api.get(f"/sessions/{later}").status_code == 404


def test_nothing_is_overwritten_unasked_or_by_a_bad_file(database_url, tmp_path):
    file = tmp_path / "a #1? 100%.backup"
    restore(DATABASE, database_url, replace=False)
    rows = rows_in(database_url)
    file.write_text("my notes")
    with pytest.raises(Refusal, match="backup_exists"):
        back_up(database_url, file, replace=False)
    result = command(database_url, "restore", file, "--replace")
    assert result.returncode == 1
    assert result.stderr == "Nothing was changed: file is not a database\n"
    assert file.read_text() == "my notes"

    back_up(database_url, file, replace=True)
    saved = file.read_bytes()
    with pytest.raises(Refusal, match="database_not_empty"):
        restore(file, database_url, replace=False)
    assert file.read_bytes() == saved
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(Refusal, match="database_newer"):
        restore(file, database_url, replace=True)
    file.write_bytes(b"")
    with pytest.raises(Refusal, match="not_our_database"):
        restore(file, database_url, replace=True)
    assert rows_in(database_url) == rows


def test_the_database_is_never_its_own_backup(tmp_path):
    file = shutil.copy(DATABASE, tmp_path / "neurostep.db")
    with pytest.raises(Refusal, match="backup_is_database"):
        back_up(sqlite_in(tmp_path), file, replace=True)
    with pytest.raises(Refusal, match="backup_is_database"):
        restore(file, sqlite_in(tmp_path), replace=True)


@pytest.mark.parametrize("url", ["neurostep.db", "mysql://teacher:secret@127.0.0.1/school"])
def test_an_unusable_database_url_is_named_in_one_line(url, tmp_path):
    result = command(url, "backup", tmp_path / "backup")
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert line.startswith("NEUROSTEP_DATABASE_URL")
    assert "secret" not in line


def test_listing_homework_in_a_database_out_of_reach_says_so(tmp_path):
    result = command(sqlite_in(tmp_path / "absent"), "assignments")
    assert result.returncode == 1
    assert result.stderr.endswith("Nothing was changed: unable to open database file\n")
    assert "Traceback" not in result.stderr

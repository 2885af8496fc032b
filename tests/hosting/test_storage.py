"""`foursquare backup` and `foursquare copy-database`."""

import sqlite3
from contextlib import closing, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlalchemy import Boolean, Table, select

from bot.hosting import HostError
from bot.hosting.checks.storage import StorageChecks
from bot.hosting.settings import load_settings
from bot.hosting.settings.database import check_not_gone
from data import UnusableDatabase, open_database
from data.schema import metadata
from data.upkeep.lock import sole_use
from data.upkeep.maintenance import maintenance
from data.upkeep.migrate import migrate
from data.upkeep.rotation import Rotation
from data.upkeep.transfer import transfer

ROWS = 3


def sample(table: Table, n: int) -> dict[str, object]:
    """Row `n` of any table, with awkward values. Keys are equal across tables, so every reference holds."""

    def value(column) -> object:
        if column.nullable and n == 0:
            return None
        if isinstance(column.type, Boolean):
            return bool(n % 2)
        if column.type.compile() == "TEXT":
            return ["", "Zoë's 🂡 \\ %s", "007"][n]
        is_wide = column.type.compile() == "BIGINT"
        return 2**63 - 1 - n if is_wide else n

    return {column.name: value(column) for column in table.columns}


async def contents(target: str) -> dict[str, set[tuple]]:
    async with maintenance(target, write=False) as connection:
        return {
            table.name: set(map(tuple, await connection.execute(select(table)))) for table in metadata.sorted_tables
        }


@pytest.fixture
async def source() -> str:
    """The default database, with rows in every table."""
    await (await open_database("foursquare.db")).close()
    async with maintenance("foursquare.db", write=True) as connection:
        for table in metadata.sorted_tables:
            await connection.execute(table.insert(), [sample(table, n) for n in range(ROWS)])
    return "foursquare.db"


@pytest.fixture
def target(database_target) -> str:
    return database_target.replace("foursquare.db", "copy.db")


async def test_everything_is_copied_there_and_back(foursquare, source, target):
    code, printed = await foursquare("copy-database", target)
    assert code == 0, printed
    assert f"verified {ROWS * len(metadata.tables)} rows" in printed
    assert (await foursquare("copy-database", target, "back.db"))[0] == 0
    assert await contents(source) == await contents(target) == await contents("back.db")
    await (await open_database(target)).close()


async def test_a_target_with_tables_is_taken_but_one_with_data_is_refused(foursquare, source, target):
    await migrate(target)
    assert (await foursquare("copy-database", target))[0] == 0
    for occupied in (target, source):
        code, printed = await foursquare("copy-database", source, occupied)
        assert code == 1
        (line,) = printed.splitlines()
        assert "already holds data" in line
    assert await contents(target) == await contents(source)


async def test_a_source_that_changes_meanwhile_leaves_the_target_empty(source, target):
    def play_on(rows: int) -> None:
        with closing(sqlite3.connect(source)) as bot, bot:
            bot.execute("UPDATE games SET moves = 'E4'")

    with pytest.raises(UnusableDatabase, match="Stop the bot"):
        await transfer(source, target, SimpleNamespace(update=play_on))
    await migrate(target)
    assert not any((await contents(target)).values())


async def test_a_backup_is_one_private_file_with_everything(foursquare, source):
    Path("backups").mkdir()
    code, printed = await foursquare("backup", "backups")
    (backup,) = Path("backups").glob("*.db")
    assert code == 0
    assert f"{backup}: " in printed
    assert f"games: {ROWS}" in printed
    assert backup.stat().st_mode == Path(source).stat().st_mode
    assert await contents(str(backup)) == await contents(source)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["backup", "foursquare.db"], "exists already"),
        (["backup", "missing/"], "Name a writable folder"),
        (["copy-database", "typo.db", "new.db"], "There is no database at typo.db"),
        (["copy-database", "mysql://ada:hush@localhost/games"], "The target must name a file"),
    ],
)
async def test_a_mistake_gets_one_line_and_changes_nothing(foursquare, source, arguments, advice):
    before = await contents(source)
    code, printed = await foursquare(*arguments)
    (line,) = printed.splitlines()
    assert code == 1
    assert advice in line
    assert "hush" not in line
    assert [file.name for file in Path().iterdir()] == [source]
    assert await contents(source) == before


async def test_for_postgres_backup_names_the_right_tool(foursquare, monkeypatch):
    monkeypatch.setenv("FOURSQUARE_DATABASE", "postgresql://ada:hush@localhost/games")
    code, printed = await foursquare("backup")
    assert code == 1
    assert "pg_dump" in printed
    assert "hush" not in printed


async def test_what_a_copy_leaves_behind_is_a_fault_until_it_is_removed(foursquare, source, monkeypatch):
    backup = await Rotation(Path(source), keep=1).make(datetime.now(UTC))
    assert "foursquare doctor" in (await foursquare("copy-database", "copy.db"))[1]
    assert await StorageChecks(load_settings()).leftovers() == ""
    monkeypatch.setenv("FOURSQUARE_DATABASE", "copy.db")
    for file in (Path(source), backup):
        with pytest.raises(HostError, match=file.name):
            await StorageChecks(load_settings()).leftovers()
        file.unlink()
    assert await StorageChecks(load_settings()).leftovers() == ""


@pytest.mark.parametrize(("answer", "running", "removed"), [("y", False, True), ("", False, False), ("y", True, False)])
async def test_a_copy_offers_to_remove_the_old_files(foursquare, source, monkeypatch, answer, running, removed):
    backup = await Rotation(Path(source), keep=1).make(datetime.now(UTC))
    (record := Rotation(Path(source), keep=1).deletions).add("deletion-1-a", 101)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: answer)
    with sole_use(Path(source), "") if running else nullcontext():
        await foursquare("copy-database", "copy.db")
    assert [path.exists() for path in (Path(source), backup, Path("copy.db"))] == [not removed, not removed, True]
    if removed:
        assert record.read() == {}
        with pytest.raises(HostError, match=r"was moved to copy\.db"):
            check_not_gone(source)

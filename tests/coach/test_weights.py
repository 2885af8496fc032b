import subprocess
import sys

import numpy as np
import pytest

from coach import BadWeights, weights

SHIPPED = weights.SHIPPED


@pytest.fixture
def file(tmp_path):
    return tmp_path / "weights.npz"


def test_the_shipped_weights_are_sound_and_small():
    weights.load(SHIPPED)
    assert SHIPPED.stat().st_size < 5_000_000


def test_missing_weights_tell_the_host_where_and_what_to_do(file):
    with pytest.raises(BadWeights, match=r"weights\.npz are missing\. Reinstall"):
        weights.load(file)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"version https://git-lfs.github.com/spec/v1",
        lambda data: data[: len(data) // 2],
        lambda data: data[:2000] + bytes([data[2000] ^ 1]) + data[2001:],
    ],
    ids=["empty", "text", "cut short", "one bit"],
)
def test_a_damaged_file_is_noticed(file, damage):
    file.write_bytes(damage(SHIPPED.read_bytes()))
    with pytest.raises(BadWeights, match="cannot be read"):
        weights.load(file)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda array: array[1:], "another version"),
        (lambda array: array * np.nan, "damaged"),
        (lambda array: array.astype(str), "damaged"),
        (lambda array: array.astype(object), "allow_pickle"),
    ],
    ids=["shape", "not a number", "text", "pickled"],
)
def test_an_array_of_the_wrong_kind_is_refused(file, change, fault):
    with np.load(SHIPPED) as arrays:
        np.savez(file, **{**arrays, "line": change(arrays["line"])})
    with pytest.raises(BadWeights, match=fault):
        weights.load(file)


def test_importing_the_coach_reads_no_weights():
    script = "import coach.weights; raise SystemExit(coach.weights.shipped.cache_info().misses)"
    subprocess.run([sys.executable, "-c", script], cwd=SHIPPED.parent.parent, check=True)

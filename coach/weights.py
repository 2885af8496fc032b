"""The file that holds what the coach has learned: plain arrays, so loading it runs no code."""

import hashlib
import io
import zipfile
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from coach.calibration import TERMS, Calibration
from coach.network import SHAPES, Network

SHIPPED = Path(__file__).with_name("weights.npz")
_SHAPES = {**SHAPES, "corrections": (TERMS,)}


class BadWeights(Exception):
    """The coach's weights are missing or damaged. The message tells the host what to do."""


class Weights(NamedTuple):
    network: Network
    calibration: Calibration


def _bad(path: Path, fault: str) -> BadWeights:
    return BadWeights(
        f"The coach's weights at {path} {fault}. Reinstall foursquare-bot, or make them with `python -m coach.train`."
    )


def load(path: Path) -> Weights:
    try:
        with zipfile.ZipFile(path) as archive:
            arrays = {
                name: np.lib.format.read_array(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)
                for name in _SHAPES
            }
    except FileNotFoundError:
        raise _bad(path, "are missing") from None
    except (OSError, EOFError, KeyError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise _bad(path, f"cannot be read ({error})") from error
    for name, array in arrays.items():
        if array.shape != _SHAPES[name] or array.dtype != np.float32 or not np.isfinite(array).all():
            raise _bad(path, f"are damaged or from another version (see the array {name!r})")
    return Weights(Network(*(arrays[name] for name in SHAPES)), Calibration(arrays["corrections"]))


def save(weights: Weights, path: Path) -> None:
    """Replace the file in one step, so that a running bot never reads half of it."""
    draft = path.with_name(f"{path.name}.part")
    with draft.open("wb") as file:
        np.savez(file, **weights.network._asdict(), **weights.calibration._asdict())
    draft.replace(path)


@cache
def shipped() -> Weights:
    return load(SHIPPED)


@cache
def shipped_name() -> str:
    """A short digest of the weights in use, which tells their judgements from those of other weights."""
    network, calibration = shipped()
    content = b"".join(array.astype("<f4").tobytes() for array in (*network, *calibration))
    return hashlib.sha256(content).hexdigest()[:12]

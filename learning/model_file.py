"""Model files: named arrays and JSON notes in a compressed `.npz`, with no pickles.

The member `model.json` gives the format's version, the kind of model, the notes and a digest of
the whole. `numpy.load` reads these files too.
"""

import hashlib
import io
import json
import zipfile
import zlib
from importlib.resources import files
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from ..soccer.errors import RegistaError
from ..soccer.files import replacing

FORMAT_VERSION = 1
MAX_BYTES = 1 << 30  # unpacked
SHIPPED = Path(str(files(__package__) / "models"))

_HEADER = "model.json"
# What zipfile and json raise on damaged bytes. RuntimeError is for flags that ask for a password.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, KeyError, ValueError, RuntimeError)

Arrays = dict[str, np.ndarray]
Notes = dict[str, Any]


def shipped_model(name: str) -> Path:
    return SHIPPED / f"{name}.npz"


def _digest(kind: object, notes: object, members: dict[str, bytes]) -> str:
    contents = {name: hashlib.sha256(data).hexdigest() for name, data in members.items()}
    return hashlib.sha256(json.dumps([kind, notes, contents], sort_keys=True).encode()).hexdigest()


def _copy_fields(target: np.ndarray, source: np.ndarray) -> None:
    if source.dtype.names is None:
        target[...] = source
    for name in source.dtype.names or ():
        _copy_fields(target[name], source[name])


def _array_bytes(array: np.ndarray) -> bytes:
    # Field by field onto zeros, because the padding in a record holds whatever was in memory.
    clean = np.zeros(array.shape, array.dtype)
    _copy_fields(clean, array)
    buffer = io.BytesIO()
    np.save(buffer, clean, allow_pickle=False)
    return buffer.getvalue()


def _pack(kind: str, arrays: Arrays, notes: Notes) -> bytes:
    members = {f"{name}.npy": _array_bytes(np.asarray(arrays[name])) for name in sorted(arrays)}
    if sum(map(len, members.values())) > MAX_BYTES:
        raise RegistaError(f"the {kind} come to more than {MAX_BYTES >> 20} MB, too much to load")
    notes = json.loads(json.dumps(notes))  # as they will be read
    digest = _digest(kind, notes, members)
    header = {"format": FORMAT_VERSION, "kind": kind, "notes": notes, "sha256": digest}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in {_HEADER: json.dumps(header, sort_keys=True).encode(), **members}.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # with no date
    return buffer.getvalue()


def save_model(path: Path, kind: str, arrays: Arrays, notes: Notes) -> None:
    """The same model gives the same bytes. An older file stays whole until the new one is."""
    content = _pack(kind, arrays, notes)
    with replacing(path, "the model") as file:
        file.write(content)


def _find(name_or_path: str | Path) -> Path:
    shipped = sorted(path.stem for path in SHIPPED.glob("*.npz"))
    if name_or_path in shipped:
        return shipped_model(str(name_or_path))
    path = Path(name_or_path).expanduser()
    if not path.is_file():
        names = ", ".join(shipped) or "there are none"
        raise RegistaError(
            f"no model {str(name_or_path)!r}: not a file or a shipped name ({names})"
        )
    return path


def _unpack(path: Path) -> tuple[Any, dict[str, bytes]]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise RegistaError(f"{path}: larger than {MAX_BYTES >> 20} MB")
        content = path.read_bytes()
    except OSError as error:
        raise RegistaError(f"{path}: {error.strerror}") from None
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise RegistaError(f"{path}: unpacks to more than {MAX_BYTES >> 20} MB")
            # No further than each declares, so that one that lies is caught before it is unpacked.
            members = {
                m.filename: archive.open(m).read(m.file_size + 1) for m in archive.infolist()
            }
        return json.loads(members.pop(_HEADER)), members
    except _DAMAGE:
        raise RegistaError(f"{path}: cut off, damaged or not a Regista model") from None


def _read_array(path: Path, name: str, data: bytes) -> np.ndarray:
    try:
        return np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)
    except (ValueError, MemoryError, SyntaxError, TokenError):
        raise RegistaError(f"{path}: its {name} is not an array of plain values") from None


def load_model(name_or_path: str | Path, kind: str) -> tuple[Arrays, Notes]:
    """The arrays and notes of a shipped model or a file."""
    path = _find(name_or_path)
    header, members = _unpack(path)
    match header:
        case {"format": int(version)} if version > FORMAT_VERSION:
            raise RegistaError(
                f"{path}: model format {version} needs a newer Regista; "
                f"this one reads format {FORMAT_VERSION}"
            )
        case {"format": 1, "kind": found, "notes": dict(notes), "sha256": digest}:
            if digest != _digest(found, notes, members):
                raise RegistaError(f"{path}: altered since it was saved")
            if found != kind:
                raise RegistaError(f"{path}: a model of kind {found!r}, where {kind!r} is needed")
        case _:
            raise RegistaError(f"{path}: not a Regista model")
    return {
        n.removesuffix(".npy"): _read_array(path, n, data) for n, data in members.items()
    }, notes

"""The contents of a file that may be compressed, or a member of an archive."""

import zipfile
from pathlib import Path, PurePath

import pyarrow as pa

from corrfast.storage import limits
from corrfast.storage.formats import COMPRESSIONS


def bytes_of(file: Path | zipfile.Path) -> bytes:
    """Unpacked by pieces, since a packed file does not say truly how large it will be."""
    size = file.stat().st_size if isinstance(file, Path) else 0
    codec, pieces, total = COMPRESSIONS.get(PurePath(file.name).suffix.lower()), list[bytes](), 0
    with file.open("rb") as raw, pa.input_stream(raw, codec) if codec else raw as stream:
        while True:
            limits.check_limit(max(size, total), limits.MAX_TEXT_BYTES, "bytes")
            limits.check_memory(8 * max(size, total), "reading it", "save less of it, as Parquet")
            try:
                pieces.append(stream.read(max(size - total, 2**20)))
            except OSError as error:
                raise ValueError(f"it is damaged ({error})") from None
            if not pieces[-1]:
                return b"".join(pieces[:-1])
            total += len(pieces[-1])

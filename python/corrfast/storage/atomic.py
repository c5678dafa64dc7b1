"""Writes that either finish or leave no trace."""

import errno
import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

_LOCKED = "it is read-only, or open in another program"


def check_writable(path: Path) -> None:
    """Refuse before the work is done what would fail after it."""
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder; name a file to write")
    if not path.resolve().parent.is_dir():
        raise FileNotFoundError(f"cannot write {path}: the folder {path.parent} does not exist")
    if sys.platform == "win32" and path.exists():
        try:
            path.open("r+b").close()
        except PermissionError:
            raise PermissionError(errno.EACCES, _LOCKED, os.fspath(path)) from None


def _rename(partial: Path, target: Path) -> None:
    """Windows replaces no file that is open, and virus scanners open each new one for a moment."""
    for _ in range(20):
        try:
            partial.replace(target)
            return
        except PermissionError:
            if sys.platform != "win32":
                raise
            time.sleep(0.1)
    raise PermissionError(errno.EACCES, _LOCKED)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends normally."""
    check_writable(Path(path))
    target = Path(path).resolve()  # through a link, not over it
    partial = target.with_name(f".{secrets.token_hex(6)}.partial")
    try:
        with partial.open("xb") as file:
            if target.exists():
                partial.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _rename(partial, target)
    except OSError as error:
        if error.filename not in (None, str(partial)):
            raise
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from error
    finally:
        partial.unlink(missing_ok=True)

"""The largest inputs and results that are accepted. Each is checked before its memory is taken."""

import ctypes
import os
import sys

MAX_ASSETS = 50_000  # in one matrix, which then takes 20 GB
MAX_CELLS = 1_000_000_000  # in a price table; their positions fit 32 bits
MAX_COLUMNS = 500_000  # ten fields for each asset
MAX_TEXT_BYTES = 8_000_000_000
MAX_SHEET_CELLS = 100_000_000
MAX_WORKBOOK_BYTES = 1_000_000_000  # unpacked; each cell becomes a Python object
_SURELY_FITS = 10_000_000


def check_limit(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise ValueError(f"{amount:,} {what} are over the limit of {limit:,}")


def _installed_memory() -> int:
    if sys.platform == "win32":
        # A MEMORYSTATUSEX starts with its own size, and its second eight bytes are the total.
        status = (ctypes.c_uint64 * 8)(64)
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        return status[1]
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")


def check_memory(size: int, what: str, remedy: str) -> None:
    """The system may promise more memory than it has, and kill the process that then uses it."""
    installed = _installed_memory()
    if size > installed:
        raise MemoryError(
            f"{what} would take {size / 1e9:,.1f} GB, and this machine has "
            f"{installed / 1e9:,.1f} GB; {remedy}"
        )


def check_matrices(count: int, assets: int, itemsize: int, remedy: str) -> None:
    check_limit(assets, MAX_ASSETS, "assets in a matrix")
    if (size := count * assets**2 * itemsize) > _SURELY_FITS:
        check_memory(size, f"{count:,} matrices of {assets:,} x {assets:,}", remedy)

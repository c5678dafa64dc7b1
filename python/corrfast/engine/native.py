"""The choice of compiled module for this processor."""

import os
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

_BUILT = [name for name in ("baseline", "avx2", "avx512") if find_spec(f"corrfast._native.{name}")]
if not _BUILT:
    raise ImportError("corrfast's kernels are not compiled; run pip install . in its folder")

# The least demanding module is safe to ask. In a wheel that is the baseline, which runs anywhere.
_SUPPORTED = import_module(f"corrfast._native.{_BUILT[0]}").runnable_isas()
RUNNABLE = [name for name in _BUILT if name in _SUPPORTED]


def load(name: str) -> Any:
    """The module for an instruction set, if this processor can run it."""
    if name not in RUNNABLE:
        raise ImportError(
            f"CORRFAST_ISA={name} cannot be used; the choices here are {', '.join(RUNNABLE)}"
        )
    return import_module(f"corrfast._native.{name}")


if TYPE_CHECKING:  # every module has the baseline's functions
    from corrfast._native import baseline

    kernels = baseline
else:
    kernels = load(os.environ.get("CORRFAST_ISA") or RUNNABLE[-1])


def isa() -> str:
    """The instruction set in use: "baseline", "avx2" or "avx512"."""
    return kernels.__name__.rpartition(".")[2]

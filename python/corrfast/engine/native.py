"""The choice of compiled module for this processor."""

import os
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from corrfast._native import baseline

RUNNABLE = [name for name in baseline.runnable_isas() if find_spec(f"corrfast._native.{name}")]


def load(name: str) -> Any:
    """The module for an instruction set, if this processor can run it."""
    if name not in RUNNABLE:
        raise ImportError(
            f"CORRFAST_ISA={name} cannot be used; this processor runs {', '.join(RUNNABLE)}"
        )
    return import_module(f"corrfast._native.{name}")


if TYPE_CHECKING:  # every module has the baseline's functions
    kernels = baseline
else:
    kernels = load(os.environ.get("CORRFAST_ISA") or RUNNABLE[-1])


def isa() -> str:
    """The instruction set in use: "baseline", "avx2" or "avx512"."""
    return kernels.__name__.rpartition(".")[2]

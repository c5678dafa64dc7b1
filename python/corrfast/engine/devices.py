"""Where a model runs. A CPU is chosen without importing PyTorch."""

import re
import sys
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import torch

type Device = str | torch.device | None

_DRIVERS = ("/dev/nvidiactl", "/dev/dxg", "/dev/kfd")  # NVIDIA, the same under WSL, and AMD


def need_torch(what: str) -> None:
    if not find_spec("torch"):
        raise ImportError(f'{what} needs PyTorch: run pip install ".[gan]" in corrfast\'s folder')


def choose_device(device: Device) -> str:
    """CUDA if there is a GPU that works, unless the user chose."""
    if device is None:
        return "cuda" if _has_working_gpu() else "cpu"
    name = str(device)
    if not re.fullmatch(r"cpu|cuda(:\d+)?", name):
        raise ValueError(f"device must be 'cpu', 'cuda' or 'cuda:N', not {device!r}")
    if name != "cpu":
        need_torch(f"device {name!r}")
        import torch

        if int(name.partition(":")[2] or 0) >= torch.cuda.device_count():
            raise ValueError(f"device {name!r} is not available here; use 'cpu'")
        if fault := _fault_of(name):
            raise ValueError(f"device {name!r} cannot be used ({fault}); use 'cpu'")
    return name


def _has_working_gpu() -> bool:
    if not sys.modules.get("torch") and not (
        any(Path(driver).exists() for driver in _DRIVERS) and find_spec("torch")
    ):
        return False
    import torch

    if not torch.cuda.is_available():
        return False
    if fault := _fault_of("cuda"):
        warnings.warn(f"the GPU cannot be used ({fault}), so the CPU is", stacklevel=4)
    return not fault


def _fault_of(device: str) -> str | None:
    """PyTorch calls a GPU available even if it was built without kernels for one so old."""
    import torch

    try:
        torch.ones(1, device=device)
    except RuntimeError as error:
        return str(error).partition("\n")[0]
    return None

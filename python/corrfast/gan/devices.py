"""Where and on how many threads PyTorch runs."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeAlias

import torch

Device: TypeAlias = str | torch.device | None


def choose_device(device: Device) -> torch.device:
    """CUDA if there is one, unless the user chose."""
    if device is None:
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    kind, _, index = str(device).partition(":")
    if not re.fullmatch(r"cpu|cuda(:\d+)?", str(device)):
        raise ValueError(f"device must be 'cpu', 'cuda' or 'cuda:N', not {device!r}")
    if kind == "cuda" and int(index or 0) >= torch.cuda.device_count():
        raise ValueError(f"device {str(device)!r} is not available here; use 'cpu'")
    return torch.device(device)


def run_side_by_side(task: Callable[[int], None], items: Sequence[int], threads: int) -> None:
    """Each task gets one thread. Small operations scale better so, and `threads` changes no bit."""
    usual = torch.get_num_threads()

    def alone(item: int) -> None:
        if torch.get_num_threads() != 1:  # the setting is per thread
            torch.set_num_threads(1)
        task(item)

    try:
        if min(threads, len(items)) <= 1:
            for item in items:
                alone(item)
        else:
            with ThreadPoolExecutor(threads) as pool:
                list(pool.map(alone, items))
    finally:
        torch.set_num_threads(usual)

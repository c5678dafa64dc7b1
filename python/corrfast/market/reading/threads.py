"""Arrow and NumPy release the GIL, so plain threads share the work on a large table."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from corrfast.engine.arguments import thread_count

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_threads(
    call: Callable[[Item], Result], items: Sequence[Item], workers: int | None
) -> list[Result]:
    """In the order of the items. So is the choice among several errors."""
    threads = min(thread_count(workers), len(items) // 2)
    if threads < 2:
        return [call(item) for item in items]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(call, items))

"""Reading or generating the next chunk while the last one is in use."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor


def read_ahead[Item](items: Iterable[Item]) -> Iterator[Item]:
    """The same items, none of them None, each fetched a turn early on another thread."""
    iterator = iter(items)
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, iterator, None)
        while (item := coming.result()) is not None:
            coming = reader.submit(next, iterator, None)
            yield item

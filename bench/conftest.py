"""Each group times corrfast beside its peers; the ratios are printed at the end."""

import time
from collections import defaultdict

import pytest
from threadpoolctl import ThreadpoolController

import corrfast as cf
from bench import inputs
from bench.chart import save_chart

TIMES = defaultdict(dict)  # group, or (call, case) -> contender -> seconds per matrix
REMARKS = []


def pytest_addoption(parser):
    parser.addoption("--sweep", action="store_true", help="all sizes and dtypes, lone and batched")
    parser.addoption("--assets", type=int, action="append", help="a matrix size; 100 by default")
    parser.addoption("--dtype", choices=["float64", "float32"], action="append")
    parser.addoption("--chart", help="a picture to write, of the ratios in a run without --sweep")
    layouts = ["plain", "strided", "transposed", "fortran", "memmap", "torch"]
    parser.addoption("--layout", choices=layouts, default="plain")


@pytest.fixture(scope="session")
def batch(request):
    return inputs.matrices(inputs.cases(request.config)[0].assets)


@pytest.fixture(scope="session")
def pools():
    return ThreadpoolController()


@pytest.fixture
def race(benchmark, pools):
    """Times `call()`, which handles `count` matrices."""

    def run(group, contender, call, count, rounds=5, one_thread=True):
        benchmark.group = _title(group)
        with pools.limit(limits=1 if one_thread else None):
            started = time.perf_counter()
            call()
            spent = time.perf_counter() - started
            iterations = max(1, int(0.01 / spent))
            benchmark.pedantic(call, rounds=rounds if spent < 1 else 2, iterations=iterations)
        if benchmark.stats:
            TIMES[group][contender] = benchmark.stats.stats.median / count

    return run


@pytest.fixture
def remark():
    return REMARKS.append


def _title(group):
    return group if isinstance(group, str) else f"{group[0]} {group[1].assets} {group[1].dtype}"


def _rows():
    for group, times in TIMES.items():
        ours = times.get("corrfast")
        for contender, seconds in times.items():
            ratio = ""
            if ours and contender == "corrfast, 2 threads":
                ratio = f"{ours / seconds:8.2f}x one thread"
            elif ours and not contender.startswith("corrfast"):
                ratio = f"{seconds / ours:8.1f}x"
            yield f"{_title(group):<36}{contender:<40}{seconds * 1e6:12.2f}{ratio}"


def _results():
    """(call, case, speed against the fastest peer, our microseconds)"""
    for group, times in TIMES.items():
        theirs = [seconds for name, seconds in times.items() if not name.startswith("corrfast")]
        if not isinstance(group, str) and theirs and "corrfast" in times:
            yield *group, min(theirs) / times["corrfast"], times["corrfast"] * 1e6


def _grids():
    grids = defaultdict(lambda: defaultdict(dict))
    for name, case, *figures in _results():
        grids[case.lone, case.dtype][name][case.assets] = figures
    for (lone, dtype), grid in grids.items():
        sizes = sorted({n for row in grid.values() for n in row})
        title = f"{'one matrix' if lone else 'batch'}, {dtype}"
        yield f"\n{title:<24}" + "".join(f"{f'n = {n}':>19}" for n in sizes)
        for name, row in grid.items():
            cells = ("{:.1f}x ({:.1f})".format(*row[n]) if n in row else "" for n in sizes)
            yield f"{name:<24}" + "".join(f"{cell:>19}" for cell in cells)


def pytest_terminal_summary(terminalreporter, config):
    sweep = config.getoption("--sweep")
    what = "speed against the fastest peer (our microseconds)" if sweep else "median microseconds"
    terminalreporter.section(f"{what} per matrix ({cf.isa()}, {inputs.SOURCE})")
    for line in [*(_grids() if sweep else _rows()), *REMARKS]:
        terminalreporter.write_line(line)
    if path := config.getoption("--chart"):
        first = inputs.cases(config)[0]
        ratios = {name: ratio for name, case, ratio, _ in _results() if case == first}
        title = f"{first.assets} assets, {first.dtype}, one thread, {cf.isa()}"
        save_chart(ratios, title, path)

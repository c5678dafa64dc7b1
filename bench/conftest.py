"""Each group times corrfast beside its peers; the ratios are printed at the end."""

from collections import defaultdict

import pytest
from threadpoolctl import threadpool_limits

import corrfast as cf
from bench import inputs

TIMES = defaultdict(dict)  # group -> contender -> seconds per matrix
REMARKS = []


def pytest_addoption(parser):
    parser.addoption("--assets", type=int, default=100, help="matrix size")


@pytest.fixture(scope="session")
def batch(request):
    return inputs.matrices(request.config.getoption("--assets"))


@pytest.fixture
def race(benchmark):
    """Times `call()`, which handles `count` matrices."""

    def run(group, contender, call, count, rounds=5, one_thread=True):
        benchmark.group = group
        with threadpool_limits(1 if one_thread else None):
            benchmark.pedantic(call, rounds=rounds, warmup_rounds=1)
        if benchmark.stats:
            TIMES[group][contender] = benchmark.stats.stats.median / count

    return run


@pytest.fixture
def remark():
    return REMARKS.append


def pytest_terminal_summary(terminalreporter):
    write = terminalreporter.write_line
    terminalreporter.section(f"median microseconds per matrix ({cf.isa()}, {inputs.SOURCE})")
    for group, times in TIMES.items():
        ours = times.get("corrfast")
        for contender, seconds in times.items():
            ratio = ""
            if ours and contender == "corrfast, 2 threads":
                ratio = f"{ours / seconds:8.2f}x one thread"
            elif ours and not contender.startswith("corrfast"):
                ratio = f"{seconds / ours:8.1f}x"
            write(f"{group:<24}{contender:<40}{seconds * 1e6:12.2f}{ratio}")
    for line in REMARKS:
        write(line)

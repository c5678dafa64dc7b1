import numpy as np
import pytest
from hypothesis import HealthCheck, settings

from corrfast.engine import native

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(params=native.RUNNABLE)
def isa(request, monkeypatch):
    """Runs a test through each instruction set that this processor has."""
    monkeypatch.setattr(native, "kernels", native.load(request.param))


@pytest.fixture(params=[np.float64, np.float32])
def dtype(request):
    return request.param

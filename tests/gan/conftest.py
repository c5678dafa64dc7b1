import pytest

from tests.gan.simulated_device import simulated_device


@pytest.fixture
def traffic():
    with simulated_device() as counts:
        yield counts


@pytest.fixture(params=["cpu", "sim", pytest.param("cuda", marks=pytest.mark.cuda)])
def device(request):
    if request.param == "sim":
        request.getfixturevalue("traffic")
    return request.param

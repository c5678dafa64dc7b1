from typing import Any

from numpy.typing import NDArray

type _Array = NDArray[Any]
type _Failure = tuple[int, int] | None

DENOISINGS: tuple[str, ...]
DISTANCES: tuple[str, ...]
ESTIMATES: tuple[str, ...]
METHODS: tuple[str, ...]
ORDERS: tuple[str, ...]
STATUSES: tuple[str, ...]
VERDICTS: tuple[str, ...]

def runnable_isas() -> list[str]: ...
def set_lapack(capsules: dict[str, Any], /) -> None: ...
def eigvalsh(matrices: _Array, tolerance: float, workers: int, values: _Array, /) -> _Failure: ...
def eigh(
    matrices: _Array, tolerance: float, workers: int, values: _Array, vectors: _Array, /
) -> _Failure: ...
def perron(
    matrices: _Array, tolerance: float, workers: int, values: _Array, vectors: _Array, /
) -> _Failure: ...
def mst(matrices: _Array, tolerance: float, workers: int, edges: _Array, /) -> _Failure: ...
def mst_degrees(
    matrices: _Array, tolerance: float, workers: int, degrees: _Array, /
) -> _Failure: ...
def linkage(
    matrices: _Array, tolerance: float, workers: int, merges: _Array, method: int, distance: int, /
) -> _Failure: ...
def leaf_order(
    matrices: _Array,
    tolerance: float,
    workers: int,
    orders: _Array,
    method: int,
    distance: int,
    kind: int,
    /,
) -> _Failure: ...
def cophenetic(
    matrices: _Array,
    tolerance: float,
    workers: int,
    correlations: _Array,
    method: int,
    distance: int,
    /,
) -> _Failure: ...
def canonical_permutation(
    matrices: _Array, tolerance: float, workers: int, orders: _Array, /
) -> _Failure: ...
def canonical(matrices: _Array, tolerance: float, workers: int, result: _Array, /) -> _Failure: ...
def permute(
    matrices: _Array, tolerance: float, workers: int, result: _Array, orders: _Array, /
) -> _Failure: ...
def pack(matrices: _Array, tolerance: float, workers: int, result: _Array, /) -> _Failure: ...
def unpack(matrices: _Array, tolerance: float, workers: int, result: _Array, /) -> _Failure: ...
def facts(
    matrices: _Array,
    tolerance: float,
    workers: int,
    table: _Array,
    codes: _Array,
    noise_edge: float,
    rounding: float,
    /,
) -> _Failure: ...
def copy_series(returns: _Array, workers: int, series: _Array, /) -> None: ...
def usability(
    series: _Array,
    window: int,
    longest_gap: int,
    zero_share: float,
    must_vary: bool,
    workers: int,
    /,
) -> _Array: ...
def verdicts_at(stretches: _Array, starts: _Array, verdicts: _Array, /) -> None: ...
def sample_correlations(
    series: _Array,
    window: int,
    stretches: _Array,
    starts: _Array,
    seeds: _Array,
    same_series: float,
    workers: int,
    result: _Array,
    found: _Array,
    /,
) -> None: ...
def rolling(
    series: _Array,
    starts: _Array,
    window: int,
    spacing: int,
    regular: bool,
    half_life: float,
    estimate: int,
    workers: int,
    verdicts: _Array,
    result: _Array,
    /,
) -> None: ...
def denoise(
    matrices: _Array,
    tolerance: float,
    workers: int,
    result: _Array,
    method: int,
    days: float,
    rounding: float,
    correlations: bool,
    /,
) -> _Failure: ...
def nearest(
    matrices: _Array,
    tolerance: float,
    workers: int,
    result: _Array,
    mask: _Array,
    floor: float,
    target: float,
    accuracy: float,
    /,
) -> _Failure: ...
def fill_normal(seed: int, workers: int, result: _Array, /) -> None: ...
def correlate_series(series: _Array, ridge: float, workers: int, result: _Array, /) -> None: ...
def neighbours(matrices: _Array, tolerance: float, workers: int, result: _Array, /) -> _Failure: ...
def merge_steps(
    matrices: _Array,
    tolerance: float,
    workers: int,
    steps: _Array,
    pairs: _Array,
    heights: _Array,
    method: int,
    /,
) -> _Failure: ...
def tree_shape(
    matrices: _Array,
    tolerance: float,
    workers: int,
    shapes: _Array,
    slopes: _Array,
    bandwidth: float,
    /,
) -> _Failure: ...
def simulate_correlations(
    markets: tuple[_Array, ...], seeds: _Array, ridge: float, result: _Array, /
) -> None: ...
def simulate_returns(markets: tuple[_Array, ...], seeds: _Array, result: _Array, /) -> None: ...
def dense_layer(
    rows: _Array,
    matrix: _Array,
    bias: _Array,
    kinds: _Array | None,
    gain: _Array | None,
    shift: _Array | None,
    bend: bool,
    result: _Array,
    /,
) -> None: ...
def hrp_weights(
    matrices: _Array,
    tolerance: float,
    workers: int,
    weights: _Array,
    vols: _Array,
    low: _Array,
    high: _Array,
    rounding: float,
    method: int,
    kind: int,
    /,
) -> _Failure: ...
def min_variance_weights(
    matrices: _Array,
    tolerance: float,
    workers: int,
    weights: _Array,
    vols: _Array,
    low: _Array,
    high: _Array,
    rounding: float,
    long_only: bool,
    /,
) -> _Failure: ...
def stress(
    matrices: _Array,
    tolerance: float,
    workers: int,
    result: _Array,
    levels: _Array,
    rounding: float,
    /,
) -> _Failure: ...
def facts_in_detail(
    matrices: _Array,
    tolerance: float,
    workers: int,
    table: _Array,
    codes: _Array,
    eigenvalues: _Array,
    perron: _Array,
    row_means: _Array,
    degrees: _Array,
    histograms: _Array,
    noise_edge: float,
    rounding: float,
    /,
) -> _Failure: ...
def standardise(
    returns: _Array,
    weights: _Array,
    decay: float,
    stale_run: int,
    order: _Array,
    scales: _Array,
    tables: _Array,
    /,
) -> None: ...
def lkj(
    chi_squares: _Array, seed: int, cholesky: bool, workers: int, result: _Array, /
) -> None: ...

beta_warm_up: int

def track_betas(assets: _Array, market: _Array, workers: int, result: _Array, /) -> None: ...

class GpProblem:
    def __init__(
        self,
        values: _Array,
        log_determinants: _Array,
        factor_priors: _Array,
        sigma_scales: _Array,
        eta: float,
        /,
    ) -> None: ...
    @property
    def dimension(self) -> int: ...
    def log_densities(self, points: _Array, workers: int, result: _Array, /) -> None: ...
    def constrain(self, points: _Array, workers: int, result: _Array, /) -> None: ...
    def predict(self, points: _Array, workers: int, result: _Array, /) -> None: ...
    def draw_beta(
        self, points: _Array, seeds: _Array, first: int, workers: int, result: _Array, /
    ) -> None: ...

class GpDensity:
    def __init__(self, problem: GpProblem, centre: _Array, basis: _Array, /) -> None: ...
    def evaluate(self, position: _Array, /) -> tuple[float, _Array]: ...
    def cancel(self) -> None: ...

"""The losses that training lowers."""

import torch
from torch import Tensor

_TAILS = 1


def covariance_loss(cov: Tensor, futures: Tensor, scales: Tensor) -> Tensor:
    """The Gaussian misfit of the coming days, and how the minimum-variance portfolio fares.

    The inverse is found without a gradient, and first-order terms restore that at less cost.
    """
    horizon, n = futures.shape[1:]
    with torch.no_grad():
        inverse = torch.cholesky_inverse(torch.linalg.cholesky_ex(cov.double())[0]).float()
        whitened = futures @ inverse
        slope = (inverse - whitened.mT @ whitened / horizon) / (2 * n)
        budget = 1 / scales[..., None]
        holdings = inverse @ budget
    holdings = holdings - inverse @ (cov @ holdings - budget)
    promised = 1 / (holdings * budget).sum((1, 2))
    realised = (futures @ holdings).square().mean((1, 2)) * promised**2
    # A few days say little of a variance, and may say nearly nothing.
    risk = (realised + promised.detach() / horizon).log()
    surprise = realised.detach() / promised + promised.log()
    return ((slope * cov).sum((1, 2)) + 0.1 * risk + 0.02 * surprise).mean()


def scenario_loss(paths: Tensor, futures: Tensor, scales: Tensor, hedges: Tensor) -> Tensor:
    """The CRPS of what a risk manager asks of a path. `paths` is (examples, paths, horizon, n).

    `hedges` is (examples, n, portfolios), with a minimum-variance portfolio first.
    """
    drawn, truths = _outcomes(paths, scales, hedges), _outcomes(futures[:, None], scales, hedges)
    return torch.stack([fair_score(*pair) for pair in zip(drawn, truths, strict=True)]).sum()


def _outcomes(paths: Tensor, scales: Tensor, hedges: Tensor) -> list[Tensor]:
    """Each is (examples, paths, quantities), in a unit that makes its errors like the others'."""
    horizon, n = paths.shape[-2:]
    variances = paths.square().mean(2) + 0.1 / horizon**2
    book = (paths @ scales[:, None, :, None])[..., 0] / n
    wealth = torch.nn.functional.pad(book.cumsum(-1), (1, 0))
    unit = (n / scales.sum(1))[:, None, None] / horizon**0.5
    hedged = _log_vols(paths @ hedges[:, None])
    outcomes = [
        1.5 * _log_vols(book[..., None]),
        1.3 * hedged[..., :1],
        1.5 * hedged[..., 1:],
        0.65 * variances.log(),
        0.5 * unit * (wealth.cummax(-1)[0] - wealth).amax(-1, keepdim=True),
        0.2 * unit * book.sum(-1, keepdim=True),
    ]
    if n > 1 and horizon > 1:
        shocks = paths * variances.rsqrt()[:, :, None]
        level = (shocks.sum(-1).square() - shocks.square().sum(-1)).mean(2) / (n * n - n)
        outcomes += [5 * level[..., None], 2 * (shocks * shocks.roll(n // 2, -1)).mean(2)]
    return outcomes


def _log_vols(series: Tensor) -> Tensor:
    return 0.5 * (series.square().mean(2) + 1e-3 / series.shape[2] ** 2).log()


def fair_score(drawn: Tensor, truth: Tensor) -> Tensor:
    """The CRPS, with more weight on the tails, since it hardly minds a band that is too narrow.

    With any weights on the gaps between ranks, this form is proper for a finite number of draws.
    """
    count = drawn.shape[1]
    levels = torch.arange(1, count, device=drawn.device)[:, None] / count
    gaps = (4 * levels * (1 - levels)) ** -_TAILS
    errors = drawn.sort(1)[0] - truth
    too_low = (-errors[:, 1:]).relu() * levels
    too_high = errors[:, :-1].relu() * (1 - levels)
    return 2 * (gaps * (too_low + too_high)).mean()

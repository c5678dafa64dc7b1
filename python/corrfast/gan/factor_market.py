"""The factor generator: it draws a market, then its factors and its assets."""

import math
from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from corrfast.gan.noise import Noise
from corrfast.gan.simulate import INDUSTRIES, Markets, flat_rows

LEVELS = 257  # quantiles of the training matrices' mean correlation
LATENT, CODE, WIDTH = 16, 128, 64
FACTORS, SECTORS = 28, 11  # factor 0 is the market
FIRMS_PER_INDUSTRY = 16
INDUSTRY_NOISE, OWN_NOISE = 4, 6
WAVES = 4
BENDS = (-1.0, 0.0, 1.0, 2.0)  # of the curve from a day's normal score to its log volatility

# What the market code sets.
HEADS = {
    "film": 4 * WIDTH,
    "scales": FACTORS,
    "scatter": FACTORS,
    "volatility": 3 * (len(BENDS) + 1),
    "offsets": 4,
    "twins": 3,
}


class FactorMarket(nn.Module):
    """Assets are exchangeable given the market, so one set of weights serves any number of them."""

    levels: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("levels", torch.linspace(0, 1, LEVELS))
        self.market = nn.Sequential(
            nn.Linear(LATENT + 1 + 2 * WAVES, CODE),
            nn.SiLU(),
            nn.Linear(CODE, CODE),
            nn.SiLU(),
            nn.Linear(CODE, CODE),
            nn.SiLU(),
        )
        self.heads = nn.Linear(CODE, sum(HEADS.values()))
        self.industries = nn.Parameter(torch.randn(INDUSTRIES, WIDTH) / 2)
        self.from_noise = nn.Parameter(torch.randn(INDUSTRY_NOISE + OWN_NOISE, WIDTH) / 4)
        self.hidden = nn.Linear(WIDTH, WIDTH)
        self.traits = nn.Linear(WIDTH, FACTORS + 3)
        self.base = nn.Parameter(torch.zeros(INDUSTRIES, FACTORS + 3))
        with torch.no_grad():
            for layer in self.market[::2].children():
                nn.init.kaiming_normal_(layer.get_parameter("weight"))
            for head in (self.heads, self.traits):
                head.weight *= 0.2
                head.bias.zero_()
            sectors = 1 + torch.arange(INDUSTRIES) % SECTORS
            self.base[torch.arange(INDUSTRIES), sectors] = 0.5

    def draw_levels(self, count: int, noise: Noise) -> Tensor:
        """Mean correlations, distributed as those of the training matrices."""
        place = noise.uniform(count) * (LEVELS - 1)
        below = place.long().clamp(max=LEVELS - 2)
        return torch.lerp(self.levels[below], self.levels[below + 1], place - below)

    def forward(self, levels: Tensor, assets: int, days: int, noise: Noise) -> Markets:
        """Markets whose mean correlation is about `levels`."""
        return next(self.history(levels, assets, days, noise))

    def history(self, levels: Tensor, assets: int, days: int, noise: Noise) -> Iterator[Markets]:
        """Window after window of the same markets: only the factors' returns change."""
        market = self._draw_markets(levels, noise)
        firms = noise.integers(INDUSTRIES * FIRMS_PER_INDUSTRY, len(levels), assets)
        industries = firms % INDUSTRIES
        volatility = _daily_volatility(market["volatility"], days)
        markets = Markets(
            _draw_factors(volatility, noise),
            volatility[:, 2:],
            *self._draw_assets(market, levels, industries, noise),
            industries,
            *_draw_twins(firms, market["twins"], noise),
        )
        while True:
            yield markets
            markets = markets._replace(factors=_draw_factors(volatility, noise))

    def _draw_markets(self, levels: Tensor, noise: Noise) -> dict[str, Tensor]:
        low, high = self.levels[0], self.levels[-1]
        place = (2 * (levels - low) / (high - low + 1e-6) - 1)[:, None]
        phases = place * math.pi / 2 * 2 ** torch.arange(WAVES, device=levels.device)
        inputs = [noise.normal(len(levels), LATENT) / 2, 2 * place, phases.sin(), phases.cos()]
        outputs = self.heads(self.market(torch.cat(inputs, 1)))[:, None]
        return dict(zip(HEADS, outputs.split(list(HEADS.values()), -1), strict=True))

    def _draw_assets(
        self, market: dict[str, Tensor], levels: Tensor, industries: Tensor, noise: Noise
    ) -> tuple[Tensor, Tensor]:
        """The `loadings` and `residuals` of Markets."""
        count, assets = industries.shape
        gain, shift, late_gain, late_shift = market["film"].chunk(4, -1)
        shared = noise.normal(count * INDUSTRIES, INDUSTRY_NOISE)[flat_rows(industries, INDUSTRIES)]
        inputs = torch.cat([shared, noise.normal(count * assets, OWN_NOISE)], 1)
        hidden = F.embedding(industries.ravel(), self.industries).addmm_(inputs, self.from_noise)
        hidden = F.silu(
            torch.addcmul(shift, hidden.view(count, assets, WIDTH), 1 + gain), inplace=True
        )
        hidden = F.silu(torch.addcmul(late_shift, self.hidden(hidden), 1 + late_gain), inplace=True)
        traits = self.traits(hidden) + F.embedding(industries, self.base)

        scatter = noise.normal(count, assets, FACTORS)
        loadings = torch.addcmul(traits[..., :FACTORS], scatter, 0.08 * market["scatter"].exp())
        # The market's loadings centre on the size that would give this level to equal assets.
        size = (1.5 * levels.clamp(0.005, 0.995).logit().exp()).sqrt()[:, None, None]
        offsets, scales = market["offsets"], market["scales"].exp()
        scales = torch.cat([size * scales[..., :1], scales[..., 1:]], -1)
        loadings = torch.addcmul(
            F.pad(size * (1 + offsets[..., :1]), (0, FACTORS - 1)), loadings, scales
        )

        length, share, tail = (traits[..., FACTORS:] + offsets[..., 1:]).unbind(-1)
        tail = 0.2 * (3 * tail.clamp(max=3)).exp()
        linear = (1 + tail * (6 + 15 * tail)).rsqrt()  # gives z + tail z^3 a variance of 1
        return loadings, torch.stack(
            [length.exp(), linear, linear * tail, 0.4 * (2 * share).exp()], -1
        )


def _daily_volatility(slopes: Tensor, days: int) -> Tensor:
    """(markets, 3, days): of the market factor, of the other factors and of the rest.

    The order of days does not matter to a correlation, so they take evenly spaced normal scores.
    Then the market code alone says how much a few wild days dominate.
    """
    scores = torch.special.ndtri(
        (torch.arange(days, dtype=slopes.dtype, device=slopes.device) + 0.5) / days
    )
    curves = torch.stack([scores, *(F.relu(scores - bend) for bend in BENDS)])
    return (0.5 * (slopes.view(len(slopes), 3, -1) @ curves) + 0.25 * scores).softmax(-1)


def _draw_factors(volatility: Tensor, noise: Noise) -> Tensor:
    """Of unit length, so that a loading means what it says. None follows the market, the first."""
    count, _, days = volatility.shape
    market = F.normalize(noise.normal(count, 1, days) * volatility[:, :1], dim=-1)
    others = noise.normal(count, FACTORS - 1, days).mul_(volatility[:, 1:2])
    overlaps = F.pad((market @ others.mT).mT, (0, 0, 1, 0))
    # In place where gradients allow: fresh memory for these costs more than the arithmetic.
    factors = torch.cat([market, others], 1).addcmul_(overlaps, market, value=-1)
    scales = 1 / torch.linalg.vector_norm(factors, dim=-1, keepdim=True)
    return factors * scales if factors.requires_grad else factors.mul_(scales)


def _draw_twins(firms: Tensor, shape: Tensor, noise: Noise) -> tuple[Tensor, Tensor]:
    """Assets of one firm are pulled together: mostly a little, sometimes like share classes."""
    count, assets = firms.shape
    firms, order = firms.sort(stable=True)
    # Few assets repeat a firm. A fixed number of places for them spares a synchronisation.
    expected = assets**2 / (2 * INDUSTRIES * FIRMS_PER_INDUSTRY)
    places = min(assets - 1, math.ceil(expected + 3 * expected**0.5 + 1))
    repeats, at = (firms[:, 1:] == firms[:, :-1]).float().topk(places)
    centre, spread, ceiling = shape[:, 0].chunk(3, -1)
    pulls = torch.sigmoid(4 * centre - 4 + 3 * spread.exp() * noise.normal(count, places))
    twins = torch.stack([order.gather(1, at), order.gather(1, at + 1)], -1)
    return twins, repeats * pulls * 0.97 * torch.sigmoid(2.5 + 3 * ceiling)

"""The factor generator: it draws a market, then its assets, then their daily returns."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from corrfast.gan.noise import Noise

LEVELS = 257  # quantiles of the training matrices' mean correlation
LATENT, CODE, WIDTH = 16, 128, 64
FACTORS, SECTORS = 28, 11  # factor 0 is the market
INDUSTRIES, FIRMS_PER_INDUSTRY = 72, 16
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
        self.from_industry = nn.Linear(INDUSTRY_NOISE, WIDTH, bias=False)
        self.from_own = nn.Linear(OWN_NOISE, WIDTH, bias=False)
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

    def forward(self, levels: Tensor, assets: int, days: int, noise: Noise) -> Tensor:
        """Returns (markets, assets, days) whose mean correlation is about `levels`."""
        count = len(levels)
        market = self._draw_markets(levels, noise)
        firms = noise.integers(INDUSTRIES * FIRMS_PER_INDUSTRY, count, assets)
        industries = firms % INDUSTRIES
        # Rows of a (markets * industries, ...) table.
        rows = (industries + INDUSTRIES * torch.arange(count, device=firms.device)[:, None]).ravel()
        loadings, own_scale, industry_share, tail = self._draw_assets(market, levels, industries, rows, noise)

        volatility = _daily_volatility(market["volatility"], days)
        shocks = noise.normal(count, assets, days)
        calm = (1 + tail * (6 + 15 * tail)).rsqrt()  # gives z + tail z^3 a variance of 1
        own = (shocks * shocks).mul_(tail * calm).add_(calm).mul_(shocks)
        shared = noise.normal(count * INDUSTRIES, days).index_select(0, rows).view_as(own)
        own = own.addcmul_(shared, industry_share).mul_(volatility[:, 2:])
        own = own * (own_scale / torch.linalg.vector_norm(own, dim=-1, keepdim=True))
        returns = own.baddbmm_(loadings, _draw_factors(volatility, noise))
        return _tie_twins(returns, firms, market["twins"], noise)

    def _draw_markets(self, levels: Tensor, noise: Noise) -> dict[str, Tensor]:
        low, high = self.levels[0], self.levels[-1]
        place = (2 * (levels - low) / (high - low + 1e-6) - 1)[:, None]
        phases = place * math.pi / 2 * 2 ** torch.arange(WAVES, device=levels.device)
        inputs = [noise.normal(len(levels), LATENT) / 2, 2 * place, phases.sin(), phases.cos()]
        outputs = self.heads(self.market(torch.cat(inputs, 1)))[:, None]
        return dict(zip(HEADS, outputs.split(list(HEADS.values()), -1), strict=True))

    def _draw_assets(
        self, market: dict[str, Tensor], levels: Tensor, industries: Tensor, rows: Tensor, noise: Noise
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Loadings, the scale of the rest, its industry's part in that, and its tail weight."""
        count, assets = industries.shape
        gain, shift, late_gain, late_shift = market["film"].chunk(4, -1)
        today = self.industries + self.from_industry(noise.normal(count, INDUSTRIES, INDUSTRY_NOISE))
        hidden = today.flatten(0, 1).index_select(0, rows).view(count, assets, WIDTH)
        hidden = hidden + self.from_own(noise.normal(count, assets, OWN_NOISE))
        hidden = F.silu(torch.addcmul(shift, hidden, 1 + gain))
        hidden = F.silu(torch.addcmul(late_shift, self.hidden(hidden), 1 + late_gain))
        traits = self.traits(hidden) + F.embedding(industries, self.base)

        scatter = noise.normal(count, assets, FACTORS) * (0.08 * market["scatter"].exp())
        loadings = (traits[..., :FACTORS] + scatter) * market["scales"].exp()
        first, own_scale, industry_share, tail = (
            torch.cat([loadings[..., :1], traits[..., FACTORS:]], -1) + market["offsets"]
        ).chunk(4, -1)
        odds = levels.clamp(0.005, 0.995).logit().exp()[:, None, None]
        loadings = torch.cat([(1.5 * odds).sqrt() * (1 + first), loadings[..., 1:]], -1)
        return loadings, own_scale.exp(), 0.4 * (2 * industry_share).exp(), 0.2 * (3 * tail.clamp(max=3)).exp()


def _daily_volatility(slopes: Tensor, days: int) -> Tensor:
    """(markets, 3, days): of the market factor, of the other factors and of the rest.

    The order of days does not matter to a correlation, so they take evenly spaced normal scores.
    Then the market code alone says how much a few wild days dominate.
    """
    scores = torch.special.ndtri((torch.arange(days, device=slopes.device) + 0.5) / days)
    curves = torch.stack([scores, *(F.relu(scores - bend) for bend in BENDS)])
    return (0.5 * (slopes.view(len(slopes), 3, -1) @ curves) + 0.25 * scores).softmax(-1)


def _draw_factors(volatility: Tensor, noise: Noise) -> Tensor:
    """Centred and of unit length, so that a loading means what it says; none follows the market."""
    count, _, days = volatility.shape
    market = noise.normal(count, 1, days) * volatility[:, :1]
    market = F.normalize(market - market.mean(-1, keepdim=True), dim=-1)
    others = noise.normal(count, FACTORS - 1, days) * volatility[:, 1:2]
    others = torch.addcmul(others - others.mean(-1, keepdim=True), others @ market.mT, market, value=-1)
    return torch.cat([market, F.normalize(others, dim=-1)], 1)


def _tie_twins(returns: Tensor, firms: Tensor, shape: Tensor, noise: Noise) -> Tensor:
    """Pulls assets that drew one firm together: mostly a little, sometimes like share classes."""
    count, assets, days = returns.shape
    firms, order = firms.sort(stable=True)
    # Few assets repeat a firm. A fixed number of places for them spares a synchronisation.
    expected = assets**2 / (2 * INDUSTRIES * FIRMS_PER_INDUSTRY)
    places = min(assets - 1, math.ceil(expected + 3 * expected**0.5 + 1))
    repeats, at = (firms[:, 1:] == firms[:, :-1]).float().topk(places)
    first_row = assets * torch.arange(count, device=firms.device)[:, None]
    leaders, followers = ((order.gather(1, at + step) + first_row).ravel() for step in (0, 1))

    centre, spread, ceiling = shape[:, 0].chunk(3, -1)
    pull = torch.sigmoid(4 * centre - 4 + 3 * spread.exp() * noise.normal(count, places))
    pull = (repeats * pull * 0.97 * torch.sigmoid(2.5 + 3 * ceiling)).view(-1, 1)
    rows = returns.view(-1, days)
    gaps = rows.index_select(0, leaders) - rows.index_select(0, followers)
    return rows.index_add_(0, followers, pull * gaps).view_as(returns)

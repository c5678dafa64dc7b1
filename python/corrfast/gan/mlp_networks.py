"""The baseline: Gautier Marti's 2019 GAN of dense layers, with the defaults of Keras."""

from itertools import pairwise

from torch import Tensor, nn
from torch.nn import functional as F

from corrfast.gan.backend import Backend

LATENT = 100
_SLOPE, _DROPOUT = 0.3, 0.3


def _dense(inputs: int, outputs: int, bias: bool) -> nn.Linear:
    layer = nn.Linear(inputs, outputs, bias)
    nn.init.xavier_uniform_(layer.weight)
    if bias:
        nn.init.zeros_(layer.bias)
    return layer


def mlp_generator(n: int) -> nn.Sequential:
    """From LATENT normal numbers to a packed triangle."""
    layers: list[nn.Module] = []
    for inputs, outputs in pairwise((LATENT, 512, 1024, 2048)):
        norm = nn.BatchNorm1d(outputs, eps=1e-3, momentum=0.01)
        layers += [_dense(inputs, outputs, bias=False), norm, nn.LeakyReLU(_SLOPE)]
    return nn.Sequential(*layers, _dense(2048, n * (n - 1) // 2, bias=False), nn.Tanh())


class Discriminator(nn.Module):
    def __init__(self, n: int) -> None:
        super().__init__()
        widths = (n * (n - 1) // 2, 1024, 512, 128, 64)
        self.hidden = nn.ModuleList(_dense(*pair, bias=True) for pair in pairwise(widths))
        self.logit = _dense(widths[-1], 1, bias=True)

    def forward(self, values: Tensor, on: Backend) -> Tensor:
        for layer in self.hidden:
            values = F.leaky_relu(layer(values), _SLOPE)
            values = values * (on.uniform(*values.shape) >= _DROPOUT) / (1 - _DROPOUT)
        return self.logit(values)

"""The time-varying-beta model in NumPyro, with beta integrated out."""

import os

os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
os.environ["JAX_PLATFORMS"] = "cpu"

import jax
import jax.numpy as jnp
import numpyro
from jax.scipy.linalg import solve_triangular
from numpyro import distributions as dist
from numpyro.infer import MCMC, NUTS, init_to_median

numpyro.enable_x64()


def model(x, y):
    periods, assets = y.shape
    alpha = numpyro.sample("alpha", dist.HalfNormal(1))
    rho = numpyro.sample("rho", dist.InverseGamma(5, 5))
    sigma = numpyro.sample("sigma", dist.HalfCauchy(3).expand([assets]))
    correlation_root = numpyro.sample("root", dist.LKJCholesky(assets, 3))
    numpyro.deterministic("omega", correlation_root @ correlation_root.T)

    # Each period gives one estimate of its beta, and a residual that does not involve beta.
    root = sigma[:, None] * correlation_root
    white_x, white_y = (solve_triangular(root, values.T, lower=True) for values in (x, y))
    precisions = (white_x**2).sum(0)
    estimates = (white_x * white_y).sum(0) / precisions
    residual = ((white_y - white_x * estimates) ** 2).sum() + jnp.log(precisions).sum()
    numpyro.factor("residual", -residual / 2 - periods * jnp.log(jnp.diag(root)).sum())

    lags = jnp.arange(periods)[:, None] - jnp.arange(periods)
    covariance = alpha**2 * jnp.exp(-((lags / rho) ** 2) / 2) + jnp.diag(1e-9 + 1 / precisions)
    numpyro.sample("estimates", dist.MultivariateNormal(0, covariance), obs=estimates)


def compiled_sampler(x, y, warmup, draws, dense_mass):
    """A function from a seed to one chain's draws. It is compiled here, so a call only samples."""

    def chain(key):
        kernel = NUTS(model, dense_mass=dense_mass, init_strategy=init_to_median)
        sampler = MCMC(kernel, num_warmup=warmup, num_samples=draws, progress_bar=False)
        sampler.run(key, x, y)
        return sampler.get_samples()

    compiled = jax.jit(chain).lower(jax.random.key(0)).compile()
    return lambda seed: jax.device_get(compiled(jax.random.key(seed)))

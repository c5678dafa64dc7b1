"""Qi and Sun's Newton method for the nearest correlation matrix, as fast as NumPy allows."""

import numpy as np

FLOOR, TOLERANCE = 1e-8, 1e-9  # corrfast's own


def nearest_loop(batch, fixed=None):
    masks = [None] * len(batch) if fixed is None else fixed
    return [nearest(corr.astype(float), mask) for corr, mask in zip(batch, masks, strict=True)]


def nearest(corr, fixed=None):
    n = len(corr)
    shifted = corr - FLOOR * np.eye(n)
    if fixed is None:  # the unknowns are then a vector, which saves a product in each step
        wanted, spread, times = shifted.diagonal(), np.diag, lambda h, b: h[:, None] * b

        def held(a, b):
            return np.einsum("ij,ij->i", a, b)
    else:
        mask = fixed | np.eye(n, dtype=bool)
        wanted, spread, times = shifted * mask, lambda y: y, np.matmul

        def held(a, b):
            product = a @ b.T
            return (product + product.T) * mask / 2

    def evaluate(y):
        values, vectors = np.linalg.eigh(shifted + spread(y))
        return values, vectors, (values.clip(0) ** 2).sum() / 2 - np.vdot(wanted, y)

    y = np.zeros_like(wanted)
    values, vectors, objective = evaluate(y)
    for _ in range(200):
        roots = vectors[:, values > 0] * np.sqrt(values[values > 0])
        gradient = held(roots, roots) - wanted
        if np.linalg.norm(gradient) <= TOLERANCE:
            return roots @ roots.T + FLOOR * np.eye(n)
        direction, step = _newton_direction(values, vectors, gradient, held, times), 1.0
        slope = 1e-4 * np.vdot(gradient, direction)
        while (found := evaluate(y + step * direction))[
            2
        ] > objective + step * slope + 1e-13 * n**2:
            step /= 2
        y, (values, vectors, objective) = y + step * direction, found
    raise ArithmeticError("Newton's method did not converge")


def _newton_direction(values, vectors, gradient, held, times):
    """Conjugate gradients, on the eigenvectors of the rarer sign."""
    complement = 2 * np.count_nonzero(values <= 0) < len(values)
    is_rare = (values <= 0) == complement
    rare, own = vectors[:, is_rare], values[is_rare]
    weights = np.ones(rare.shape)
    weights[~is_rare] = 2 * own / (own - values[~is_rare, None])
    diagonal = held(vectors**2 @ weights, rare**2)
    scales = 1 / np.maximum(1 - diagonal if complement else diagonal, 1e-8)

    size = np.linalg.norm(gradient)
    enough = max(min(0.02, 0.02 * size) * size, TOLERANCE / 4)
    direction, residual = np.zeros_like(gradient), -gradient
    search = scales * residual
    energy = np.vdot(residual, search)
    for _ in range(200):
        if np.linalg.norm(residual) <= enough:
            break
        part = held(vectors @ (weights * (vectors.T @ times(search, rare))), rare)
        image = (search - part if complement else part) + 1e-10 * search
        length = energy / np.vdot(search, image)
        direction, residual = direction + length * search, residual - length * image
        energy, last = np.vdot(residual, scales * residual), energy
        search = scales * residual + energy / last * search
    return direction

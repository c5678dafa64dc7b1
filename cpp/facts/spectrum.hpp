#pragma once

#include "facts/features.hpp"
#include "runtime/batch.hpp"

namespace corrfast {

// Eigenvalues are raised to this wherever a logarithm or an inverse needs them positive.
inline constexpr double eigenvalue_floor = 1e-12;

// From ascending eigenvalues. Those above `noise_edge` count as signal.
void measure_spectrum(const double* values, Index n, double noise_edge, Features& features);

// `rounding` is the relative precision that the entries were stored with.
Status definiteness(const double* values, Index n, double rounding);

// From the solution of C x = 1, which is proportional to the minimum-variance weights.
void measure_portfolio(const double* solution, Index n, Features& features);

// That solution with the eigenvalues floored; eigenvectors are the columns of `vectors`.
void solve_floored(const double* values, const double* vectors, Index n, double* solution);

// From the oriented unit eigenvector of the largest eigenvalue.
void measure_perron(const double* vector, Index n, Features& features);

}  // namespace corrfast

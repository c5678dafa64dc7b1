#pragma once

#include "graph/options.hpp"
#include "runtime/batch.hpp"

namespace corrfast {

// The volatilities that go with a batch of correlations; null for a batch of covariances.
struct Volatilities {
    const double* data;
    Index stride;  // between matrices: n, or 0 if they share one row
};

// The least and the most weight of each asset, which admit a sum of 1; null for no bounds.
struct Bounds {
    const double *low, *high;
    Index stride;  // between matrices: n, or 0 if they share one row

    Bounds of(Index index) const { return {low + index * stride, high + index * stride, stride}; }
};

// Below, `rounding` is the spacing of the input's entries near 1.

void hrp_weights(const Batch& batch, const Execution& execution, Volatilities volatilities,
                 Bounds bounds, Method method, LeafOrder kind, double rounding, Reals weights);

void min_variance_weights(const Batch& batch, const Execution& execution, Volatilities volatilities,
                          Bounds bounds, bool long_only, double rounding, Reals weights);

// Mixes each matrix with the equicorrelated one at the end of the range on its level's side.
void stress(const Batch& batch, const Execution& execution, const double* levels, double rounding,
            Reals out);

// How far below zero rounding can take the least eigenvalue of a correlation matrix. Data in
// float64 has often been float32 or text, and so gets the same room.
inline double eigenvalue_slack(Index n, double rounding) {
    return double(n) * (rounding > 1e-7 ? rounding : 1e-7);
}

}  // namespace corrfast

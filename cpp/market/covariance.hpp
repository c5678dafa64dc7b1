#pragma once

#include "matrix/product.hpp"

namespace corrfast {

// Here `gram` holds centred sums of products in its lower triangle. An asset whose own is not
// finite is missing.

// Covariances = scale * gram + ridge * I.
struct Blend {
    double scale, ridge;
};

// Ledoit and Wolf's (2004) shrinkage towards equal variances, among the assets not missing.
// `rows` has a row per day; `means` is their padded mean.
Blend ledoit_wolf(const Square<double>& gram, Operand<double> rows, Index days,
                  const double* means);

// Leaves the whole matrix exactly symmetric, with NaN for missing assets.
void covariances_from(Square<double>& gram, Blend blend);

}  // namespace corrfast

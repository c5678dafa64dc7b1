#pragma once

#include "estimate/moments.hpp"

namespace corrfast {

// The shrunk matrix is kept * covariances + ridge * I.
struct Blend {
    double kept, ridge;
};

// Ledoit and Wolf's (2004) shrinkage towards equal variances, for the last window of `moments`.
// The padded `scales` turn its sums into covariances; an asset whose scale is NaN takes no part.
Blend ledoit_wolf(const Moments& moments, const double* scales);

}  // namespace corrfast

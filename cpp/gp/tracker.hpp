#pragma once

#include "runtime/batch.hpp"

namespace corrfast::gp {

// An asset's first returns set the scales of its model, so no prediction is made for them.
inline constexpr Index warm_up = 20;

struct Returns {
    const double* assets;  // (count, periods); NaN where a period is to be passed over
    const double* market;  // (periods); finite and not zero wherever an asset has a return
    Index count, periods;
};

// Follows each asset's own beta on the market. Fills (4, count, periods + 1): beta's mean and
// standard deviation from earlier returns, and then from all of them. An asset with fewer returns
// than the warm-up gets NaN.
void track_betas(const Returns& returns, const Execution& execution, double* out);

}  // namespace corrfast::gp

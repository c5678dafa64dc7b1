#pragma once

#include <span>

#include "estimate/usability.hpp"

namespace corrfast {

enum class Estimate { correlation, covariance, ledoit_wolf };

struct Windows {
    std::span<const std::int64_t> starts;  // ascending
    Index days;
    Index spacing;     // the usual distance between starts
    bool regular;      // whether every start is a multiple of it
    double half_life;  // infinite for equal weights
};

// `verdicts` has a row for each window. An asset that is not usable gets a row and a column of NaN.
// The verdict on a constant one becomes `pegged`: it has no covariances, and NaN correlations.
void rolling(const Panel& panel, const Windows& windows, Estimate estimate,
             const Execution& execution, std::int8_t* verdicts, Reals out);

}  // namespace corrfast

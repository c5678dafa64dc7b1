#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

// Returns, asset by asset: each series is contiguous. NaN is a missing return.
struct Panel {
    const double* data;
    Index assets, days;

    const double* series(Index asset) const { return data + asset * days; }
};

struct Draws {
    Index count, window, size;
    const std::int64_t* starts;  // each draw's first day
    const std::uint64_t* seeds;
    const bool* usable;  // [start][asset]
    double same_series;  // a correlation this high means one series under two names
};

// For each draw, the correlations of `size` random usable and distinct assets. `found` gets the
// number of those that the window had, at most `size`; the matrix is unwritten if it is less.
void sample_correlations(const Panel& panel, const Draws& draws, const Execution& execution,
                         Reals out, std::int64_t* found);

// The order is that of Estimate in engine/estimate.py.
enum class Estimate { correlation, covariance, ledoit_wolf };

// An asset that is incomplete in a window gets a row and a column of NaN; among correlations, so
// does one that is constant.
void rolling(const Panel& panel, Index window, Index step, Estimate estimate,
             const Execution& execution, Reals out);

}  // namespace corrfast

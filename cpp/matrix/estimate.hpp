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

// An asset that is incomplete or constant in a window gets a row and a column of NaN.
void rolling_correlations(const Panel& panel, Index window, Index step, const Execution& execution,
                          Reals out);

}  // namespace corrfast

#pragma once

#include <span>

#include "market/panel.hpp"

namespace corrfast {

struct Draws {
    Index count, window, size;
    const std::int64_t* starts;  // each draw's first day
    const std::uint64_t* seeds;
    std::span<const Span> usable;  // the starts at which each asset may be drawn
    double same_series;            // a correlation this high means one series under two names
};

// For each draw, the correlations of `size` random usable and distinct assets. `found` gets the
// number of those that the window had, at most `size`; the matrix is unwritten if it is less.
void sample_correlations(const Panel& panel, const Draws& draws, const Execution& execution,
                         Reals out, std::int64_t* found);

// The order is that of Estimate in engine/estimate.py.
enum class Estimate { correlation, covariance, ledoit_wolf };

// An asset that is incomplete in a window gets a row and a column of NaN; among correlations, so
// does one that is constant. Returns whether no asset did.
bool rolling(const Panel& panel, Index window, Index step, Estimate estimate,
             const Execution& execution, Reals out);

}  // namespace corrfast

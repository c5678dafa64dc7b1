#pragma once

#include <span>

#include "estimate/usability.hpp"

namespace corrfast {

struct Draws {
    Index count, window, size;
    const std::int64_t* starts;  // each draw's first day
    const std::uint64_t* seeds;
    std::span<const Stretch> stretches;
    double same_series;  // a correlation this high means one series under two names
};

// For each draw, the correlations of `size` random usable and distinct assets. `found` gets the
// number of those that the window had, at most `size`; the matrix is unwritten if it is less.
void sample_correlations(const Panel& panel, const Draws& draws, const Execution& execution,
                         Reals out, std::int64_t* found);

}  // namespace corrfast

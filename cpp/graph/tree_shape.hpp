#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

// The shares of assets with one and with two edges, the mean squared degree, and the mean hops.
inline constexpr Index tree_shape_size = 4;

// The shape of each spanning tree (count, 4), and its slopes (count, 4, pairs) in packed order.
//
// The shape is a step function of the entries, but its expectation is smooth. That changes as pairs
// overtake the weakest tree edge between them, so a pair adds the effect of that swap, weighted by
// a kernel of width `bandwidth` on how far it trails.
void tree_shape(const Batch& batch, const Execution& execution, double bandwidth, float* shapes,
                float* slopes);

}  // namespace corrfast

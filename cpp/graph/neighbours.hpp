#pragma once

#include "graph/options.hpp"
#include "runtime/batch.hpp"

namespace corrfast {

// (count, n, size): each asset's most correlated others, strongest first. size < n.
void neighbours(const Batch& batch, const Execution& execution, Index size, std::int64_t* out);

// The linkage on sqrt distances as (count, pairs): the step at which each pair of assets, in packed
// order, is merged; and as (count, n - 1) the number of each step's pairs, and its height.
void merge_steps(const Batch& batch, const Execution& execution, Method method, std::int32_t* steps,
                 float* pairs, float* heights);

}  // namespace corrfast

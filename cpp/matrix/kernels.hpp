#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

// Writes the orders, the reordered matrices, or both: either pointer may be null.
void canonical(const Batch& batch, const Execution& execution, std::int64_t* orders, Reals out);

// Matrix i takes the order at `orders + i * order_stride`, which is a permutation of 0..n-1.
void permute(const Batch& batch, const Execution& execution, const std::int64_t* orders,
             Index order_stride, Reals out);

void pack(const Batch& batch, const Execution& execution, Reals out);

// Writes the batch out in full; with a packed batch, this unpacks it.
void copy(const Batch& batch, const Execution& execution, Reals out);

}  // namespace corrfast

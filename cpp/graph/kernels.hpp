#pragma once

#include "graph/options.hpp"
#include "runtime/batch.hpp"

namespace corrfast {

void mst(const Batch& batch, const Execution& execution, std::int64_t* edges);
void mst_degrees(const Batch& batch, const Execution& execution, std::int64_t* degrees);
void linkage(const Batch& batch, const Execution& execution, Method method, Distance distance,
             double* merges);
void leaf_order(const Batch& batch, const Execution& execution, Method method, Distance distance,
                LeafOrder kind, std::int64_t* orders);
void cophenetic(const Batch& batch, const Execution& execution, Method method, Distance distance,
                Reals correlations);

}  // namespace corrfast

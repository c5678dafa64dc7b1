#pragma once

#include "facts/features.hpp"
#include "runtime/batch.hpp"

namespace corrfast {

struct FactsOptions {
    double noise_edge;  // eigenvalues above it count as signal
    double rounding;    // the relative precision that the entries were stored with
};

// A row and a status for every matrix. What cannot be measured, or is undefined, is NaN.
void facts(const Batch& batch, const Execution& execution, FactsOptions options, Features* rows,
           Status* statuses);

}  // namespace corrfast

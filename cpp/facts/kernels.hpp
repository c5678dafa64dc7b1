#pragma once

#include "facts/features.hpp"
#include "runtime/batch.hpp"

namespace corrfast {

struct FactsOptions {
    double noise_edge;  // eigenvalues above it count as signal
    double rounding;    // the relative precision that the entries were stored with
};

inline constexpr Index histogram_bins = 200;

// What a profile adds up, per matrix. Either all are null or none is.
struct Details {
    double *eigenvalues = nullptr, *perron = nullptr, *row_means = nullptr;  // n each
    std::int32_t* degrees = nullptr;                                         // n
    std::int32_t* histograms = nullptr;  // of the entries above the diagonal, from -1 to 1
};

// A row and a status for every matrix. What cannot be measured, or is undefined, is NaN.
void facts(const Batch& batch, const Execution& execution, FactsOptions options, Features* rows,
           Status* statuses, Details details);

}  // namespace corrfast

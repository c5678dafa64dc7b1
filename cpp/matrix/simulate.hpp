#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

// Standard normal numbers. The seed alone decides them, to rounding, on any processor.
void fill_normal(std::uint64_t seed, const Execution& execution, float* out, Index size);

// (count, n, n) correlations of (count, n, days) series, each variance times (1 + ridge).
void correlate_series(const float* series, Index count, Index n, Index days, float ridge,
                      const Execution& execution, float* out);

}  // namespace corrfast

#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

// Here each variance is multiplied by (1 + ridge), and `out` is (count, n, n).

// Correlations of (count, n, days) series.
void correlate_series(const float* series, Index count, Index n, Index days, float ridge,
                      const Execution& execution, float* out);

// The arrays of Markets in gan/simulate.py, each with a leading axis of `count`.
struct Markets {
    Index count, n, days, factor_count, industry_count, twin_count;
    const float *factors, *volatility, *loadings, *residuals;
    const std::int64_t *industries, *twins;
    const float* pulls;
};

// Correlations of the returns that simulate_returns in gan/simulate.py defines, without their
// leaving the cache. Market i takes its shocks from fill_normal(seeds[i]).
void simulate_correlations(const Markets& markets, const std::uint64_t* seeds, float ridge,
                           const Execution& execution, float* out);

// Those returns themselves, as (count, n, days).
void simulate_returns(const Markets& markets, const std::uint64_t* seeds,
                      const Execution& execution, float* out);

}  // namespace corrfast

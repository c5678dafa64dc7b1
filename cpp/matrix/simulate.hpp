#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

// Here each variance is multiplied by (1 + ridge), and `out` is (count, n, n).

// Correlations of (count, n, days) series.
void correlate_series(const float* series, Index count, Index n, Index days, float ridge,
                      const Execution& execution, float* out);

// The arrays of Markets in gan/markets.py.
struct Markets {
    Index count, n, days, factor_count, twin_count;
    const float *volatility, *loadings, *residuals;
    const std::int64_t *industries, *twins;
    const float* pulls;
};

// Correlations of the returns that gan/simulate.py defines, without their leaving the cache.
// Market i takes its shocks from fill_normal(seeds[i]): a row for each factor, each asset and each
// industry, with the days rounded up to a multiple of 16.
void simulate_correlations(const Markets& markets, const std::uint64_t* seeds, float ridge,
                           const Execution& execution, float* out);

// Those returns themselves, as (count, n, days).
void simulate_returns(const Markets& markets, const std::uint64_t* seeds,
                      const Execution& execution, float* out);

}  // namespace corrfast

#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

struct Standardising {
    const double* weights;  // of each day in an asset's scale
    float decay;            // of the running variance, per day with a return
    Index stale_run;        // this many zeros in a row are a stale price, and count as missing
};

// The tables are (days, n), hold 0 where a return is missing, and have their assets by ascending
// scale. So float32 rounds alike whatever the order and the unit of the input.
struct Standardised {
    std::int64_t* order;  // the input's column for each of these
    double* scales;       // weighted means of the absolute returns
    float* seen;          // 1 or 0
    float* scaled;        // returns over their scale
    float* shocks;        // returns over their running volatility, which includes their own day
};

// `returns` is (days, n), with NaN where one is missing.
void standardise(const double* returns, Index days, Index n, const Standardising& how,
                 const Standardised& out);

}  // namespace corrfast

#pragma once

#include <cstddef>

namespace corrfast {

// One row of the facts table. The order is that of FEATURES in engine/features.py, and
// docs/facts.md gives the definitions.
struct Features {
    double mean, std, entry_quantiles[7], eigen_quantiles[6];
    double eigen_max, eigen_top5, effective_rank, participation, log_det, log_condition;

    double volatility, leverage, concentration, max_weight;

    double perron_std, perron_min, eigen_second, entry_max;
    double mst_mean_corr, mst_leaf_share, mst_max_degree, mst_mean_hops;
    double cophenetic_ward, cophenetic_single, cophenetic_average;

    double eigen_gini, perron_negative_share, mp_count, mp_variance_share;
};

inline constexpr int feature_count = sizeof(Features) / sizeof(double);
inline constexpr double entry_percentiles[] = {1, 5, 25, 50, 75, 95, 99};
inline constexpr double eigen_percentiles[] = {0, 5, 25, 50, 75, 95};

// NumPy's default percentile of `size` values lies between two neighbouring ranks.
struct Percentile {
    std::ptrdiff_t lower, upper;
    double fraction;

    Percentile(double percent, std::ptrdiff_t size) {
        const double position = percent / 100 * double(size - 1);
        lower = std::ptrdiff_t(position);
        upper = lower + 1 < size ? lower + 1 : lower;
        fraction = position - double(lower);
    }

    double between(double low, double high) const { return low + (high - low) * fraction; }
};

}  // namespace corrfast

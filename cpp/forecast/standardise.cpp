#include "forecast/standardise.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace corrfast {
namespace {

// Leaves in `runs` the number of zeros since the last move. A missing return ends no run.
void count_zeros(const double* returns, Index days, Index n, float* runs) {
    const std::vector<float> none(n);
    for (Index t = 0; t < days; ++t) {
        const double* row = returns + t * n;
        const float* before = t > 0 ? runs + (t - 1) * n : none.data();
        float* run = runs + t * n;
#pragma omp simd
        for (Index i = 0; i < n; ++i) {
            const float longer = before[i] + (row[i] == 0 ? 1.0f : 0.0f);
            run[i] = std::abs(row[i]) > 0 ? 0.0f : longer;
        }
    }
}

// Turns the runs into flags of the returns that count, and gives the scales of those.
std::vector<double> find_scales(const double* returns, Index days, Index n,
                                const Standardising& how, float* seen) {
    std::vector<double> sums(n), weights(n);
    std::vector<float> whole_run(n);
    const float stale = float(how.stale_run);
    for (Index t = days - 1; t >= 0; --t) {
        const double *row = returns + t * n, weight = how.weights[t];
        float* flags = seen + t * n;
#pragma omp simd
        for (Index i = 0; i < n; ++i) {
            const double size = std::abs(row[i]);
            const float run = flags[i], longest = run > whole_run[i] ? run : whole_run[i];
            whole_run[i] = size > 0 ? 0.0f : longest;
            const bool counts = (size >= 0) & (whole_run[i] < stale);
            flags[i] = counts ? 1.0f : 0.0f;
            sums[i] += weight * (counts ? size : 0.0);
            weights[i] += counts ? weight : 0.0;
        }
    }
    for (Index i = 0; i < n; ++i) sums[i] = sums[i] > 0 ? sums[i] / weights[i] : 0;
    return sums;
}

}  // namespace

void standardise(const double* returns, Index days, Index n, const Standardising& how,
                 const Standardised& out) {
    count_zeros(returns, days, n, out.seen);
    const std::vector<double> scales = find_scales(returns, days, n, how, out.seen);
    std::iota(out.order, out.order + n, 0);
    std::stable_sort(out.order, out.order + n,
                     [&](auto a, auto b) { return scales[a] < scales[b]; });

    // The running variance starts at the scale's, with the weight of a few days.
    constexpr float prior_days = 4, prior_variance = 1.6f, least_variance = 1e-4f;
    std::vector<float> squares(n, prior_days * prior_variance), counts(n, prior_days), flags(n);
    std::vector<double> inverses(n);
    for (Index i = 0; i < n; ++i) {
        out.scales[i] = scales[out.order[i]];
        inverses[i] = out.scales[i] > 0 ? 1 / out.scales[i] : 0;
    }
    const float loss = 1 - how.decay;
    for (Index t = 0; t < days; ++t) {
        const double* row = returns + t * n;
        float *seen = out.seen + t * n, *scaled = out.scaled + t * n, *shocks = out.shocks + t * n;
        std::copy_n(seen, n, flags.begin());
        for (Index i = 0; i < n; ++i) {
            seen[i] = flags[out.order[i]];
            scaled[i] = float(row[out.order[i]] * inverses[i]);
        }
#pragma omp simd
        for (Index i = 0; i < n; ++i) {
            const float x = seen[i] > 0 ? scaled[i] : 0.0f, kept = 1 - loss * seen[i];
            squares[i] = kept * squares[i] + x * x;
            counts[i] = kept * counts[i] + seen[i];
            scaled[i] = x;
            shocks[i] = x * std::sqrt(counts[i] / (squares[i] + least_variance));
        }
    }
}

}  // namespace corrfast

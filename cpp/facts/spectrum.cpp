#include "facts/spectrum.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <limits>

namespace corrfast {
namespace {

using Values = Eigen::Map<const Eigen::ArrayXd>;

}  // namespace

void measure_spectrum(const double* data, Index n, double noise_edge, Features& features) {
    const Values values(data, n);
    for (std::size_t q = 0; q < std::size(eigen_percentiles); ++q) {
        const Percentile at(eigen_percentiles[q], n);
        features.eigen_quantiles[q] = at.between(values[at.lower], values[at.upper]);
    }
    features.eigen_max = values[n - 1];
    if (n > 1) features.eigen_second = values[n - 2];
    features.eigen_top5 = values.tail(std::min<Index>(n, 5)).sum();

    const Eigen::ArrayXd floored = values.max(eigenvalue_floor), logs = floored.log();
    const double total = floored.sum(), size = double(n);
    features.effective_rank = total * std::exp(-(floored * logs).sum() / total);
    features.participation = total * total / floored.square().sum();
    features.log_det = logs.sum();
    features.log_condition = logs[n - 1] - logs[0];
    double ranked = 0;
    for (Index i = 0; i < n; ++i) ranked += double(2 * i + 1 - n) * floored[i];
    features.eigen_gini = ranked / (size * total);

    const Index signals = data + n - std::upper_bound(data, data + n, noise_edge);
    features.mp_count = double(signals);
    features.mp_variance_share = values.tail(signals).sum() / size;
}

Status definiteness(const double* values, Index n, double rounding) {
    // The solver's own error, and the norm of n x n independent errors in the entries.
    const double solver = double(std::max<Index>(n, 16)) * std::numeric_limits<double>::epsilon();
    const double noise = std::max(solver * values[n - 1], 2 * std::sqrt(double(n)) * rounding);
    if (values[0] > noise) return Status::ok;
    return values[0] < -noise ? Status::indefinite : Status::singular;
}

void measure_portfolio(const double* solution, Index n, Features& features) {
    const Values raw(solution, n);
    const double total = raw.sum();
    features.volatility = 1 / std::sqrt(total);
    features.leverage = raw.abs().sum() / total;
    features.concentration = raw.square().sum() / (total * total);
    features.max_weight = raw.abs().maxCoeff() / total;
}

void solve_floored(const double* values, const double* vectors, Index n, double* solution) {
    const Eigen::Map<const Eigen::MatrixXd> by_row(vectors, n, n);  // an eigenvector per row
    const Eigen::VectorXd weights =
        by_row.rowwise().sum().array() / Values(values, n).max(eigenvalue_floor);
    Eigen::Map<Eigen::VectorXd>(solution, n).noalias() = by_row.transpose() * weights;
}

void measure_perron(const double* vector, Index n, Features& features) {
    const Values entries(vector, n);
    features.perron_std = std::sqrt((entries - entries.mean()).square().sum());
    features.perron_min = entries.minCoeff() * std::sqrt(double(n));
    // An entry that is zero but for rounding is not negative.
    features.perron_negative_share = double((entries < -1e-12).count()) / double(n);
}

}  // namespace corrfast

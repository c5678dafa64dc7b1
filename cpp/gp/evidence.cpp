#include "gp/evidence.hpp"

#include <cmath>
#include <map>
#include <numbers>

#include "gp/product.hpp"

namespace corrfast::gp {
namespace {

double gaussian_peak(Index assets, double log_determinant) {
    return -(assets * std::log(2 * std::numbers::pi) + log_determinant) / 2;
}

// out[t] = sum over k of left(k)[t] * right(k)[t]
template <class Left, class Right>
void sum_products(Index terms, Index width, Left left, Right right, double* out) {
    for (Index t = 0; t < width; t += lanes<double>) {
        Vec<double> sum(0);
        for (Index k = 0; k < terms; ++k) sum = fma(load(left(k) + t), load(right(k) + t), sum);
        store(out + t, sum);
    }
}

}  // namespace

Evidence::Evidence(const Problem& problem)
    : series_(problem.factors + 1), columns_(problem.periods) {
    const auto value = [&](Index period, Index asset, Index series) {
        return problem.values[(period * problem.assets + asset) * series_ + series];
    };
    std::map<std::vector<Index>, std::vector<Index>> periods_by_assets;
    std::vector<Index> observed;
    for (Index t = 0; t < problem.periods; ++t) {
        observed.clear();
        for (Index a = 0; a < problem.assets; ++a)
            if (!std::isnan(value(t, a, problem.factors))) observed.push_back(a);
        periods_by_assets[observed].push_back(t);
    }
    for (const auto& [assets, periods] : periods_by_assets) {
        const Index n = std::ssize(assets), count = std::ssize(periods),
                    width = padded<double>(count);
        Buffer<double> values(n * series_ * width);
        for (Index k = 0; k < count; ++k) {
            columns_[periods[k]] = width_ + k;
            for (Index i = 0; i < n * series_; ++i)
                values[i * width + k] = value(periods[k], assets[i / series_], i % series_);
        }
        weighted_.resize(std::max(weighted_.size(), values.size()));
        if (n) groups_.push_back({assets, count, width_, width, std::move(values), {}});
        width_ += width;
    }
    grams_.resize(row(series_, 0));
    moments_.resize(grams_.size());
    std::fill_n(&moments_[row(problem.factors, problem.factors)], width_, 1.0);
    log_peaks_.resize(width_);

    if (problem.fits_covariance()) return;
    weigh(Eigen::MatrixXd::Identity(problem.assets, problem.assets));
    for (Index t = 0; t < problem.periods; ++t)
        log_peaks_[columns_[t]] -= problem.log_determinants[t] / 2;
}

bool Evidence::weigh(const Eigen::MatrixXd& covariance) {
    for (Group& group : groups_) {
        const Index n = std::ssize(group.assets);
        group.precision.resize(n, n);
        for (Index j = 0; j < n; ++j)
            for (Index i = 0; i < n; ++i)
                group.precision(i, j) = covariance(group.assets[i], group.assets[j]);
        if (cholesky_.compute(group.precision).info() != Eigen::Success) return false;
        group.precision.setIdentity();
        cholesky_.solveInPlace(group.precision);
        const double log_determinant = 2 * cholesky_.matrixLLT().diagonal().array().log().sum();
        std::fill_n(&log_peaks_[group.first], group.width, gaussian_peak(n, log_determinant));
        fill_grams(group);
    }
    return true;
}

void Evidence::fill_grams(const Group& group) {
    const Index n = std::ssize(group.assets), stride = series_ * group.width;
    product<Write::set>(n, n, stride, {group.precision.data(), n, 1}, {group.values.data(), stride},
                        {weighted_.data(), stride});
    for (Index b = 0; b < series_; ++b) {
        for (Index c = 0; c <= b; ++c) {
            sum_products(
                n, group.width,
                [&](Index a) { return &group.values[a * stride + b * group.width]; },
                [&](Index a) { return &weighted_[a * stride + c * group.width]; },
                &grams_[row(b, c) + group.first]);
        }
    }
}

void Evidence::differentiate(Eigen::MatrixXd& slopes) {
    slopes.setZero();
    for (const Group& group : groups_) {
        // The expected sum of the residuals' outer products.
        const Index n = std::ssize(group.assets), stride = series_ * group.width;
        scatter_.resize(n, n);
        for (Index i = 0; i < n; ++i) {
            for (Index b = 0; b < series_; ++b) {
                sum_products(
                    series_, group.width,
                    [&](Index c) { return &group.values[i * stride + c * group.width]; },
                    [&](Index c) { return &moments_[row(b, c) + group.first]; },
                    &weighted_[b * group.width]);
            }
            for (Index j = 0; j <= i; ++j)
                scatter_(i, j) = scatter_(j, i) =
                    dot(weighted_.data(), &group.values[j * stride], stride);
        }
        partial_.noalias() = scatter_ * group.precision;
        partial_.diagonal().array() -= double(group.periods);
        scatter_.noalias() = group.precision * partial_;
        for (Index j = 0; j < n; ++j)
            for (Index i = 0; i < n; ++i)
                slopes(group.assets[i], group.assets[j]) += scatter_(i, j);
    }
}

}  // namespace corrfast::gp

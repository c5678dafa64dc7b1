#include "gp/process.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "matrix/normal.hpp"

namespace corrfast::gp {
namespace {

// In units of rho. Beyond it the correlation is under exp(-36).
constexpr double reach = 8.5;
// The grid's ripple in the covariance is 2 exp(-(pi knots_per_rho)^2 / 2), and a weight that is cut
// off is under exp(-(16 / knots_per_rho)^2): both near exp(-35).
constexpr double knots_per_rho = 2.7;

double squared(double value) { return value * value; }

// Makes the squared weights of an endless grid sum to one.
double weight_scale(double knots_in_rho) {
    return 1 / std::sqrt(knots_in_rho * std::sqrt(std::numbers::pi / 2));
}

}  // namespace

void Process::set(double alpha, double rho) {
    alpha_ = alpha;
    rho_ = rho;
    knots_per_period_ = knots_per_rho / rho;
    is_long_ = reach * rho >= largest;
    size_ = is_long_ ? knots : Index(reach * rho) + 1;
    covariances_[0] = covariances_[size_] = alpha * alpha;
    for (Index lag = 1; lag < size_; ++lag) {
        covariances_[size_ - lag] = covariances_[2 * size_ - lag] =
            is_long_ ? 0 : alpha * alpha * std::exp(-squared(lag / rho) / 2);
    }
}

void Process::knot_weights(Index period, double* weights, double* slopes) const {
    const double position = period * knots_per_period_, scale = weight_scale(knots_per_rho);
    const Index oldest = Index(position);
    for (Index slot = 0; slot < knots; slot += lanes<double>) {
        Vec<double> age = lane_numbers<double>() + double(slot - oldest % knots);
        age = select(age < 0.0, age + double(knots), age);
        const auto distance = (position - oldest + (knots / 2 - 1) - age) * (1 / knots_per_rho);
        const auto weight = scale * exp(-distance * distance);
        store(weights + slot, weight);
        // The knots stay where they are: the covariance does not depend on their spacing.
        store(slopes + slot, weight * (2.0 * distance * distance - 0.5));
    }
}

std::pair<double, double> Process::slopes() const {
    double by_alpha = 0, by_rho = 0;
    for (Index k = 0; k < size_; ++k) {
        const double term = (adjoints_[k] + adjoints_[k + size_]) * covariances_[k];
        by_alpha += k ? 2 * term : term;
        if (k && !is_long_) by_rho += term * squared((size_ - k) / rho_);
    }
    return {by_alpha, by_rho};
}

void Process::draw(std::uint64_t seed, Index periods, Buffer<float>& normals, double* path) const {
    // Knots serve for any rho. A whole number of them per period, or of periods per knot, lets one
    // table of weights serve the whole path. Beyond these bounds it is white or constant to
    // rounding.
    const double rho = std::clamp(rho_, 1 / reach, 1e15);
    const Index step = Index(std::ceil(knots_per_rho / rho));
    const Index phases = std::max<Index>(1, Index(rho / knots_per_rho));
    const double knots_in_rho = rho * step / phases;
    const Index half = Index(knots_in_rho * (knots / 2) / knots_per_rho) + 1;
    const Index taps = padded<double>(2 * half), noise = (periods - 1) / phases * step + taps;

    normals.resize(noise + periods);
    fill_normal(seed, {1, [] {}}, normals.data(), noise + periods);
    const double scale = alpha_ * weight_scale(knots_in_rho);
    // The spacing is at least half the usual one.
    std::array<double, 2 * knots + 2 * lanes<double>> weights;
    for (Index phase = 0; phase < std::min(phases, periods); ++phase) {
        for (Index k = 0; k < taps; k += lanes<double>) {
            const auto distance =
                (double(phase) / phases + double(half - 1 - k) - lane_numbers<double>()) /
                knots_in_rho;
            store(&weights[k], scale * exp(-distance * distance));
        }
        const float* first = normals.data();
        for (Index t = phase; t < periods; t += phases, first += step) {
            Vec<double> sum(0);
            for (Index k = 0; k < taps; k += lanes<double>)
                sum = fma(load(&weights[k]), load_as<double>(first + k), sum);
            path[t] = reduce_add(sum) + std::sqrt(jitter) * normals[noise + t];
        }
    }
}

}  // namespace corrfast::gp

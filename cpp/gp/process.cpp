#include "gp/process.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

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

// The knots in reach of a period that lies on one, oldest first and twice over. Gaps are in rhos.
struct Centred {
    Centred() {
        for (Index k = 0; k < 2 * Process::knots; ++k) {
            gaps[k] = (Process::knots / 2 - 1 - k % Process::knots) / knots_per_rho;
            weights[k] = weight_scale(knots_per_rho) * std::exp(-squared(gaps[k]));
        }
    }

    std::array<double, 2 * Process::knots> gaps, weights;
};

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
    // A knot is `past + gap` away, and exp(-(past + gap)^2) is its centred weight times a geometric
    // series in the slot, so two exponentials serve for all.
    // Not at namespace scope, where it would run on import with instructions that may be absent.
    static const Centred centred;
    const double position = period * knots_per_period_;
    const Index oldest = Index(position) % knots;
    const double past = (position - Index(position)) / knots_per_rho;
    const double rate = 2 * past / knots_per_rho, ratio = std::exp(rate * lanes<double>);
    double whole_turn = ratio;
    for (Index slots = lanes<double>; slots < knots; slots *= 2) whole_turn *= whole_turn;
    Vec<double> series =
        exp(rate * (lane_numbers<double>() - double(oldest + knots / 2 - 1)) - past * past);
    for (Index slot = 0; slot < knots; slot += lanes<double>, series *= ratio) {
        const auto wrapped = lane_numbers<double>() < double(oldest - slot);
        const auto weight = load(&centred.weights[knots + slot - oldest]) *
                            select(wrapped, series * whole_turn, series);
        const auto distance = past + load(&centred.gaps[knots + slot - oldest]);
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

void Process::draw(Normals& source, Index periods, double* path) const {
    // Knots serve for any rho. A whole number of them per period, or of periods per knot, lets one
    // table of weights serve the whole path. Beyond these bounds it is white or constant to
    // rounding.
    const double rho = std::clamp(rho_, 1 / reach, 1e15);
    const Index step = Index(std::ceil(knots_per_rho / rho));
    const Index phases = std::max<Index>(1, Index(rho / knots_per_rho));
    const double knots_in_rho = rho * step / phases;
    const Index half = Index(knots_in_rho * (knots / 2) / knots_per_rho) + 1;
    const Index taps = padded<double>(2 * half), noise = (periods - 1) / phases * step + taps;

    const double* normals = source.draw(noise);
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
        const double* first = normals;
        for (Index t = phase; t < periods; t += phases, first += step) {
            path[t] = dot(weights.data(), first, taps);
        }
    }
}

}  // namespace corrfast::gp

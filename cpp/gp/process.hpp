#pragma once

#include "gp/normals.hpp"
#include "runtime/simd.hpp"

namespace corrfast::gp {

// One factor's Gaussian process as a ring of a few states, exact to rounding at any rho.
//
// A short process keeps its next 8.5 rho values, since later ones are uncorrelated with the past.
// A long one is white noise on a grid of knots, smoothed with a Gaussian, and keeps the 32 knots in
// reach. Either way a state enters independent of all that has been observed.
class Process {
public:
    static constexpr Index knots = 32;

    void set(double alpha, double rho);

    bool is_long() const { return is_long_; }
    Index size() const { return size_; }

    // How many states have entered once `period` can be observed. State n has slot n % size.
    Index entered_by(Index period) const {
        return size_ + (is_long_ ? Index(period * knots_per_period_) : period);
    }

    // The covariances of a state that enters `slot` with each slot.
    const double* covariances(Index slot) const { return &covariances_[size_ - slot]; }

    // A long process is these weights times its slots. `slopes` are their derivatives by log rho.
    void knot_weights(Index period, double* weights, double* slopes) const;

    // The adjoint of `covariances(slot)`, to add to. The diagonal counts once, so it is halved
    // later.
    double* adjoints(Index slot) { return &adjoints_[size_ - slot]; }
    void clear_adjoints() { adjoints_.fill(0); }
    // What the adjoints amount to, as derivatives by log alpha and log rho.
    std::pair<double, double> slopes() const;

    // A path from the prior.
    void draw(Normals& source, Index periods, double* path) const;

private:
    static constexpr Index largest = 48;

    double alpha_, rho_, knots_per_period_;
    bool is_long_;
    Index size_;
    // Entry k is for the lag (-k) mod size, twice over, so that each rotation is contiguous.
    std::array<double, 2 * largest> covariances_, adjoints_;
};

}  // namespace corrfast::gp

#include "portfolio/long_only.hpp"

#include <cmath>

#include "graph/first_minimum.hpp"

namespace corrfast {

NonNegativeSolver::NonNegativeSolver(Index n)
    : n_(n),
      factor_(n),
      forward_(factor_.width()),
      goal_(factor_.width()),
      inverse_pivots_(n),
      slopes_(factor_.width()),
      barred_(factor_.width(), infinity) {
    held_.reserve(n);
}

bool NonNegativeSolver::solve(const Square<double>& a, const double* b, double* x) {
    std::fill_n(x, a.width(), 0.0);
    std::fill_n(barred_.begin(), n_, 0.0);
    held_.clear();
    for (Index round = 0; round < 10 * n_ + 10; ++round) {
        const Index asset = steepest(a, b, x);
        if (asset < 0) return true;
        barred_[asset] = infinity;
        if (!admit(a, b, asset)) continue;
        do aim();
        while (!advance(x));
    }
    return false;
}

// The asset whose purchase helps most, the first of equals; -1 if none helps beyond rounding.
Index NonNegativeSolver::steepest(const Square<double>& a, const double* b, const double* x) {
    const Index width = a.width();
    double *slopes = slopes_.data(), size = 0;
    set_multiple(slopes, -1.0, b, width);
    for (const Index asset : held_) {
        add_multiple(slopes, x[asset], a[asset], width);
        size += x[asset];
    }
    if (std::ssize(held_) == n_) return -1;
    const Minimum best = first_minimum(0, width, [&](Index j) {
        return min(load(slopes + j) + load(barred_.data() + j), Vec<double>(1));
    });
    return best.value < -64 * epsilon<double> * size ? best.index : -1;
}

// Adds a row to the factor, unless the held assets span this one.
bool NonNegativeSolver::admit(const Square<double>& a, const double* b, Index asset) {
    const Index size = std::ssize(held_);
    double* row = factor_[size];
    std::fill_n(row, padded<double>(size + 1), 0.0);
    double pivot = a[asset][asset], rest = b[asset];
    for (Index k = 0; k < size; ++k) {
        const Index whole = k - k % lanes<double>;
        double entry = a[asset][held_[k]] - dot(factor_[k], row, whole);
        for (Index j = whole; j < k; ++j) entry -= factor_[k][j] * row[j];
        row[k] = entry *= inverse_pivots_[k];
        pivot -= entry * entry;
        rest -= entry * forward_[k];
    }
    if (!(rest > 0)) return false;
    // Rounding in the input can leave a spanned asset with a slope. A tiny pivot then makes it
    // replace one of the held, as an exact method would.
    row[size] = std::sqrt(std::max(pivot, 16 * epsilon<double>));
    inverse_pivots_[size] = 1 / row[size];
    forward_[size] = rest * inverse_pivots_[size];
    held_.push_back(asset);
    return true;
}

// Takes out a row, and rotates the later columns until the factor is triangular again.
void NonNegativeSolver::dismiss(Index place) {
    barred_[held_[place]] = 0;
    held_.erase(held_.begin() + place);
    const Index size = std::ssize(held_);
    for (Index k = place; k < size; ++k) std::copy_n(factor_[k + 1], k + 2, factor_[k]);
    for (Index k = place; k < size; ++k) {
        const double p = factor_[k][k], q = factor_[k][k + 1];
        const double inverse = inverse_pivots_[k] = 1 / std::sqrt(p * p + q * q);
        const auto rotate = [cosine = p * inverse, sine = q * inverse](double* pair) {
            const double first = pair[0];
            pair[0] = cosine * first + sine * pair[1];
            pair[1] = cosine * pair[1] - sine * first;
        };
        for (Index i = k; i < size; ++i) rotate(factor_[i] + k);
        rotate(forward_.data() + k);
        factor_[k][k + 1] = 0;
    }
}

// The best amounts of the held assets, whatever their signs.
void NonNegativeSolver::aim() {
    const Index size = std::ssize(held_);
    double* goal = goal_.data();
    std::copy_n(forward_.data(), size, goal);
    for (Index k = size - 1; k >= 0; --k) {
        const Index whole = k - k % lanes<double>;
        const double amount = goal[k] *= inverse_pivots_[k];
        for (Index j = whole; j < k; ++j) goal[j] -= amount * factor_[k][j];
        add_multiple(goal, -amount, factor_[k], whole);
    }
}

// Moves towards the goal. False if an amount reached zero on the way; that asset is dismissed.
bool NonNegativeSolver::advance(double* x) {
    const Index size = std::ssize(held_);
    double share = infinity;
    Index blocking = -1;
    for (Index k = 0; k < size; ++k) {
        const double amount = x[held_[k]];
        if (goal_[k] < 0 && amount / (amount - goal_[k]) < share) {
            share = amount / (amount - goal_[k]);
            blocking = k;
        }
    }
    if (blocking < 0) {
        for (Index k = 0; k < size; ++k) x[held_[k]] = goal_[k];
        return true;
    }
    for (Index k = 0; k < size; ++k) {
        x[held_[k]] = std::max(0.0, x[held_[k]] + share * (goal_[k] - x[held_[k]]));
    }
    x[held_[blocking]] = 0;
    dismiss(blocking);
    return false;
}

}  // namespace corrfast

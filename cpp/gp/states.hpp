#pragma once

#include <algorithm>

#include "gp/process.hpp"
#include "gp/product.hpp"

namespace corrfast::gp {

inline constexpr Index no_level = -1;

// One beta as a linear function of the states: a single state, or weights on a process's knots;
// plus the state that holds its level.
struct Reading {
    Index first;
    const double* weights;
    Index level = no_level;

    bool has_level() const { return level != no_level; }

    double of(const double* states) const {
        const double drift = weights ? dot(weights, states + first, Process::knots) : states[first];
        return has_level() ? drift + states[level] : drift;
    }

    void add_to(double* states, double amount) const {
        if (weights) {
            add_multiple(states + first, amount, weights, Process::knots);
        } else {
            states[first] += amount;
        }
        if (has_level()) states[level] += amount;
    }
};

// A vector and a symmetric matrix over the states: their mean and covariance on the way forward,
// and the adjoints of those on the way back.
class States {
public:
    void reset(Index size) {
        size_ = size;
        stride_ = padded<double>(size);
        values_.assign((size + 1) * stride_, 0);
    }

    Index size() const { return size_; }
    Index stride() const { return stride_; }
    double* vector() { return values_.data(); }
    double* row(Index state) { return values_.data() + (state + 1) * stride_; }

    // Makes `state` zero, except for `count` entries of its row and column, from `first`.
    void replace(Index state, Index first, const double* entries, Index count) {
        const Index stride = stride_;
        double *across = row(state), *down = row(0) + state;
        vector()[state] = 0;
        for (Index i = 0; i < stride; i += lanes<double>) store(across + i, Vec<double>(0));
        for (Index i = 0; i < first; ++i) down[i * stride] = 0;
        for (Index i = 0; i < count; ++i)
            across[first + i] = down[(first + i) * stride] = entries[i];
        for (Index i = first + count; i < size_; ++i) down[i * stride] = 0;
    }

    // out = matrix * reading
    void multiply(Reading reading, double* out) {
        if (reading.weights) {
            multiply_knots(reading, out);
        } else {
            set_multiple(out, 1.0, row(reading.first), stride_);
        }
        if (reading.has_level()) add_multiple(out, 1.0, row(reading.level), stride_);
    }

    // matrix += reading * other' + other * reading'
    void add_both_ways(Reading reading, const double* other) {
        if (reading.weights) {
            add_knots_both_ways(reading, other);
        } else {
            add_state_both_ways(reading.first, other);
        }
        if (reading.has_level()) add_state_both_ways(reading.level, other);
    }

private:
    void add_state_both_ways(Index state, const double* other) {
        add_multiple(row(state), 1.0, other, stride_);
        double* down = row(0) + state;
        for (Index i = 0; i < size_; ++i) down[i * stride_] += other[i];
    }

    [[gnu::noinline]] void multiply_knots(Reading reading, double* out) {
        product<Write::set>(1, Process::knots, stride_, {reading.weights, 0, 1},
                            {row(reading.first), stride_}, {out, 0});
    }

    [[gnu::noinline]] void add_knots_both_ways(Reading reading, const double* other) {
        product<Write::add>(Process::knots, 1, stride_, {reading.weights, 1, 0}, {other, 0},
                            {row(reading.first), stride_});
        product<Write::add>(size_, 1, Process::knots, {other, 1, 0}, {reading.weights, 0},
                            {row(0) + reading.first, stride_});
    }

    Index size_, stride_;
    Buffer<double> values_;
};

}  // namespace corrfast::gp

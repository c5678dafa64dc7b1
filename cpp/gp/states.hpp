#pragma once

#include <algorithm>

#include "gp/process.hpp"
#include "gp/product.hpp"

namespace corrfast::gp {

// One beta as a linear function of the states: a single state, or weights on a process's knots.
struct Reading {
    Index first;
    const double* weights;

    double of(const double* states) const {
        return weights ? dot(weights, states + first, Process::knots) : states[first];
    }

    void add_to(double* states, double amount) const {
        if (weights) {
            add_multiple(states + first, amount, weights, Process::knots);
        } else {
            states[first] += amount;
        }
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
        if (reading.weights) return multiply_knots(reading, out);
        set_multiple(out, 1.0, row(reading.first), stride_);
    }

    // matrix += reading * other' + other * reading'
    void add_both_ways(Reading reading, const double* other) {
        if (reading.weights) return add_knots_both_ways(reading, other);
        add_multiple(row(reading.first), 1.0, other, stride_);
        double* down = row(0) + reading.first;
        for (Index i = 0; i < size_; ++i) down[i * stride_] += other[i];
    }

private:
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

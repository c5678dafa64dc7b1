#pragma once

#include <cmath>

#include "runtime/lookahead.hpp"
#include "runtime/ranking.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// Ascending row sums; equal sums keep their order.
class CanonicalOrder {
public:
    explicit CanonicalOrder(Index n) : sums_(n) {}

    // Entries are first rounded to a grid on which every sum is exact, about n * 1e-16 of the
    // largest entry. Rows with the same entries then tie, in any arrangement and on any processor.
    template <class T>
    const std::vector<int>& of(const Square<T>& matrix, double magnitude) {
        const Index n = matrix.n(), width = matrix.width(), step = lanes<double>;
        const int exponent = magnitude > 0 ? std::ilogb(magnitude * 1.25) : 0;
        const double scale = std::ldexp(1.0, -std::clamp(exponent, -1000, 1000));
        const double rounder = std::ldexp(1.5, std::ilogb(magnitude * scale * double(n) + 1) + 2);
        Lookahead& lookahead = Lookahead::of_this_thread();
        for (Index i = 0; i < n; ++i) {
            lookahead.pull(n * sizeof(T) / 2);
            const T* row = matrix[i];
            Vec<double> even(0.0), odd(0.0);
            const auto on_grid = [&](Index j) {  // the product is exact, fused or not
                return fma(load_as<double>(row + j), Vec<double>(scale), Vec<double>(rounder)) -
                       rounder;
            };
            Index j = 0;
            for (; j + step < width; j += 2 * step) even += on_grid(j), odd += on_grid(j + step);
            if (j < width) even += on_grid(j);
            sums_.key(i) = reduce_add(even + odd);
        }
        return sums_.sort();
    }

private:
    Ranking<double> sums_;
};

}  // namespace corrfast

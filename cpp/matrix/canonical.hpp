#pragma once

#include <cmath>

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
        const Index n = matrix.n(), width = matrix.width();
        const int exponent = magnitude > 0 ? std::ilogb(magnitude * 1.25) : 0;
        const double scale = std::ldexp(1.0, -std::clamp(exponent, -1000, 1000));
        const double rounder = std::ldexp(1.5, std::ilogb(magnitude * scale * double(n) + 1) + 2);
        for (Index i = 0; i < n; ++i) {
            const T* row = matrix[i];
            double sum = 0;
#pragma omp simd reduction(+ : sum)
            for (Index j = 0; j < width; ++j) sum += (double(row[j]) * scale + rounder) - rounder;
            sums_.key(i) = sum;
        }
        return sums_.sort();
    }

private:
    Ranking<double> sums_;
};

}  // namespace corrfast

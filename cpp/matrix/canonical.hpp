#pragma once

#include <cmath>

#include "runtime/lookahead.hpp"
#include "runtime/ranking.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// Ascending row sums; equal sums keep their order.
class CanonicalOrder {
public:
    explicit CanonicalOrder(Index n)
        : sums_(n), rounder_(std::ldexp(1.5, std::ilogb(double(n)) + 4)) {}

    // Entries are first rounded to a grid on which every sum is exact, about n * 1e-16 of the
    // largest entry. Rows with the same entries then tie, in any arrangement and on any processor.
    template <class T>
    const std::vector<int>& of(Rows<T> matrix) {
        // The last matrix's grid nearly always fits, which spares a pass to find the largest entry.
        const double magnitude = add_rows(matrix);
        if (!(magnitude * 1.25 * scale_ >= 1 && magnitude * 1.25 * scale_ < 2)) {
            scale_ = normalising_scale(magnitude);
            add_rows(matrix);
        }
        return sums_.sort();
    }

private:
    using V = Vec<double>;

    // Returns the largest absolute entry. The products are exact, fused or not.
    template <class T>
    double add_rows(Rows<T> matrix) {
        const Index n = matrix.n, step = lanes<double>;
        const V scale(scale_), rounder(rounder_);
        if (n < step) {
            double largest = 0;
            for (Index i = 0; i < n; ++i) {
                sums_.key(i) = 0;
                for (Index j = 0; j < n; ++j) {
                    largest = std::max(largest, std::abs(double(matrix[i][j])));
                    sums_.key(i) += (matrix[i][j] * scale_ + rounder_) - rounder_;
                }
            }
            return largest;
        }
        // A row's last vector overlaps the one before it.
        const auto fresh = lane_numbers<double>() >= double(padded<double>(n) - n);
        Lookahead& lookahead = Lookahead::of_this_thread();
        V largest(0.0);
        for (Index i = 0; i < n; ++i) {
            lookahead.pull(n * sizeof(T) / 2);
            const T* row = matrix[i];
            const auto on_grid = [&](V entries) { return fma(entries, scale, rounder) - rounder; };
            V last = select(fresh, load_as<double>(row + n - step), V(0.0));
            V even = on_grid(last), odd(0.0), in_row = abs(last);
            Index j = 0;
            for (; j + 2 * step < n; j += 2 * step) {
                const V a = load_as<double>(row + j), b = load_as<double>(row + j + step);
                even += on_grid(a), odd += on_grid(b);
                if (j <= i) in_row = max(in_row, max(abs(a), abs(b)));
            }
            if (j + step < n) {
                last = load_as<double>(row + j);
                odd += on_grid(last), in_row = max(in_row, abs(last));
            }
            largest = max(largest, in_row);
            sums_.key(i) = reduce_add(even + odd);
        }
        return reduce_max(largest);
    }

    Ranking<double> sums_;
    double rounder_, scale_ = 1;
};

}  // namespace corrfast

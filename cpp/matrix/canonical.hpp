#pragma once

#include <cmath>

#include "runtime/lookahead.hpp"
#include "runtime/ranking.hpp"
#include "runtime/small_sizes.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// Ascending row sums; equal sums keep their order.
class CanonicalOrder {
public:
    explicit CanonicalOrder(Index n)
        : sums_(n), rounder_(std::ldexp(1.5, std::ilogb(double(n)) + 4)) {}

    // Entries are first rounded to a grid on which every sum is exact, about n * 1e-16 of the
    // largest entry. Rows with the same entries then tie, in any arrangement and on any processor.
    // The products are exact, fused or not.
    template <class T>
    void add_rows(Rows<T> matrix, Index begin, Index end) {
        const Index n = matrix.n, step = lanes<double>;
        if (begin == 0) magnitude_ = 0;
        if (n < step) {
            for (Index i = begin; i < end; ++i) {
                sums_.key(i) = 0;
                for (Index j = 0; j < n; ++j) {
                    magnitude_ = std::max(magnitude_, std::abs(double(matrix[i][j])));
                    sums_.key(i) += (matrix[i][j] * scale_ + rounder_) - rounder_;
                }
            }
            return;
        }
        // A row's last vector overlaps the one before it.
        const auto fresh = lane_numbers<double>() >= double(padded<double>(n) - n);
        const V scale(scale_), rounder(rounder_);
        const auto on_grid = [&](V entries) { return fma(entries, scale, rounder) - rounder; };
        Lookahead* lookahead = n > largest_small ? &Lookahead::of_this_thread() : nullptr;
        V largest(0.0);
        for (Index i = begin; i < end; ++i) {
            if (lookahead) lookahead->pull(n * sizeof(T) / 2);
            const T* row = matrix[i];
            const V last = select(fresh, load_as<double>(row + n - step), V(0.0));
            std::array<V, 4> sums{on_grid(last), 0.0, 0.0, 0.0};
            V in_row = abs(last);
            Index j = 0;
            for (; j + 4 * step < n; j += 4 * step) {
                std::array<V, 4> x;
                unroll<4>([&](Index v) {
                    sums[v] += on_grid(x[v] = load_as<double>(row + j + v * step));
                });
                if (j <= i) {
                    in_row = max(in_row, max(max(abs(x[0]), abs(x[1])), max(abs(x[2]), abs(x[3]))));
                }
            }
            for (; j + step < n; j += step) {
                const V entries = load_as<double>(row + j);
                sums[1] += on_grid(entries), in_row = max(in_row, abs(entries));
            }
            largest = max(largest, in_row);
            sums_.key(i) = reduce_add((sums[0] + sums[1]) + (sums[2] + sums[3]));
        }
        magnitude_ = std::max(magnitude_, reduce_max(largest));
    }

    // After all rows have been added. The last matrix's grid nearly always fits, which spares a
    // pass to find the largest entry.
    template <class T>
    const int* finish(Rows<T> matrix) {
        if (!(magnitude_ * 1.25 * scale_ >= 1 && magnitude_ * 1.25 * scale_ < 2)) {
            add_on_own_grid(matrix);
        }
        return sums_.sort().data();
    }

private:
    using V = Vec<double>;

    template <class T>
    [[gnu::noinline]] void add_on_own_grid(Rows<T> matrix) {
        scale_ = normalising_scale(magnitude_);
        add_rows(matrix, 0, matrix.n);
    }

    Ranking<double> sums_;
    double rounder_, scale_ = 1, magnitude_ = 0;
};

}  // namespace corrfast

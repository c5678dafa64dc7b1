#pragma once

#include "runtime/small_sizes.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// A = L D L' for one small matrix per SIMD lane. Alone, each would wait on its chain of divisions.
class LaneCholesky {
    using V = Vec<double>;

public:
    static constexpr Index most_assets = 12, capacity = lanes<double>;

    explicit LaneCholesky(Index n) : n_(n) {}

    template <class T>
    void stage(Index lane, const Square<T>& matrix) {
        with_known_size(n_, [&](auto n) {
            for (Index i = 0; i < n; ++i) {
                for (Index j = 0; j <= i; ++j) lower_[place(i, j)][lane] = matrix[i][j];
            }
        });
    }

    // The right-hand side, and after `solve` the solution.
    double& x(Index lane, Index i) { return x_[i][lane]; }

    // A bit for each lane whose pivots are all above `least_pivot`.
    std::uint64_t factorise(double least_pivot) {
        auto definite = V(0.0) == 0.0;
        with_known_size(n_, [&](auto n) {
            for (Index k = 0; k < n; ++k) {
                const V pivot = entry(k, k), inverse = 1.0 / pivot;
                definite = definite & (pivot > least_pivot);
                set(k, k, inverse);
                for (Index i = n - 1; i > k; --i) {
                    const V factor = entry(i, k) * inverse;
                    for (Index j = k + 1; j <= i; ++j)
                        set(i, j, fnma(factor, entry(j, k), entry(i, j)));
                    set(i, k, factor);
                }
            }
        });
        return definite.mask();
    }

    void solve() {
        with_known_size(n_, [&](auto n) {
            std::array<V, most_assets> y;
            for (Index i = 0; i < n; ++i) {
                y[i] = load(x_[i].data());
                for (Index j = 0; j < i; ++j) y[i] = fnma(entry(i, j), y[j], y[i]);
            }
            for (Index i = n - 1; i >= 0; --i) {
                y[i] *= entry(i, i);
                for (Index j = n - 1; j > i; --j) y[i] = fnma(entry(j, i), y[j], y[i]);
                store(x_[i].data(), y[i]);
            }
        });
    }

private:
    using Lanes = std::array<double, capacity>;

    static constexpr Index place(Index i, Index j) { return i * (i + 1) / 2 + j; }
    V entry(Index i, Index j) const { return load(lower_[place(i, j)].data()); }
    void set(Index i, Index j, V value) { store(lower_[place(i, j)].data(), value); }

    Index n_;
    std::array<Lanes, most_assets*(most_assets + 1) / 2> lower_{};  // with 1 / D on the diagonal
    std::array<Lanes, most_assets> x_{};
};

// Takes [begin, end) a group at a time: stage(index, lane) for each matrix, then finish(first,
// count), which returns a bit for each that it has settled. The others go to alone(index), in
// order, as does the whole group of a bad matrix, so that the first bad one is the one reported.
template <class Stage, class Finish, class Alone>
void in_lane_groups(Index begin, Index end, Stage stage, Finish finish, Alone alone) {
    for (; begin < end; begin += LaneCholesky::capacity) {
        const Index count = std::min(LaneCholesky::capacity, end - begin);
        std::uint64_t settled = 0;
        try {
            for (Index lane = 0; lane < count; ++lane) stage(begin + lane, lane);
            settled = finish(begin, count);
        } catch (const BadMatrix&) {
        }
        for (Index lane = 0; lane < count; ++lane) {
            if (!(settled >> lane & 1)) alone(begin + lane);
        }
    }
}

}  // namespace corrfast

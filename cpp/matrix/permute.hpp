#pragma once

#include "runtime/lookahead.hpp"
#include "runtime/small_sizes.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// places[order[k]] = k. False if `order` is no permutation of 0..n-1.
inline bool invert(const std::int64_t* order, Index n, Index* places) {
    std::fill_n(places, n, -1);
    for (Index k = 0; k < n; ++k) {
        if (order[k] < 0 || order[k] >= n || std::exchange(places[order[k]], k) >= 0) return false;
    }
    return true;
}

// to[j] = from[order[j]], for each pair (from, to) of `pair_of(begin)`, ..., `pair_of(end - 1)`.
template <class Position, class PairOf>
void permute_rows(const Position* order, Index n, Index begin, Index end, PairOf pair_of) {
    constexpr Index rows = 4;  // share each read of `order`
    Index i = begin;
    if (n > largest_small) {
        Lookahead& lookahead = Lookahead::of_this_thread();
        for (; i + rows <= end; i += rows) {
            std::array<decltype(pair_of(i)), rows> pairs;
            unroll<rows>([&](Index r) { pairs[r] = pair_of(i + r); });
            for (Index j = 0; j < n; ++j) {
                const Index column = order[j];
                if (j % 8 == 0) lookahead.pull(4 * rows * sizeof(*pairs[0].first));
                unroll<rows>([&](Index r) { pairs[r].second[j] = pairs[r].first[column]; });
            }
        }
    }
    for (; i < end; ++i) {
        const auto [from, to] = pair_of(i);
        for (Index j = 0; j < n; ++j) to[j] = from[order[j]];
    }
}

// out[i][j] = matrix[order[i]][order[j]]
template <class T, class Position>
void permute_into(Rows<T> matrix, const Position* order, T* out, Index out_stride) {
    permute_rows(order, matrix.n, 0, matrix.n,
                 [&](Index i) { return std::pair(matrix[order[i]], out + i * out_stride); });
}

}  // namespace corrfast

#pragma once

#include "runtime/lookahead.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// out[i][j] = matrix[order[i]][order[j]]
template <class T, class Position>
void permute_into(Rows<T> matrix, const Position* order, T* out, Index out_stride) {
    const Index n = matrix.n;
    Lookahead& lookahead = Lookahead::of_this_thread();
    Index i = 0;
    constexpr Index rows = 4;  // share each read of `order`
    for (; i + rows <= n; i += rows) {
        std::array<const T*, rows> from;
        unroll<rows>([&](Index r) { from[r] = matrix[order[i + r]]; });
        T* to = out + i * out_stride;
        for (Index j = 0; j < n; ++j) {
            const Index column = order[j];
            if (j % 8 == 0) lookahead.pull(4 * rows * sizeof(T));
            unroll<rows>([&](Index r) { to[r * out_stride + j] = from[r][column]; });
        }
    }
    for (; i < n; ++i) {
        const T* from = matrix[order[i]];
        for (Index j = 0; j < n; ++j) out[i * out_stride + j] = from[order[j]];
    }
}

}  // namespace corrfast

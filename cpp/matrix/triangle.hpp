#pragma once

#include <algorithm>

#include "runtime/lookahead.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// Where the pair of different assets a and b lies in a packed triangle.
inline Index packed_place(Index n, Index a, Index b) {
    const Index i = std::min(a, b), j = std::max(a, b);
    return i * (2 * n - i - 3) / 2 + j - 1;
}

// The strict upper triangle, row by row.
template <class T>
void pack_into(const Square<T>& matrix, T* out) {
    const Index n = matrix.n();
    const T* const end = out + n * (n - 1) / 2;
    Lookahead& lookahead = Lookahead::of_this_thread();
    for (Index i = 0; i + 1 < n; ++i) {
        lookahead.pull(n * sizeof(T) / 4);
        const T* from = matrix[i] + i + 1;
        const Index size = n - 1 - i;
        if (padded<T>(size) <= end - out) {  // the next row overwrites the excess
            for (Index j = 0; j < size; j += lanes<T>) store(out + j, load(from + j));
        } else {
            std::copy_n(from, size, out);
        }
        out += size;
    }
}

}  // namespace corrfast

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
void pack_into(Rows<T> matrix, T* out) {
    const Index n = matrix.n;
    Index i = 0;
    if (n > 2 * lanes<T>) {
        Lookahead& lookahead = Lookahead::of_this_thread();
        for (; n - 1 - i >= lanes<T>; out += n - 1 - i++) {
            lookahead.pull(n * sizeof(T) / 4);
            const T* from = matrix[i] + i + 1;
            const Index last = n - 1 - i - lanes<T>;
            for (Index j = 0; j < last; j += lanes<T>) store(out + j, load(from + j));
            store(out + last, load(from + last));
        }
    }
    // One loop over the short rows, which the compiler cannot turn into calls of memcpy.
    for (Index j = i + 1; j < n;) {
        *out++ = matrix[i][j];
        if (++j == n) j = ++i + 1;
    }
}

// The reverse, with a unit diagonal. False if an entry is not finite.
template <class T>
bool unpack_into(const T* flat, Index step, Index n, T* out) {
    bool finite = true;
    for (Index i = 0; i < n; ++i) {
        out[i * n + i] = 1;
        for (Index j = i + 1; j < n; ++j, flat += step) {
            const T entry = *flat;
            finite &= std::isfinite(entry);
            out[i * n + j] = out[j * n + i] = entry;
        }
    }
    return finite;
}

}  // namespace corrfast

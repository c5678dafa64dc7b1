#pragma once

#include <algorithm>

#include "runtime/lookahead.hpp"
#include "runtime/small_sizes.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// Where the pair of different assets a and b lies in a packed triangle.
inline Index packed_place(Index n, Index a, Index b) {
    const Index i = std::min(a, b), j = std::max(a, b);
    return i * (2 * n - i - 3) / 2 + j - 1;
}

// Rows [begin, end) of the strict upper triangle, to their places in `flat`.
template <class T>
void pack_rows(Rows<T> matrix, Index begin, Index end, T* flat) {
    const Index n = matrix.n;
    Lookahead* lookahead = n > largest_small ? &Lookahead::of_this_thread() : nullptr;
    T* out = flat + begin * (2 * n - begin - 1) / 2;
    for (Index i = begin; i < end; out += n - 1 - i++) {
        if (lookahead) lookahead->pull(n * sizeof(T) / 2);
        const T* from = matrix[i] + i + 1;
        const Index size = n - 1 - i, last = size - lanes<T>;
        if (last < 0) {
            // Unrolled, or the compiler would call memcpy.
            unroll<lanes<T> - 1>([&](Index j) {
                if (j < size) out[j] = from[j];
            });
            continue;
        }
        for (Index j = 0; j < last; j += lanes<T>) store(out + j, load(from + j));
        store(out + last, load(from + last));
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

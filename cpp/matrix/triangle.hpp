#pragma once

#include <algorithm>

#include "runtime/lookahead.hpp"
#include "runtime/small_sizes.hpp"
#include "runtime/square.hpp"
#include "runtime/transposed_copy.hpp"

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
bool unpack_into(const T* flat, Index n, T* out) {
    constexpr Index step = lanes<T>, band = std::max<Index>(8, step);
    Lookahead* lookahead = n > largest_small ? &Lookahead::of_this_thread() : nullptr;
    Vec<T> poison(0);  // NaN from the first entry that is not finite
    bool finite = true;
    for (Index first = 0; first < n; first += band) {
        const Index last = std::min(first + band, n);
        copy_transposed(out + first, n, first, last - first, out + first * n, n);
        for (Index i = first; i < last; flat += n - 1 - i++) {
            if (lookahead) lookahead->pull((n - i) * sizeof(T));
            const auto entry = [&](Index j) { return flat + (j - i - 1); };
            T* row = out + i * n;
            const bool wide = n - 1 - i >= step && last < n;
            for (Index next = last; wide && next < n; next += step) {
                const Index j = std::min(next, n - step);
                const Vec<T> entries = load(entry(j));
                store(row + j, entries);
                poison |= entries - entries;
            }
            row[i] = 1;
            for (Index j = i + 1; j < (wide ? last : n); ++j) {
                finite &= std::isfinite(row[j] = *entry(j));
                if (j < last) out[j * n + i] = *entry(j);
            }
        }
    }
    return finite && !any(isnan(poison));
}

}  // namespace corrfast

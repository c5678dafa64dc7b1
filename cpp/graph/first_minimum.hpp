#pragma once

#include <bit>

#include "runtime/simd.hpp"

namespace corrfast {

struct Minimum {
    Index index;
    double value;
};

// The least of the vectors `produce(j)`, j = begin, begin + lanes, ..., and where it first occurs.
// `produce` leaves each vector at `values + j` as well. The minimum must be finite.
template <class Produce>
[[gnu::always_inline]] inline Minimum first_minimum(Index begin, Index end, const double* values,
                                                    Produce produce) {
    using V = Vec<double>;
    constexpr Index step = lanes<double>;
    V even(infinity), odd(infinity);
    Index j = begin;
    for (; j + step < end; j += 2 * step) {
        even = min(even, produce(j));
        odd = min(odd, produce(j + step));
    }
    if (j < end) even = min(even, produce(j));
    const double least = reduce_min(min(even, odd));

    // Matches are gathered 64 at a time, since an early exit would be mispredicted.
    for (Index first = begin;; first += 64) {
        std::uint64_t matches = 0;
        for (j = std::min(first + 64, end) - step; j >= first; j -= step) {
            matches = matches << step | (load(values + j) == least).mask();
        }
        if (matches) return {first + std::countr_zero(matches), least};
    }
}

}  // namespace corrfast

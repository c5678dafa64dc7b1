#pragma once

#include <type_traits>

#include "runtime/batch.hpp"

namespace corrfast {

inline constexpr Index largest_small = 8;

// body(n), compiled once more for each small n. With the size known, loops over so few entries
// unroll, and cost a fraction of what their branches did.
template <Index size = largest_small, class Body>
void with_known_size(Index n, Body body) {
    if constexpr (size < 2) {
        body(n);
    } else if (n == size) {
        [&]() __attribute__((flatten)) { body(std::integral_constant<Index, size>()); }();
    } else {
        with_known_size<size - 1>(n, body);
    }
}

}  // namespace corrfast

#pragma once

#include "runtime/simd.hpp"

namespace corrfast {

struct Minimum {
    Index index;
    double value;
};

// The least entry of the vectors `produce(j)`, j = begin, begin + lanes, ..., and where it first
// occurs. The minimum must be finite.
template <class Produce>
[[gnu::always_inline]] inline Minimum first_minimum(Index begin, Index end, Produce produce) {
    using V = Vec<double>;
    constexpr Index step = lanes<double>;
    // Two chains share one count of places; the second is a step further on.
    V place = lane_numbers<double>() + double(begin);
    std::array<V, 2> least{V(infinity), V(infinity)}, where{place, place};
    const auto offer = [&](Index chain, V values) {
        where[chain] = select(values < least[chain], place, where[chain]);
        least[chain] = min(least[chain], values);
    };
    Index j = begin;
    for (; j + step < end; j += 2 * step, place += double(2 * step)) {
        offer(0, produce(j));
        offer(1, produce(j + step));
    }
    if (j < end) offer(0, produce(j));
    const V value = min_of_lanes(min(least[0], least[1]));
    const V first = min(select(least[0] == value, where[0], V(infinity)),
                        select(least[1] == value, where[1] + double(step), V(infinity)));
    return {Index(min_of_lanes(first).first()), value.first()};
}

}  // namespace corrfast

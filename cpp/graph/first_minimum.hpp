#pragma once

#include "runtime/simd.hpp"

namespace corrfast {

struct Minimum {
    Index index;
    double value;
};

// In each lane, the least value offered and the place where it first was.
struct LaneMinima {
    using V = Vec<double>;
    using Places = Vec<std::int64_t>;

    V least{infinity};
    Places where{0};

    // Places must ascend within a lane.
    [[gnu::always_inline]] void offer(V values, Places places) {
        where = select(xsimd::batch_bool_cast<std::int64_t>(values < least), places, where);
        least = min(least, values);
    }

    // The minimum must be finite.
    [[gnu::always_inline]] Minimum first() const {
        std::array<std::int64_t, lanes<double>> places;
        store(places.data(), where);
        const V value = min_of_lanes(least);
        auto holders = (least == value).mask();
        Index index = places[std::countr_zero(holders) % lanes<double>];
        while (holders &= holders - 1) [[unlikely]] {
            index = std::min<Index>(index, places[std::countr_zero(holders)]);
        }
        return {index, value.first()};
    }
};

// Of the vectors `produce(j)`, j = begin, begin + lanes, ... They may meet `in_pairs` first, which
// halves the chain of operations that wait for each other. That pays where `produce` is cheap.
template <bool in_pairs = false, class Produce>
[[gnu::always_inline]] inline LaneMinima lane_minima(Index begin, Index end, Produce produce) {
    constexpr std::int64_t step = lanes<double>;
    LaneMinima minima;
    auto places = lane_numbers<std::int64_t>() + std::int64_t(begin);
    Index j = begin;
    for (; in_pairs && j + step < end; j += 2 * step, places += 2 * step) {
        const Vec<double> one = produce(j), other = produce(j + step);
        const auto later = xsimd::batch_bool_cast<std::int64_t>(other < one);
        minima.offer(min(one, other), select(later, places + step, places));
    }
    for (; j < end; j += step, places += step) minima.offer(produce(j), places);
    return minima;
}

// The least entry of those vectors, and where it first occurs.
template <class Produce>
[[gnu::always_inline]] inline Minimum first_minimum(Index begin, Index end, Produce produce) {
    return lane_minima(begin, end, produce).first();
}

}  // namespace corrfast

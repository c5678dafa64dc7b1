#pragma once

#include <bit>

#include "runtime/simd.hpp"

namespace corrfast {

// A vector from `first` on, with zeros in place of what lies from `end` on.
[[gnu::always_inline]] inline Vec<double> load_before(const double* first, const double* end) {
    if (end - first >= lanes<double>) [[likely]]
        return load(first);
    std::array<double, lanes<double>> rest{};
    std::copy(first, end, rest.begin());
    return load(rest.data());
}

// A bit for each of those values that passes the test.
template <class Test>
[[gnu::always_inline]] inline std::uint64_t flags_at(const double* first, const double* end,
                                                     Test test) {
    if (end - first >= lanes<double>) [[likely]]
        return test(load(first)).mask();
    return test(load_before(first, end)).mask() & ((1u << (end - first)) - 1);
}

// The first day from `day` on whose value passes the test of a vector, or else `days`.
template <class Test>
Index next_where(const double* values, Index day, Index days, Test test) {
    constexpr Index step = lanes<double>;
    for (; day + 4 * step <= days; day += 4 * step) {
        auto found = test(load(values + day));
        unroll<3>([&](Index v) { found = found | test(load(values + day + (v + 1) * step)); });
        if (any(found)) break;
    }
    for (; day < days; day += step) {
        if (const auto flags = flags_at(values + day, values + days, test)) {
            return day + std::countr_zero(flags);
        }
    }
    return days;
}

// Calls body(begin, end) for each longest run of days that pass the test.
template <class Test, class Body>
void each_run(const double* values, Index days, Test test, Body body) {
    for (Index begin, end = 0; (begin = next_where(values, end, days, test)) < days;) {
        end = next_where(values, begin, days, [&](Vec<double> x) { return !test(x); });
        body(begin, end);
    }
}

}  // namespace corrfast

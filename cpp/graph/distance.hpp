#pragma once

#include <cmath>

#include "graph/options.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// For a double or a vector of them. A correlation that rounding took past 1 is at distance 0.
template <class X>
X linear_distance(X correlation) {
    using std::max;
    return max(1.0 - correlation, X(0.0));
}

template <class X>
X sqrt_distance(X correlation) {
    using std::sqrt;
    return sqrt(2.0 * linear_distance(correlation));
}

inline double distance_of(double correlation, Distance distance) {
    return distance == Distance::linear ? linear_distance(correlation) : sqrt_distance(correlation);
}

// `correlations` is exactly symmetric; it may be `out` too.
void fill_distances(const Square<double>& correlations, Distance distance, Square<double>& out);
void fill_squared_distances(const Square<double>& correlations, Distance distance,
                            Square<double>& out);

}  // namespace corrfast

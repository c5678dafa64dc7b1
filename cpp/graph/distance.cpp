#include "graph/distance.hpp"

namespace corrfast {
namespace {

using V = Vec<double>;

template <class Map>
void map_rows(const Square<double>& from, Square<double>& to, Map map) {
    const double *entry = from[0], *end = from[from.n()];
    for (double* out = to[0]; entry < end; entry += lanes<double>, out += lanes<double>) {
        store(out, map(load(entry)));
    }
}

}  // namespace

void fill_distances(const Square<double>& correlations, Distance distance, Square<double>& out) {
    if (distance == Distance::linear) {
        map_rows(correlations, out, [](V c) { return linear_distance(c); });
    } else {  // roots cost more than mirroring does
        map_symmetric(correlations, out, [](V c) { return sqrt_distance(c); });
    }
}

void fill_squared_distances(const Square<double>& correlations, Distance distance,
                            Square<double>& out) {
    if (distance == Distance::linear) {
        map_rows(correlations, out, [](V c) { return linear_distance(c) * linear_distance(c); });
    } else {
        map_rows(correlations, out, [](V c) { return 2.0 * linear_distance(c); });
    }
}

}  // namespace corrfast

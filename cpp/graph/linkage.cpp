#include "graph/linkage.hpp"

#include "graph/distance.hpp"
#include "graph/first_minimum.hpp"
#include "runtime/lookahead.hpp"

namespace corrfast {
namespace {

using V = Vec<double>;

// It stands for infinity on the diagonal, since `divided` would turn that into NaN.
constexpr double far_away = 1e290;

// Up to this size the matrix stays in cache, and writing a column costs less than catching up.
constexpr Index most_with_columns = 200;

// The correctly rounded quotient by a whole number. Markstein's correction avoids the divider.
V divided(V dividends, double divisor) {
#if defined(__FMA__) || defined(__aarch64__)
    const V inverse(1 / divisor), rough = dividends * inverse;
    // The remainder must be fused, and xsimd's fnma is not on NEON.
    return fma(fma(rough, V(-divisor), dividends), inverse, rough);
#else
    return dividends / divisor;
#endif
}

// Lance and Williams: the distance to the union of x and y, from clusters of size `others`.
template <Method method>
V merged_distance(V to_x, V to_y, double between, double size_x, double size_y, V others) {
    if constexpr (method == Method::complete) {
        return max(to_x, to_y);
    } else if constexpr (method == Method::average) {
        return divided(size_x * to_x + size_y * to_y, size_x + size_y);
    } else {
        return ((others + size_x) * to_x + (others + size_y) * to_y - others * between) /
               (others + (size_x + size_y));
    }
}

}  // namespace

Linkage::Linkage(Index n)
    : n_(n),
      tree_(n),
      spanning_tree_(n),
      sizes_(padded<double>(n), 1),
      floor_(padded<double>(n), infinity),
      chain_(n),
      seen_until_(n),
      live_(n),
      place_of_(n),
      in_chain_(n) {
    merged_.reserve(n);
}

const Dendrogram& Linkage::build(const Square<double>& correlations, Method method,
                                 Distance distance, Square<double>& scratch) {
    if (method == Method::single) return single(spanning_tree_.build(correlations), distance);
    (method == Method::ward ? fill_squared_distances : fill_distances)(correlations, distance,
                                                                       scratch);
    return by_chain(scratch, method);
}

const Dendrogram& Linkage::single(const std::vector<Edge>& spanning_edges, Distance distance) {
    // Pairing with the asset added before, not with the parent, breaks ties as SciPy does.
    Index step = 0, previous = 0;
    for (const Edge& edge : spanning_edges) {
        tree_.record(step++, previous, edge.child, distance_of(edge.correlation, distance));
        previous = edge.child;
    }
    tree_.assemble();
    return tree_;
}

const Dendrogram& Linkage::by_chain(Square<double>& distances, Method method) {
    if (method == Method::ward) follow_chain<Method::ward>(distances);
    if (method == Method::complete) follow_chain<Method::complete>(distances);
    if (method == Method::average) follow_chain<Method::average>(distances);
    tree_.assemble();
    return tree_;
}

// Passes the row of y, which has absorbed x, on to the other rows, or notes that they lack it.
inline void Linkage::announce(Square<double>& distances, int x, int y, int step) {
    if (n_ <= most_with_columns) {
        const Index others = n_ - 1 - step, stride = distances.stride();
        int* live = live_.data();
        place_of_[live[place_of_[x]] = live[others]] = place_of_[x];
        const double* row = distances[y];
        double* column = distances[0] + y;
#pragma GCC unroll 4
        for (Index k = 0; k < others; ++k) column[live[k] * stride] = row[live[k]];
        return;
    }
    seen_until_[y] = step + 1;
    Index kept = 0;
    for (const Cluster old : merged_) {
        merged_[kept] = old;
        kept += (old.slot != x) & (old.slot != y);
    }
    merged_.resize(kept);
    merged_.push_back({y, step});
}

// A row catches up when it is next needed, from the few live clusters born since it last did.
inline double* Linkage::current_row(Square<double>& distances, int slot, int step) {
    double* row = distances[slot];
    const int seen_until = std::exchange(seen_until_[slot], step);
    for (auto other = merged_.rbegin(); other != merged_.rend() && other->born >= seen_until;
         ++other) {
        row[other->slot] = distances[other->slot][slot];
    }
    return row;
}

// Nearest-neighbour chain. A tie goes to the chain's previous cluster, then to the lowest slot; a
// merged cluster takes the higher slot of the two, and the lower gets an infinite floor.
template <Method method>
void Linkage::follow_chain(Square<double>& distances) {
    double *floor = floor_.data(), *sizes = sizes_.data();
    Lookahead& lookahead = Lookahead::of_this_thread();
    const Index width = distances.width();
    std::fill_n(floor, n_, 0.0);
    std::fill_n(sizes, n_, 1.0);
    std::ranges::fill(seen_until_, 0);
    merged_.clear();
    for (Index i = 0; i < n_; ++i) distances[i][i] = far_away;
    std::iota(live_.begin(), live_.end(), 0);
    std::iota(place_of_.begin(), place_of_.end(), 0);

    int length = 0, first_live = 0;
    const auto push = [&](int slot) { in_chain_[chain_[length++] = slot] = true; };
    const auto pop = [&] { return in_chain_[chain_[--length]] = false, chain_[length]; };
    for (int step = 0; step < n_ - 1; ++step) {
        while (floor[first_live] != 0) ++first_live;
        const Index begin = first_live - first_live % lanes<double>;
        if (length == 0) push(first_live);

        double between;
        while (true) {
            const int tip = chain_[length - 1];
            const double* row = current_row(distances, tip, step);
            lookahead.pull(n_ * 2);
            const LaneMinima minima = lane_minima<true>(
                begin, width, [&](Index j) { return max(load(row + j), load(floor + j)); });
            // Whether the chain ends here is known before the slow search across the lanes.
            between = row[chain_[std::max(length - 2, 0)]];
            if (!any(minima.least < between)) break;
            const Minimum nearest = minima.first();
            if (in_chain_[nearest.index]) {  // only rounding can lead back into the chain
                while (length > 0) pop();
                push(tip);
            }
            push(int(nearest.index));
        }

        const int tip = pop(), partner = pop();
        const int x = std::min(tip, partner), y = std::max(tip, partner);
        tree_.record(step, x, y, method == Method::ward ? std::sqrt(between) : between);
        current_row(distances, partner, step);
        const double *row_x = distances[x], size_x = sizes[x], size_y = sizes[y];
        double* row_y = distances[y];
        for (Index j = begin; j < width; j += lanes<double>) {
            store(row_y + j, merged_distance<method>(load(row_x + j), load(row_y + j), between,
                                                     size_x, size_y, load(sizes + j)));
        }
        floor[x] = infinity;
        sizes[y] = size_x + size_y;
        announce(distances, x, y, step);
    }
    while (length > 0) pop();
}

}  // namespace corrfast

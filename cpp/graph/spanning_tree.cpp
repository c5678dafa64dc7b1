#include "graph/spanning_tree.hpp"

#include <algorithm>

#include "graph/first_minimum.hpp"
#include "runtime/lookahead.hpp"

namespace corrfast {

SpanningTree::SpanningTree(Index n)
    : n_(n),
      cost_(padded<double>(n), infinity),
      parent_(padded<double>(n)),
      floor_(padded<double>(n), infinity),
      edges_(n - 1),
      descendants_(n) {}

const std::vector<Edge>& SpanningTree::build(const Square<double>& correlations) {
    using V = Vec<double>;
    // Cost is minus the correlation, which orders edges as any distance does and rounds nothing.
    // Members of the tree have an infinite floor.
    double *cost = cost_.data(), *parent = parent_.data(), *floor = floor_.data();
    std::fill_n(cost, n_, infinity);
    std::fill_n(floor, n_, -infinity);
    Index newest = 0;
    Lookahead& lookahead = Lookahead::of_this_thread();
    for (Edge& edge : edges_) {
        floor[newest] = infinity;
        lookahead.pull(n_ * sizeof(double) / 2);
        const double* row = correlations[newest];
        const V joined{double(newest)};
        const Minimum nearest = first_minimum(0, correlations.width(), [&](Index j) {
            const V offer = -load(row + j), known = load(cost + j);
            const V best = max(min(offer, known), load(floor + j));
            store(parent + j, select(offer < known, joined, load(parent + j)));
            store(cost + j, best);
            return best;
        });
        newest = nearest.index;
        edge = {int(parent[newest]), int(newest), -nearest.value};
    }
    return edges_;
}

double SpanningTree::mean_hops() {
    // An edge lies on the path of every pair that it separates.
    std::ranges::fill(descendants_, 1);
    double hops = 0;
    for (auto edge = edges_.rbegin(); edge != edges_.rend(); ++edge) {
        const int below = descendants_[edge->child];
        descendants_[edge->parent] += below;
        hops += double(below) * double(n_ - below);
    }
    return 2 * hops / double(n_ * (n_ - 1));
}

}  // namespace corrfast

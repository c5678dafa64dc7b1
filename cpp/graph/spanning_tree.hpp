#pragma once

#include "runtime/square.hpp"

namespace corrfast {

struct Edge {
    int parent, child;
    double correlation;
};

// Prim's algorithm on a dense matrix. It starts at asset 0; among equally near assets it takes the
// first, and joins it to the earliest of its equally near parents.
class SpanningTree {
public:
    explicit SpanningTree(Index n);

    // The n - 1 edges in the order they were added. `correlations` is exactly symmetric.
    const std::vector<Edge>& build(const Square<double>& correlations);

    const std::vector<Edge>& edges() const { return edges_; }

    template <class Count>
    void count_degrees(Count* degrees) const {
        std::fill_n(degrees, n_, 0);
        for (const Edge& edge : edges_) ++degrees[edge.parent], ++degrees[edge.child];
    }

    // The mean number of edges between two assets.
    double mean_hops();

private:
    Index n_;
    Buffer<double> cost_, parent_, floor_;
    std::vector<Edge> edges_;
    std::vector<int> descendants_;
};

}  // namespace corrfast

#pragma once

#include "graph/dendrogram.hpp"
#include "graph/options.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// Leaves are named by their position in the tree's own order.
struct Span {
    int begin, end;
    int size() const { return end - begin; }
};

inline Span span_of(const Dendrogram& tree, int node) {
    return {tree[node].begin, tree[node].begin + tree[node].size};
}

// Where an ordering of `node` can end if it starts at leaf `start`: in the other child.
inline Span far_side(const Dendrogram& tree, int node, int start) {
    if (node < tree.n()) return span_of(tree, node);
    const Span right = span_of(tree, tree[node].right);
    return start >= right.begin ? span_of(tree, tree[node].left) : right;
}

// The table of Bar-Joseph, Gifford and Jaakkola (2001): cost(u, w) is the shortest path through all
// leaves of the lowest node above u and w that starts at u, ends at w and keeps clusters together.
class PathTable {
public:
    explicit PathTable(Index n) : distances_(n), costs_(n) {}

    // It overwrites `correlations` once it has read them, and `scratch`.
    void fill(const Dendrogram& tree, Square<double>& correlations, Distance distance,
              Square<double>& scratch);

    double cost(int u, int w) const { return costs_[u][w]; }
    double distance(int u, int w) const { return distances_[u][w]; }

    // The path that runs from u to m in one child, and on from k to w in the other.
    double cost_via(int u, int m, int k, int w) const {
        return cost(u, m) + distance(m, k) + cost(w, k);
    }

    // The same for a vector of leaves from w on, and from k on.
    Vec<double> costs(int u, int w) const { return load(costs_[u] + w); }
    Vec<double> costs_via(int u, int m, int k, int w) const {
        return cost(u, m) + load(distances_[m] + k) + costs(w, k);
    }

private:
    Square<double> distances_, costs_;
};

}  // namespace corrfast

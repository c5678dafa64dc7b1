#pragma once

#include "runtime/ranking.hpp"

namespace corrfast {

// A merge tree numbered as SciPy's: assets are nodes 0..n-1, and merges follow by height.
// The leaves under a node take the positions [begin, begin + size) of the tree's own leaf order.
class Dendrogram {
public:
    struct Node {
        int left = -1, right = -1;  // left < right
        int size = 1, begin = 0;
        double height = 0;
    };

    explicit Dendrogram(Index n);

    // Notes that the clusters holding assets a and b merge. Equal heights keep the order of `step`.
    void record(Index step, Index a, Index b, double height) {
        pairs_[step] = {int(a), int(b)};
        heights_.key(step) = height;
    }

    // Builds the nodes from n - 1 records.
    void assemble();

    Index n() const { return n_; }
    int root() const { return int(2 * n_ - 2); }
    const Node& operator[](Index node) const { return nodes_[node]; }
    const std::vector<int>& leaves() const { return leaves_; }

private:
    int last_asset_with(int asset);

    Index n_;
    std::vector<std::pair<int, int>> pairs_;
    Ranking<double> heights_;
    std::vector<Node> nodes_;
    std::vector<int> absorbed_by_, node_of_, leaves_;
};

}  // namespace corrfast

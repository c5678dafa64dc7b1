#include "graph/dendrogram.hpp"

namespace corrfast {

Dendrogram::Dendrogram(Index n)
    : n_(n),
      pairs_(n - 1),
      heights_(n - 1),
      nodes_(2 * n - 1),
      absorbed_by_(2 * n - 1),
      leaves_(n) {}

int Dendrogram::cluster_of(int node) {
    while (absorbed_by_[node] != node) node = absorbed_by_[node] = absorbed_by_[absorbed_by_[node]];
    return node;
}

void Dendrogram::assemble() {
    std::iota(absorbed_by_.begin(), absorbed_by_.end(), 0);
    int node = int(n_);
    for (const int step : heights_.sort()) {
        const int a = cluster_of(pairs_[step].first), b = cluster_of(pairs_[step].second);
        const int size = nodes_[a].size + nodes_[b].size;
        nodes_[node] = {std::min(a, b), std::max(a, b), size, 0, heights_.key(step)};
        absorbed_by_[a] = absorbed_by_[b] = node++;
    }
    for (node = root(); node >= n_; --node) {
        const Node& parent = nodes_[node];
        nodes_[parent.left].begin = parent.begin;
        nodes_[parent.right].begin = parent.begin + nodes_[parent.left].size;
    }
    for (int asset = 0; asset < n_; ++asset) leaves_[nodes_[asset].begin] = asset;
}

}  // namespace corrfast

#include "graph/dendrogram.hpp"

namespace corrfast {

Dendrogram::Dendrogram(Index n)
    : n_(n),
      pairs_(n - 1),
      heights_(n - 1),
      nodes_(2 * n - 1),
      absorbed_by_(n),
      node_of_(n),
      leaves_(n) {}

// A cluster goes by its last asset. The chain's records name those, and so need no search.
int Dendrogram::last_asset_with(int asset) {
    while (absorbed_by_[asset] != asset) {
        asset = absorbed_by_[asset] = absorbed_by_[absorbed_by_[asset]];
    }
    return asset;
}

void Dendrogram::assemble() {
    std::iota(absorbed_by_.begin(), absorbed_by_.end(), 0);
    std::iota(node_of_.begin(), node_of_.end(), 0);
    int node = int(n_);
    for (const int step : heights_.sort()) {
        const int x = last_asset_with(pairs_[step].first), y = last_asset_with(pairs_[step].second);
        const int a = node_of_[x], b = node_of_[y];
        const int size = nodes_[a].size + nodes_[b].size;
        nodes_[node] = {std::min(a, b), std::max(a, b), size, 0, heights_.key(step)};
        absorbed_by_[std::min(x, y)] = std::max(x, y);
        node_of_[std::max(x, y)] = node++;
    }
    for (node = root(); node >= n_; --node) {
        const Node& parent = nodes_[node];
        nodes_[parent.left].begin = parent.begin;
        nodes_[parent.right].begin = parent.begin + nodes_[parent.left].size;
    }
    for (int asset = 0; asset < n_; ++asset) leaves_[nodes_[asset].begin] = asset;
}

}  // namespace corrfast

#pragma once

#include "graph/path_table.hpp"

namespace corrfast {

// Orders of a tree's leaves, from its filled table. Each writes n asset numbers.

// The order with the least total distance between neighbours.
void optimal_order(const Dendrogram& tree, const PathTable& table, std::int64_t* order);

// The order of scipy.cluster.hierarchy.optimal_leaf_ordering, which is not the optimum: each node
// flips its children to suit its own best pair of ends, whatever its parent chose.
void scipy_order(const Dendrogram& tree, const PathTable& table, std::int64_t* order);

}  // namespace corrfast

"""Places on a page for the nodes of a tree."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import depth_first_order, shortest_path

from corrfast.engine.arguments import Array


def radial_layout(edges: Array) -> Array:
    """(n, 2). From the most central node outwards, each branch gets a wedge to suit its size."""
    n = len(edges) + 1
    graph = coo_array((np.ones(n - 1), tuple(edges.T.astype(np.int32))), (n, n)).tocsr()
    centre = shortest_path(graph, directed=False).sum(1).argmin()
    order, parents = depth_first_order(graph, centre, directed=False)
    leaves = np.zeros(n)
    for node in order[::-1]:
        leaves[node] = max(leaves[node], 1)
        if node != centre:
            leaves[parents[node]] += leaves[node]

    places, taken = np.zeros((n, 2)), np.zeros(n)  # taken: where a node's next wedge starts
    for node in order[1:]:
        parent = parents[node]
        taken[node] = taken[parent]
        taken[parent] += leaves[node]
        angle = 2 * np.pi * (taken[node] + leaves[node] / 2) / leaves[centre]
        places[node] = places[parent] + np.array([np.cos(angle), np.sin(angle)])
    return places

#include "graph/path_table.hpp"

#include "graph/distance.hpp"
#include "graph/min_plus.hpp"
#include "matrix/permute.hpp"

namespace corrfast {
namespace {

// body(starts, ends) for each way through a node, lower positions first.
template <class Body>
void for_each_direction(const Dendrogram& tree, int node, Body body) {
    if (node < tree.n()) return body(span_of(tree, node), span_of(tree, node));
    const Span left = span_of(tree, tree[node].left), right = span_of(tree, tree[node].right);
    body(left, right);
    body(right, left);
}

}  // namespace

void PathTable::fill(const Dendrogram& tree, Square<double>& correlations, Distance distance,
                     Square<double>& scratch) {
    const Index stride = costs_.stride();
    permute_into(correlations.rows(), tree.leaves().data(), distances_[0], stride);
    fill_distances(distances_, distance, distances_);

    // Products write whole vectors, so they go to spare matrices. The smaller child gives the rows,
    // and the larger one fills the vectors.
    Square<double>&crossed = correlations, &whole = scratch;
    for (int node = int(tree.n()); node <= tree.root(); ++node) {
        int small = tree[node].left, large = tree[node].right;
        if (tree[small].size > tree[large].size) std::swap(small, large);
        const Span rows = span_of(tree, small), columns = span_of(tree, large);

        // crossed[u][k]: through the small child from u, then one step to k.
        for_each_direction(tree, small, [&](Span u, Span m) {
            MinPlusProduct{costs_[u.begin] + m.begin,
                           distances_[m.begin] + columns.begin,
                           crossed[u.begin - rows.begin],
                           stride,
                           u.size(),
                           m.size(),
                           columns.size()}
                .run();
        });
        for_each_direction(tree, large, [&](Span w, Span k) {
            MinPlusProduct{crossed[0] + (k.begin - columns.begin),
                           costs_[k.begin] + w.begin,
                           whole[0],
                           stride,
                           rows.size(),
                           k.size(),
                           w.size()}
                .run();
            for (int u = rows.begin; u < rows.end; ++u) {
                const double* from = whole[u - rows.begin];
                double *along = costs_[u] + w.begin, *down = costs_[w.begin] + u;
                for (int j = 0; j < w.size(); ++j) along[j] = down[j * stride] = from[j];
            }
        });
    }
}

}  // namespace corrfast

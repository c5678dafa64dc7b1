#include "graph/kernels.hpp"

#include "graph/cophenetic.hpp"
#include "graph/distance.hpp"
#include "graph/leaf_order.hpp"
#include "graph/linkage.hpp"
#include "runtime/each_matrix.hpp"

namespace corrfast {
namespace {

using Matrix = Square<double>;

// A tree needs only the order of the entries; clustering needs distances that are not negative.
constexpr Demands for_spanning{.unit_diagonal = true, .mirror = true};
constexpr Demands for_clustering{.unit_diagonal = true, .largest_entry = 1, .mirror = true};

}  // namespace

void mst(const Batch& batch, const Execution& execution, std::int64_t* edges) {
    const Index n = batch.n;
    each_matrix<double>(batch, for_spanning, execution, [&] {
        return [&, tree = SpanningTree(n)](Index i, Matrix& matrix) mutable {
            std::int64_t* out = edges + i * (n - 1) * 2;
            for (const Edge& edge : tree.build(matrix)) *out++ = edge.parent, *out++ = edge.child;
        };
    });
}

void mst_degrees(const Batch& batch, const Execution& execution, std::int64_t* degrees) {
    each_matrix<double>(batch, for_spanning, execution, [&] {
        return [&, tree = SpanningTree(batch.n)](Index i, Matrix& matrix) mutable {
            tree.build(matrix);
            tree.count_degrees(degrees + i * batch.n);
        };
    });
}

void linkage(const Batch& batch, const Execution& execution, Method method, Distance distance,
             double* merges) {
    const Index n = batch.n;
    each_matrix<double>(batch, for_clustering, execution, [&] {
        return [&, clustering = Linkage(n)](Index i, Matrix& matrix) mutable {
            const Dendrogram& tree = clustering.build(matrix, method, distance, matrix);
            double* out = merges + i * (n - 1) * 4;
            for (Index node = n; node <= tree.root(); ++node, out += 4) {
                out[0] = tree[node].left, out[1] = tree[node].right;
                out[2] = tree[node].height, out[3] = tree[node].size;
            }
        };
    });
}

void leaf_order(const Batch& batch, const Execution& execution, Method method, Distance distance,
                LeafOrder kind, std::int64_t* orders) {
    const Index n = batch.n;
    if (kind == LeafOrder::tree) {
        return each_matrix<double>(batch, for_clustering, execution, [&] {
            return [&, clustering = Linkage(n)](Index i, Matrix& matrix) mutable {
                const Dendrogram& tree = clustering.build(matrix, method, distance, matrix);
                std::ranges::copy(tree.leaves(), orders + i * n);
            };
        });
    }
    each_matrix<double>(batch, for_clustering, execution, [&] {
        return [&, clustering = Linkage(n), table = PathTable(n), scratch = Matrix(n)](
                   Index i, Matrix& matrix) mutable {
            const Dendrogram& tree = clustering.build(matrix, method, distance, scratch);
            table.fill(tree, matrix, distance, scratch);
            (kind == LeafOrder::optimal ? optimal_order : scipy_order)(tree, table, orders + i * n);
        };
    });
}

void cophenetic(const Batch& batch, const Execution& execution, Method method, Distance distance,
                Reals correlations) {
    const Index n = batch.n;
    each_matrix<double>(batch, for_clustering, execution, [&] {
        return [&, clustering = Linkage(n), fit = Cophenetic(n), scratch = Matrix(n)](
                   Index i, Matrix& matrix) mutable {
            const Dendrogram& tree = clustering.build(matrix, method, distance, scratch);
            fill_distances(matrix, distance, matrix);
            fit.set_distances(matrix);
            const double correlation = fit.correlation(tree, scratch);
            with_type(correlations, [&]<class T>(T* out) { out[i] = T(correlation); });
        };
    });
}

}  // namespace corrfast

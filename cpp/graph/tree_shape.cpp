#include "graph/tree_shape.hpp"

#include <cmath>
#include <numeric>

#include "graph/spanning_tree.hpp"
#include "matrix/triangle.hpp"
#include "runtime/each_matrix.hpp"

namespace corrfast {
namespace {

using Shape = std::array<double, tree_shape_size>;

class SwapEffects {
public:
    explicit SwapEffects(Index n)
        : n_(n), tree_(n), hops_(n * n), weakest_(n * n), degrees_(n), below_(n), total_hops_(n) {}

    void measure(const Square<double>& matrix, double bandwidth, float* shape, float* slopes) {
        const auto& edges = tree_.build(matrix);
        trace_paths(edges);
        Shape own{0, 0, 0, tree_.mean_hops()};
        for (const int degree : degrees_) add_degree(own, degree, 1);
        std::ranges::copy(own, shape);

        const Index pairs = n_ * (n_ - 1) / 2;
        std::fill_n(slopes, tree_shape_size * pairs, 0.0f);
        for (int i = 0; i < n_; ++i) {
            for (int j = i + 1; j < n_; ++j) {
                const Edge& rival = edges[weakest_[i * n_ + j]];
                const double lag = (rival.correlation - matrix[i][j]) / bandwidth;
                if (lag > 5 || hops_[i * n_ + j] == 1) continue;
                // Each swap is seen from both of its sides, hence the half.
                const double weight = std::exp(-lag) / (2 * bandwidth);
                const Shape change = effect_of_swap(rival, i, j);
                for (Index k = 0; k < tree_shape_size; ++k) {
                    slopes[k * pairs + packed_place(n_, i, j)] += float(weight * change[k]);
                    slopes[k * pairs + packed_place(n_, rival.parent, rival.child)] -=
                        float(weight * change[k]);
                }
            }
        }
    }

private:
    void add_degree(Shape& shape, int degree, int sign) const {
        const double share = sign / double(n_);
        shape[0] += share * (degree == 1);
        shape[1] += share * (degree == 2);
        shape[2] += share * degree * degree;
    }

    // A new asset's paths are its parent's with one more edge.
    void trace_paths(const std::vector<Edge>& edges) {
        tree_.count_degrees(degrees_.data());
        for (int e = 0; e < std::ssize(edges); ++e) {
            const auto [parent, child, correlation] = edges[e];
            for (int earlier = -1; earlier < e; ++earlier) {
                const int other = earlier < 0 ? 0 : edges[earlier].child;
                const int before = other == parent ? e : weakest_[parent * n_ + other];
                hops_[child * n_ + other] = hops_[other * n_ + child] =
                    hops_[parent * n_ + other] + 1;
                weakest_[child * n_ + other] = weakest_[other * n_ + child] =
                    edges[before].correlation < correlation ? before : e;
            }
        }
        for (Index i = 0; i < n_; ++i)
            total_hops_[i] = std::reduce(&hops_[i * n_], &hops_[i * n_] + n_, 0.0);
        std::ranges::fill(below_, 1);
        for (auto edge = edges.rbegin(); edge != edges.rend(); ++edge)
            below_[edge->parent] += below_[edge->child];
    }

    Shape effect_of_swap(const Edge& old, int i, int j) {
        if (hops_[i * n_ + old.child] < hops_[i * n_ + old.parent]) std::swap(i, j);
        Shape change{};
        // The edge's end moves within its side of the cut; paths to the `far` assets follow it.
        const auto move_end = [&](int from, int to, double far) {
            if (from == to) return;
            add_degree(change, degrees_[from], -1), add_degree(change, degrees_[from] - 1, 1);
            add_degree(change, degrees_[to], -1), add_degree(change, degrees_[to] + 1, 1);
            const double within_side =
                total_hops_[to] - total_hops_[from] - far * hops_[to * n_ + from];
            change[3] += 2 * far * within_side / double(n_ * (n_ - 1));
        };
        move_end(old.parent, i, below_[old.child]);
        move_end(old.child, j, double(n_ - below_[old.child]));
        return change;
    }

    Index n_;
    SpanningTree tree_;
    std::vector<int> hops_, weakest_;  // per pair: the path's length, and its weakest edge
    std::vector<int> degrees_, below_;
    std::vector<double> total_hops_;
};

}  // namespace

void tree_shape(const Batch& batch, const Execution& execution, double bandwidth, float* shapes,
                float* slopes) {
    const Index each = tree_shape_size * batch.n * (batch.n - 1) / 2;
    each_matrix<double>(batch, {.unit_diagonal = true, .mirror = true}, execution, [&] {
        return [&, effects = SwapEffects(batch.n)](Index i, const Square<double>& matrix) mutable {
            effects.measure(matrix, bandwidth, shapes + i * tree_shape_size, slopes + i * each);
        };
    });
}

}  // namespace corrfast

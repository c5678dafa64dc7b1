#include "graph/neighbours.hpp"

#include "graph/linkage.hpp"
#include "matrix/triangle.hpp"
#include "runtime/each_matrix.hpp"

namespace corrfast {
namespace {

constexpr Demands demands{.unit_diagonal = true, .mirror = true};

}  // namespace

void neighbours(const Batch& batch, const Execution& execution, Index size, std::int64_t* out) {
    using V = Vec<float>;
    const Index n = batch.n;
    each_matrix<float>(batch, demands, execution, [&] {
        // An insertion sort without branches, for one column per lane.
        return [&, best = Buffer<V>(size), who = Buffer<V>(size)](Index index,
                                                                  Square<float>& matrix) mutable {
            constexpr float none = -std::numeric_limits<float>::infinity();
            for (Index i = 0; i < n; ++i) matrix[i][i] = none;
            for (Index first = 0; first < n; first += lanes<float>) {
                std::ranges::fill(best, V(none));
                for (Index other = 0; other < n; ++other) {
                    const V value = load(matrix[other] + first);
                    V moving = value, mover{float(other)};
                    for (Index rank = 0; rank < size; ++rank) {
                        const V held = best[rank], holder = who[rank];
                        const auto displaced = value > held;
                        best[rank] = max(held, moving);
                        who[rank] = select(displaced, mover, holder);
                        moving = min(held, moving);
                        mover = select(displaced, holder, mover);
                    }
                }
                const auto* found = reinterpret_cast<const float*>(who.data());
                for (Index i = first; i < std::min(first + lanes<float>, n); ++i) {
                    for (Index rank = 0; rank < size; ++rank) {
                        out[(index * n + i) * size + rank] =
                            Index(found[rank * lanes<float> + i - first]);
                    }
                }
            }
        };
    });
}

void merge_steps(const Batch& batch, const Execution& execution, Method method, std::int32_t* steps,
                 float* pairs, float* heights) {
    const Index n = batch.n;
    each_matrix<double>(batch, demands, execution, [&] {
        return [&, clustering = Linkage(n)](Index index, Square<double>& matrix) mutable {
            const Dendrogram& tree = clustering.build(matrix, method, Distance::sqrt, matrix);
            std::int32_t* own = steps + index * n * (n - 1) / 2;
            for (Index step = 0; step < n - 1; ++step) {
                const auto& node = tree[n + step];
                const int *begin = &tree.leaves()[node.begin],
                          *middle = begin + tree[node.left].size;
                for (const int* a = begin; a < middle; ++a) {
                    for (const int* b = middle; b < begin + node.size; ++b) {
                        own[packed_place(n, *a, *b)] = std::int32_t(step);
                    }
                }
                pairs[index * (n - 1) + step] = float(tree[node.left].size) * tree[node.right].size;
                heights[index * (n - 1) + step] = float(node.height);
            }
        };
    });
}

}  // namespace corrfast

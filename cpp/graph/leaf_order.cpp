#include "graph/leaf_order.hpp"

#include <unordered_map>

#include "graph/first_minimum.hpp"

namespace corrfast {
namespace {

struct Pair {
    int first, second;
};

// The first pair with the least cost. costs(a, b) gives a vector of them, from b on.
template <class Costs>
Pair cheapest(Span firsts, Span seconds, Costs costs) {
    if (firsts.size() == 1 && seconds.size() == 1) return {firsts.begin, seconds.begin};
    LaneMinima minima;
    for (int a = firsts.begin; a < firsts.end; ++a) {
        for (int b = seconds.begin; b < seconds.end; b += lanes<double>) {
            const auto inside = lane_numbers<double>() < double(seconds.end - b);
            minima.offer(select(inside, costs(a, b), Vec<double>(infinity)),
                         lane_numbers<std::int64_t>() + (std::int64_t(a) << 32 | b));
        }
    }
    const Index place = minima.first().index;
    return {int(place >> 32), int(place)};
}

// SciPy keeps its table in float32, so rounding decides between nearly equal paths. This repeats
// its arithmetic for the few entries where that can matter.
class RoundedTable {
public:
    RoundedTable(const Dendrogram& tree, const PathTable& table) : tree_(tree), table_(table) {}

    // Paths that cost more than this cannot win by rounding.
    double reach(int node, double least) const {
        return least * (1 + 2.0 * tree_[node].size * epsilon<float>);
    }

    // u and w lie in different children of `node`.
    float cost(int node, int u, int w, int depth = 0) {
        if (u == w) return 0;
        if (u > w) std::swap(u, w);
        const Index key = u * tree_.n() + w;
        if (const auto known = known_.find(key); known != known_.end()) return known->second;
        if (budget_ < 0 || depth > deepest) return float(table_.cost(u, w));

        const int left = tree_[node].left, right = tree_[node].right;
        const Span lefts = far_side(tree_, left, u), rights = far_side(tree_, right, w);
        const double limit = reach(node, table_.cost(u, w));
        budget_ -= Index(lefts.size()) * rights.size();
        float least = std::numeric_limits<float>::infinity();
        for (int m = lefts.begin; m < lefts.end; ++m) {
            for (int k = rights.begin; k < rights.end; ++k) {
                if (table_.cost_via(u, m, k, w) > limit) continue;
                const float halves = cost(left, u, m, depth + 1) + cost(right, k, w, depth + 1);
                least = std::min(least, float(halves + table_.distance(m, k)));
            }
        }
        return known_[key] = least;
    }

private:
    // A matrix full of ties would take quartic time and a deep stack; past these limits the exact
    // costs decide.
    static constexpr int deepest = 256;
    Index budget_ = 10'000'000;

    const Dendrogram& tree_;
    const PathTable& table_;
    std::unordered_map<Index, float> known_;
};

Pair best_ends(const Dendrogram& tree, const PathTable& table, int node) {
    return cheapest(span_of(tree, tree[node].left), span_of(tree, tree[node].right),
                    [&](int u, int w) { return table.costs(u, w); });
}

Pair best_rounded_ends(const Dendrogram& tree, const PathTable& table, RoundedTable& rounded,
                       int node) {
    const Span lefts = span_of(tree, tree[node].left), rights = span_of(tree, tree[node].right);
    const Pair best = best_ends(tree, table, node);
    const double limit = rounded.reach(node, table.cost(best.first, best.second));
    Index rivals = 0;
    for (int u = lefts.begin; u < lefts.end; ++u) {
        for (int w = rights.begin; w < rights.end; ++w) rivals += table.cost(u, w) <= limit;
    }
    if (rivals == 1) return best;
    return cheapest(lefts, rights, [&](int u, int w) {
        std::array<double, lanes<double>> costs;
        for (int k = w; double& cost : costs) {
            cost =
                k < rights.end && table.cost(u, k) <= limit ? rounded.cost(node, u, k) : infinity;
            ++k;
        }
        return load(costs.data());
    });
}

// A node's place in the new order, passed from parents to children.
struct Placement {
    int position = 0;
    bool reversed = false;  // the right child comes first
};

void place_children(const Dendrogram& tree, int node, std::vector<Placement>& placements) {
    const auto [position, reversed] = placements[node];
    const int first = reversed ? tree[node].right : tree[node].left;
    const int second = reversed ? tree[node].left : tree[node].right;
    placements[first].position = position;
    placements[second].position = position + tree[first].size;
}

void write_order(const Dendrogram& tree, const std::vector<Placement>& placements,
                 std::int64_t* order) {
    for (Index asset = 0; asset < tree.n(); ++asset) order[placements[asset].position] = asset;
}

bool in_right_child(const Dendrogram& tree, int node, int leaf) {
    return node >= tree.n() && leaf >= tree[tree[node].right].begin;
}

}  // namespace

void optimal_order(const Dendrogram& tree, const PathTable& table, std::int64_t* order) {
    std::vector<Placement> placements(tree.root() + 1);
    std::vector<Pair> ends(tree.root() + 1);  // the first and last leaf of each node's path
    if (tree.n() > 1) ends[tree.root()] = best_ends(tree, table, tree.root());
    for (int node = tree.root(); node >= tree.n(); --node) {
        const int u = ends[node].first, w = ends[node].second;
        int first = tree[node].left, second = tree[node].right;
        placements[node].reversed = in_right_child(tree, node, u);
        if (placements[node].reversed) std::swap(first, second);
        const Pair joint = cheapest(far_side(tree, first, u), far_side(tree, second, w),
                                    [&](int m, int k) { return table.costs_via(u, m, k, w); });
        ends[first] = {u, joint.first};
        ends[second] = {joint.second, w};
        place_children(tree, node, placements);
    }
    write_order(tree, placements, order);
}

void scipy_order(const Dendrogram& tree, const PathTable& table, std::int64_t* order) {
    std::vector<Placement> placements(tree.root() + 1);
    RoundedTable rounded(tree, table);
    for (int node = tree.root(); node >= tree.n(); --node) {
        // Flipping a node reverses everything under it.
        const int left = tree[node].left, right = tree[node].right;
        const auto [u, w] = best_rounded_ends(tree, table, rounded, node);
        const bool reversed = placements[node].reversed;
        placements[left].reversed = reversed != in_right_child(tree, left, u);
        placements[right].reversed = reversed == in_right_child(tree, right, w);
        place_children(tree, node, placements);
    }
    write_order(tree, placements, order);
}

}  // namespace corrfast

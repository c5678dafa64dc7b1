#include "graph/cophenetic.hpp"

#include <cmath>

namespace corrfast {
namespace {

using V = Vec<double>;

double pairs_across(const Dendrogram& tree, Index node) {
    return double(tree[tree[node].left].size) * tree[tree[node].right].size;
}

// The sum of map(entry) over the strict lower triangle.
template <class Map>
double sum_pairs(const Square<double>& matrix, Map map) {
    V total(0.0);
    for (Index i = 1; i < matrix.n(); ++i) {
        const Index whole = i - i % lanes<double>;
        const auto inside = lane_numbers<double>() < double(i - whole);
        V row_sum = select(inside, map(load(matrix[i] + whole)), V(0.0));
        for (Index j = 0; j < whole; j += lanes<double>) row_sum += map(load(matrix[i] + j));
        total += row_sum;
    }
    return reduce_add(total);
}

}  // namespace

Cophenetic::Cophenetic(Index n) : n_(n), excesses_(2 * n - 1), row_sums_(2 * n - 1) {}

void Cophenetic::set_distances(const Square<double>& distances) {
    distances_ = &distances;
    if (n_ < 2) return;
    // Summing offsets from one entry makes the mean of equal distances exact.
    const double origin = distances[1][0], pairs = double(n_ * (n_ - 1) / 2);
    const double mean = origin + sum_pairs(distances, [&](V d) { return d - origin; }) / pairs;
    spread_ = sum_pairs(distances, [&](V d) { return (d - mean) * (d - mean); });
    mean_ = mean;
}

double Cophenetic::correlation(const Dendrogram& tree, Square<double>& scratch) {
    // row_sums_[node][j] is the total distance from the node's assets to asset j.
    const Index width = scratch.width();
    for (Index asset = 0; asset < n_; ++asset) row_sums_[asset] = (*distances_)[asset];
    Index rows_used = 0;
    for (Index node = n_; node <= tree.root(); ++node) {
        int small = tree[node].left, large = tree[node].right;
        if (tree[small].size > tree[large].size) std::swap(small, large);
        const double *to_small = row_sums_[small], *to_large = row_sums_[large];
        const int* members = &tree.leaves()[tree[small].begin];
        double across = 0;
        for (int i = 0; i < tree[small].size; ++i) across += to_large[members[i]];
        excesses_[node] = across - mean_ * pairs_across(tree, node);

        double* sums = large < n_ ? scratch[rows_used++] : const_cast<double*>(to_large);
        for (Index j = 0; j < width; j += lanes<double>) {
            store(sums + j, load(to_small + j) + load(to_large + j));
        }
        row_sums_[node] = sums;
    }
    return from_excesses(tree);
}

double Cophenetic::of_average_linkage(const Dendrogram& tree) {
    for (Index node = n_; node <= tree.root(); ++node) {
        excesses_[node] = (tree[node].height - mean_) * pairs_across(tree, node);
    }
    return from_excesses(tree);
}

double Cophenetic::from_excesses(const Dendrogram& tree) const {
    if (n_ < 3 || spread_ == 0 || tree[n_].height == tree[tree.root()].height) return not_a_number;
    double mean_height = 0;
    for (Index node = n_; node <= tree.root(); ++node) {
        mean_height += tree[node].height * pairs_across(tree, node);
    }
    mean_height /= double(n_ * (n_ - 1) / 2);
    double covariance = 0, height_spread = 0;
    for (Index node = n_; node <= tree.root(); ++node) {
        const double deviation = tree[node].height - mean_height;
        covariance += deviation * excesses_[node];
        height_spread += deviation * deviation * pairs_across(tree, node);
    }
    return std::clamp(covariance / std::sqrt(spread_ * height_spread), -1.0, 1.0);
}

}  // namespace corrfast

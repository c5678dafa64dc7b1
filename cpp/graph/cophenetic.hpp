#pragma once

#include "graph/dendrogram.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// Pearson correlation, over all pairs of assets, of distance and the height at which they merge.
class Cophenetic {
public:
    explicit Cophenetic(Index n);

    // Comes first, and serves any number of trees on these distances.
    void set_distances(const Square<double>& distances);

    // NaN where the distances or the heights are all equal. It overwrites `scratch`.
    double correlation(const Dendrogram& tree, Square<double>& scratch);

    // Average linkage needs no sums: a height is already the mean distance across its merge.
    double of_average_linkage(const Dendrogram& tree);

private:
    double from_excesses(const Dendrogram& tree) const;

    Index n_;
    const Square<double>* distances_ = nullptr;
    double mean_ = 0, spread_ = 0;  // spread: the sum of squared deviations
    std::vector<double> excesses_;  // per merge, the sum of (distance - mean) across it
    std::vector<const double*> row_sums_;
};

}  // namespace corrfast

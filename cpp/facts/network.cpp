#include "facts/network.hpp"

#include "graph/distance.hpp"

namespace corrfast {

NetworkFacts::NetworkFacts(Index n)
    : spanning_tree_(n), linkage_(n), cophenetic_(n), distances_(n), degrees_(n) {}

void NetworkFacts::measure(Square<double>& correlations, Features& features) {
    const auto n = double(correlations.n());
    const auto& edges = spanning_tree_.build(correlations);
    double total = 0;
    for (const Edge& edge : edges) total += edge.correlation;
    spanning_tree_.count_degrees(degrees_.data());
    features.mst_mean_corr = total / (n - 1);
    features.mst_leaf_share = double(std::ranges::count(degrees_, 1)) / n;
    features.mst_max_degree = std::ranges::max(degrees_);
    features.mst_mean_hops = spanning_tree_.mean_hops();

    // Each step spends a matrix that the later ones no longer need.
    fill_distances(correlations, Distance::sqrt, distances_);
    cophenetic_.set_distances(distances_);
    Square<double>& scratch = correlations;
    features.cophenetic_ward = cophenetic_.correlation(
        linkage_.build(correlations, Method::ward, Distance::sqrt, scratch), scratch);
    features.cophenetic_single =
        cophenetic_.correlation(linkage_.single(edges, Distance::sqrt), scratch);
    features.cophenetic_average =
        cophenetic_.of_average_linkage(linkage_.by_chain(distances_, Method::average));
}

}  // namespace corrfast

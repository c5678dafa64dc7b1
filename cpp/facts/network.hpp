#pragma once

#include "facts/features.hpp"
#include "graph/cophenetic.hpp"
#include "graph/linkage.hpp"

namespace corrfast {

// The spanning tree's shape and the fit of three hierarchies.
class NetworkFacts {
public:
    explicit NetworkFacts(Index n);

    // It overwrites `correlations`, which is exactly symmetric.
    void measure(Square<double>& correlations, Features& features);

    const std::vector<int>& degrees() const { return degrees_; }

private:
    SpanningTree spanning_tree_;
    Linkage linkage_;
    Cophenetic cophenetic_;
    Square<double> distances_;
    std::vector<int> degrees_;
};

}  // namespace corrfast

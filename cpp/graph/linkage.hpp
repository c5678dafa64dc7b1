#pragma once

#include "graph/dendrogram.hpp"
#include "graph/options.hpp"
#include "graph/spanning_tree.hpp"

namespace corrfast {

// Agglomerative clustering, with SciPy's algorithms (Müllner, 2011) and so with its tie rules.
class Linkage {
public:
    explicit Linkage(Index n);

    // `correlations` is exactly symmetric. `scratch` is overwritten, and may be the same matrix.
    const Dendrogram& build(const Square<double>& correlations, Method method, Distance distance,
                            Square<double>& scratch);

    const Dendrogram& single(const std::vector<Edge>& spanning_edges, Distance distance);

    // For the other methods. It overwrites `distances`, which Ward takes squared.
    const Dendrogram& by_chain(Square<double>& distances, Method method);

private:
    struct Cluster {
        int slot, born;
    };

    template <Method method>
    void follow_chain(Square<double>& distances);
    void announce(Square<double>& distances, int x, int y, int step);
    double* current_row(Square<double>& distances, int slot, int step);

    Index n_;
    Dendrogram tree_;
    SpanningTree spanning_tree_;
    Buffer<double> sizes_, floor_;
    std::vector<int> chain_, seen_until_;
    std::vector<int> live_, place_of_;  // the live slots in any order, and where each stands there
    std::vector<char> in_chain_;
    std::vector<Cluster> merged_;  // the live clusters of several assets, oldest first
};

}  // namespace corrfast

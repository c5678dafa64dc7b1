#pragma once

#include "facts/features.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// Moments and exact percentiles of the entries above the diagonal.
class EntryFacts {
public:
    explicit EntryFacts(Index n);
    void measure(const Square<double>& correlations, Features& features);

    // A histogram from -1 to 1 of the entries just measured; its end bins take any beyond.
    void count(std::int32_t* counts, Index bins);

private:
    void find_percentiles(double lowest, double highest, Features& features);

    Index size_, buckets_;
    Buffer<double> entries_, gathered_;
    Buffer<std::int32_t> bucket_of_;
    std::vector<Index> counts_, slots_;
};

}  // namespace corrfast

#pragma once

#include "portfolio/kernels.hpp"
#include "runtime/loader.hpp"
#include "runtime/parallel.hpp"

namespace corrfast {

template <class T>
bool has_unit_diagonal(Rows<T> matrix, double tolerance) {
    for (Index i = 0; i < matrix.n; ++i) {
        if (!(std::abs(double(matrix[i][i]) - 1) <= tolerance)) return false;
    }
    return true;
}

// Reads either form of a covariance matrix as correlations and inverse volatilities.
class RiskLoader {
public:
    RiskLoader(const Batch& batch, Volatilities volatilities);

    // Exactly symmetric. An asset without variance correlates with no other.
    Square<double>& load(Index index);

    // Padded with zeros, and scaled so that the largest is 1; zero for an asset without variance.
    const double* inverse_vols() const { return inverse_vols_.data(); }
    Index riskless_assets() const { return riskless_; }

private:
    void standardise(Index index, Square<double>& matrix);

    Batch batch_;
    Volatilities volatilities_;
    Loader<double> loader_;
    Buffer<double> inverse_vols_;
    Index riskless_ = 0;
};

// `make_allocator` runs once on each thread, and returns an object with allocate(begin, end, all
// the weights).
template <class T, class MakeAllocator>
void allocate_each(const Batch& batch, const Execution& execution, T* weights,
                   MakeAllocator make_allocator) {
    parallel_ranges(execution, batch.count, grain_for(batch.n), [&] {
        return [&, allocator = make_allocator()](Index begin, Index end) mutable {
            allocator.allocate(begin, end, weights);
        };
    });
}

}  // namespace corrfast

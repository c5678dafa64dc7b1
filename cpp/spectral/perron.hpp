#pragma once

#include <optional>

#include "spectral/eigensolver.hpp"

namespace corrfast {

// The largest eigenpair by Lanczos iteration, for matrices where it provably stands apart, as the
// market mode does.
template <class T>
class PerronIteration {
public:
    explicit PerronIteration(Index n);

    // Returns the eigenvalue and writes the oriented vector, or returns nothing.
    std::optional<T> run(const Square<T>& matrix, T magnitude, T* vector);

private:
    static constexpr Index most_steps = 40;

    T* basis(Index step) { return basis_.data() + step * width_; }
    double refine_ritz_pair(Index last, double& value);

    Index n_, width_;
    Buffer<T> basis_;
    std::array<double, most_steps> alpha_, beta_, inverse_beta_, ritz_;
};

// The oriented last column of a full decomposition.
template <class T>
void copy_perron_vector(const Spectrum<T>& spectrum, Index n, T* vector);

}  // namespace corrfast

#pragma once

#include "runtime/square.hpp"

namespace corrfast {

// Overwrites the upper triangle of A with U, where A = U' U, and spoils the lower one. It gives up,
// with false, at the first pivot (a squared diagonal entry of U) that is not above `least_pivot`.
template <class T>
bool factorise(Square<T>& matrix, double least_pivot = 0);

// x = A^-1 x, from the factor. `x` is padded with zeros.
template <class T>
void solve(const Square<T>& factor, T* x);

// Whether every eigenvalue is above `floor`. It spoils the matrix.
template <class T>
bool exceeds(Square<T>& matrix, double floor) {
    for (Index i = 0; i < matrix.n(); ++i) matrix[i][i] -= T(floor);
    return factorise(matrix);
}

// A factor in float32 takes half the time, which pays for the conversion from this size on.
inline constexpr Index least_for_single = 64;

// The tiles that `factorise` reads, with their padding.
inline void round_upper(const Square<double>& from, Square<float>& to) {
    for (Index i = 0; i < from.n(); ++i) {
        const Index first = i - i % lanes<float>;
        store(to[i] + to.width() - lanes<float>, Vec<float>(0));
        std::copy(from[i] + first, from[i] + from.width(), to[i] + first);
    }
    std::fill(to[to.n()], to[to.width()], 0.0f);
}

}  // namespace corrfast

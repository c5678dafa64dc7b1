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

// map(i, j, entry) on the tiles that `factorise` reads, with their padding.
template <class T, class Map>
void round_upper(Rows<T> from, Square<float>& to, Map map) {
    const Index n = from.n;
    for (Index i = 0; i < n; ++i) {
        const T* source = from[i];
        float* row = to[i];
        store(row + to.width() - lanes<float>, Vec<float>(0));
#pragma omp simd
        for (Index j = i - i % lanes<float>; j < n; ++j) row[j] = float(map(i, j, source[j]));
    }
    std::fill(to[n], to[to.width()], 0.0f);
}

}  // namespace corrfast

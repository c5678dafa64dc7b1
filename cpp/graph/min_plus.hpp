#pragma once

#include "runtime/simd.hpp"

namespace corrfast {

// out[i][j] = min over k of a[i][k] + b[k][j], for matrices of one stride. Rows of `b` are read and
// rows of `out` written in whole vectors, past `columns`.
struct MinPlusProduct {
    const double *a, *b;
    double* out;
    Index stride, rows, inner, columns;

    void run() const {
        Index j = 0;
        for (; j + lanes<double> < columns; j += 2 * lanes<double>) strip<2>(j);
        if (j < columns) strip<1>(j);
    }

private:
    template <Index vectors>
    void strip(Index j) const {
        Index i = 0;
        for (; i + 4 <= rows; i += 4) tile<4, vectors>(i, j);
        if (i + 2 <= rows) tile<2, vectors>(i, j), i += 2;
        if (i < rows) tile<1, vectors>(i, j);
    }

    template <Index height, Index vectors>
    void tile(Index i, Index j) const {
        using V = Vec<double>;
        std::array<V, height * vectors> least;
        least.fill(V(infinity));
        const double *left = a + i * stride, *right = b + j;
        for (Index k = 0; k < inner; ++k, right += stride) {
            unroll<height>([&](Index r) {
                const V step(left[r * stride + k]);
                unroll<vectors>([&](Index v) {
                    V& best = least[r * vectors + v];
                    best = min(best, step + load(right + v * lanes<double>));
                });
            });
        }
        double* corner = out + i * stride + j;
        const Index row_step = stride;
        unroll<height * vectors>([&](Index t) {
            store(corner + t / vectors * row_step + t % vectors * lanes<double>, least[t]);
        });
    }
};

}  // namespace corrfast

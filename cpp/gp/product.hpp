#pragma once

#include "runtime/simd.hpp"

namespace corrfast::gp {

// Entry (row, k) of a left operand, which may be transposed.
struct Scalars {
    const double* data;
    Index row_stride, depth_stride;
};

template <class T>
struct Rows {
    T* data;
    Index stride;
};

enum class Write { set, add };

namespace detail {

template <Write write>
struct Product {
    Index rows, depth, columns;
    Scalars left;
    Rows<const double> right;
    Rows<double> out;

    // Strips of `vectors`, then narrower ones for what is left.
    template <Index height, Index vectors>
    [[gnu::always_inline]] void from_column(Index column) const {
        for (; column + vectors * lanes<double> <= columns; column += vectors * lanes<double>)
            from_row<height, vectors>(0, column);
        if constexpr (vectors > 1) from_column<height, (vectors + 1) / 2>(column);
    }

    template <Index height, Index vectors>
    [[gnu::always_inline]] void from_row(Index row, Index column) const {
        for (; row + height <= rows; row += height) tile<height, vectors>(row, column);
        if constexpr (height > 1) from_row<height - 1, vectors>(row, column);
    }

    template <Index height, Index vectors>
    [[gnu::always_inline]] void tile(Index row, Index column) const {
        constexpr Index width = lanes<double>;
        double* corner = out.data + row * out.stride + column;
        Vec<double> sums[height][vectors];
#pragma GCC unroll 32
        for (Index i = 0; i < height * vectors; ++i) {
            const Index r = i / vectors, v = i % vectors;
            sums[r][v] = write == Write::add ? load(corner + r * out.stride + v * width) : 0;
        }
        const double *entries = left.data + row * left.row_stride, *across = right.data + column;
        for (Index k = 0; k < depth; ++k, entries += left.depth_stride, across += right.stride) {
#pragma GCC unroll 32
            for (Index i = 0; i < height * vectors; ++i) {
                const Index r = i / vectors, v = i % vectors;
                sums[r][v] = fma(Vec<double>(entries[r * left.row_stride]),
                                 load(across + v * width), sums[r][v]);
            }
        }
#pragma GCC unroll 32
        for (Index i = 0; i < height * vectors; ++i)
            store(corner + i / vectors * out.stride + i % vectors * width,
                  sums[i / vectors][i % vectors]);
    }
};

}  // namespace detail

// out = or += left * right, with `columns` padded. These products are too thin to repay the packing
// that a general one does. Each shape of tile has enough sums to hide the latency of an addition.
template <Write write>
[[gnu::always_inline]] inline void product(Index rows, Index depth, Index columns, Scalars left,
                                           Rows<const double> right, Rows<double> out) {
    const detail::Product<write> task{rows, depth, columns, left, right, out};
    if (rows == 1) {
        task.template from_column<1, 8>(0);
    } else {
        task.template from_column<3, 3>(0);
    }
}

}  // namespace corrfast::gp

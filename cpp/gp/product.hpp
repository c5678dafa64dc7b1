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

template <Write write, Index height, Index vectors>
[[gnu::always_inline]] inline void product_tile(Index row, Index column, Index depth, Scalars left,
                                                Rows<const double> right, Rows<double> out) {
    constexpr Index width = lanes<double>;
    const auto target = [&](Index i) {
        return out.data + (row + i / vectors) * out.stride + column + i % vectors * width;
    };
    std::array<Vec<double>, height * vectors> sums;
    unroll<height * vectors>(
        [&](Index i) { sums[i] = write == Write::add ? load(target(i)) : Vec<double>(0); });
    for (Index k = 0; k < depth; ++k) {
        std::array<Vec<double>, vectors> across;
        unroll<vectors>(
            [&](Index v) { across[v] = load(right.data + k * right.stride + column + v * width); });
        unroll<height>([&](Index r) {
            const Vec<double> entry(left.data[(row + r) * left.row_stride + k * left.depth_stride]);
            unroll<vectors>([&](Index v) {
                sums[r * vectors + v] = fma(entry, across[v], sums[r * vectors + v]);
            });
        });
    }
    unroll<height * vectors>([&](Index i) { store(target(i), sums[i]); });
}

template <Write write, Index vectors>
[[gnu::always_inline]] inline void product_strip(Index rows, Index column, Index depth,
                                                 Scalars left, Rows<const double> right,
                                                 Rows<double> out) {
    Index row = 0;
    for (; row + 3 <= rows; row += 3)
        product_tile<write, 3, vectors>(row, column, depth, left, right, out);
    if (rows - row == 2) product_tile<write, 2, vectors>(row, column, depth, left, right, out);
    if (rows - row == 1) product_tile<write, 1, vectors>(row, column, depth, left, right, out);
}

}  // namespace detail

// out = or += left * right, with `columns` padded. These products are too thin to repay the packing
// that a general one does.
template <Write write>
[[gnu::always_inline, gnu::flatten]] inline void product(Index rows, Index depth, Index columns,
                                                         Scalars left, Rows<const double> right,
                                                         Rows<double> out) {
    constexpr Index width = lanes<double>;
    Index column = 0;
    for (; column + 3 * width <= columns; column += 3 * width)
        detail::product_strip<write, 3>(rows, column, depth, left, right, out);
    if (columns - column == 2 * width)
        detail::product_strip<write, 2>(rows, column, depth, left, right, out);
    if (columns - column == width)
        detail::product_strip<write, 1>(rows, column, depth, left, right, out);
}

}  // namespace corrfast::gp

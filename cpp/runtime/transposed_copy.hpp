#pragma once

#include "runtime/simd.hpp"

namespace corrfast {

// to[j][i] = from[i][j], for `rows` x `columns` entries. Each has contiguous rows, a stride apart.
template <class Source, class T>
void copy_transposed(const Source* from, Index from_stride, Index rows, Index columns, T* to,
                     Index to_stride) {
    constexpr Index step = lanes<T>, run = 64;  // rows that stay in cache
    if (rows < step || columns < step) {
        for (Index i = 0; i < rows; ++i) {
            for (Index j = 0; j < columns; ++j)
                to[j * to_stride + i] = T(from[i * from_stride + j]);
        }
        return;
    }
    // The last tile in each direction overlaps the one before it.
    for (Index start = 0; start < rows; start += run) {
        for (Index column = 0; column < columns; column += step) {
            const Index j = std::min(column, columns - step);
            for (Index row = start; row < std::min(start + run, rows); row += step) {
                const Index i = std::min(row, rows - step);
                Tile<T> tile;
                unroll<step>(
                    [&](Index r) { tile[r] = load_as<T>(from + (i + r) * from_stride + j); });
                transpose<T>(tile);
                store_tile(to + j * to_stride + i, to_stride, tile);
            }
        }
    }
}

}  // namespace corrfast

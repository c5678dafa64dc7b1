#pragma once

#include "matrix/product.hpp"

namespace corrfast {

// Takes eigenvectors of the tridiagonal matrix back through the reflectors of `RowHouseholder`.
// A block of reflectors is I - V' Y, which makes the work two products.
template <class T>
class Reflections {
public:
    explicit Reflections(Index n)
        : n_(n),
          y_(block * padded<T>(n)),
          y_columns_(padded<T>(n), n),
          panel_(padded<T>(n) * panel),
          projections_(block * panel) {}

    // `vector(i)` is a padded row; it becomes column i of `out`. This spoils `reflectors`.
    template <class Vector>
    void apply(Square<T>& reflectors, const T* taus, Vector vector, T* out) {
        const Index count = n_ - 1, width = reflectors.width();
        for (Index first = 0; first < count; first += block) form_block(reflectors, taus, first);
        const Operand<T> v = Operand<T>::by_rows(reflectors), y = y_columns_.operand();
        const Operand<T> columns{panel_.data(), panel, lanes<T>},
            projections{projections_.data(), panel, lanes<T>};
        for (Index left = 0; left < n_; left += panel) {
            const Index size = std::min(panel, n_ - left);
            for (Index j = 0; j < size; j += lanes<T>) {
                for (Index i = 0; i < width; i += lanes<T>) {
                    Tile<T> tile;
                    unroll<lanes<T>>([&](Index r) {
                        tile[r] = load(vector(std::min(left + j + r, n_ - 1)) + i);
                    });
                    transpose<T>(tile);
                    store_tile(&panel_[i * panel + j], panel, tile);
                }
            }
            for (Index first = round_up(count, block) - block; first >= 0; first -= block) {
                const Index depth = std::min(block, count - first);
                for (Index i = first; i < first + depth; ++i) {  // the output is far away
                    for (Index j = 0; j < size; j += cache_line / sizeof(T))
                        __builtin_prefetch(out + i * n_ + left + j, 1, 2);
                }
                const Operand<T> own{y.at(first, first), y.row_step, y.strip_step};
                Product<T>{own,     columns.from_row(first), n_ - first,
                           nullptr, projections_.data(),     panel}
                    .on({0, depth, 0, size});
                Product<T, Sign::minus>{v.from_row(first), projections,   depth,
                                        panel_.data(),     panel_.data(), panel}
                    .on({first, n_, 0, size});
            }
            for (Index i = 0; i < n_; ++i)
                std::copy_n(&panel_[i * panel], size, out + i * n_ + left);
        }
    }

private:
    static constexpr Index block = 16, panel = 12 * lanes<T>;

    // The last reflector acts first, so y_r = tau_r (v_r - sum over later s of (v_r . v_s) y_s).
    void form_block(Square<T>& reflectors, const T* taus, Index first) {
        const Index depth = std::min(block, n_ - 1 - first), size = reflectors.width() - first;
        std::fill(y_.begin() + depth * size, y_.begin() + block * size, T(0));
        for (Index r = depth - 1; r >= 0; --r) {
            T *v = reflectors[first + r] + first, *y = &y_[r * size];
            std::fill_n(v, r + 1, T(0));
            set_multiple(y, taus[first + r], v, size);
            for (Index s = r + 1; s < depth; ++s) {
                const T overlap = dot(v, reflectors[first + s] + first, size);
                add_multiple(y, -taus[first + r] * overlap, &y_[s * size], size);
            }
        }
        for (Index r = 0; r < depth; r += lanes<T>) {
            for (Index i = 0; i < size; i += lanes<T>) {
                store_tile(y_columns_.at(first + i, first + r), lanes<T>,
                           load_transposed(&y_[r * size + i], size));
            }
        }
    }

    Index n_;
    Buffer<T> y_;
    Strips<T> y_columns_;
    Buffer<T> panel_, projections_;
};

}  // namespace corrfast

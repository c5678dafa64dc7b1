#pragma once

#include <algorithm>
#include <cmath>

#include "runtime/square.hpp"

namespace corrfast {

// gram = base + X' X on the tiles on and below the diagonal. X has a row per day, with the stride
// of `gram`. The two matrices may be one.
template <class T>
class GramProduct {
public:
    static void add(const T* rows, Index days, const Square<T>& base, Square<T>& gram) {
        // Days go in runs short enough for the columns in use to stay in cache.
        constexpr Index run = 256;
        const Square<T>* from = &base;
        Index first = 0;
        do {
            add_run(rows + first * gram.stride(), std::min(run, days - first), *from, gram);
            from = &gram;
        } while ((first += run) < days);
    }

private:
    static constexpr Index height = std::min<Index>(lanes<T>, vector_registers / 4);

    static void add_run(const T* rows, Index days, const Square<T>& base, Square<T>& gram) {
        for (Index i = 0; i < gram.n(); i += height) {
            const Index end = padded<T>(i + height);
            Index j = 0;
            for (; j + 3 * lanes<T> <= end; j += 3 * lanes<T>)
                tile<3>(rows, days, i, j, base, gram);
            if (end - j == 2 * lanes<T>) tile<2>(rows, days, i, j, base, gram);
            if (end - j == lanes<T>) tile<1>(rows, days, i, j, base, gram);
        }
    }

    template <Index vectors>
    static void tile(const T* rows, Index days, Index i, Index j, const Square<T>& base,
                     Square<T>& gram) {
        const Index stride = gram.stride();
        const auto offset = [&](Index t) { return t / vectors * stride + t % vectors * lanes<T>; };
        std::array<Vec<T>, height * vectors> sums;
        const T* from = base[i] + j;
        unroll<height * vectors>([&](Index t) { sums[t] = load(from + offset(t)); });
        for (const T* end = rows + days * stride; rows < end; rows += stride) {
            std::array<Vec<T>, vectors> columns;
            unroll<vectors>([&](Index v) { columns[v] = load(rows + j + v * lanes<T>); });
            unroll<height>([&](Index r) {
                const Vec<T> entry(rows[i + r]);
                unroll<vectors>([&](Index v) {
                    sums[r * vectors + v] = fma(entry, columns[v], sums[r * vectors + v]);
                });
            });
        }
        T* to = gram[i] + j;
        unroll<height * vectors>([&](Index t) { store(to + offset(t), sums[t]); });
    }
};

// Turns a lower-triangular Gram matrix into a full correlation matrix: exactly symmetric, within
// [-1, 1] and with a unit diagonal. A series of length zero gets NaN. `scales` is padded scratch.
template <class T>
void normalise_gram(Square<T>& gram, T* scales) {
    const Index n = gram.n(), stride = gram.stride();
    constexpr T undefined = std::numeric_limits<T>::quiet_NaN();
    for (Index i = 0; i < n; ++i)
        scales[i] = gram[i][i] > 0 ? 1 / std::sqrt(gram[i][i]) : undefined;
    for (Index i = 0; i < n; i += lanes<T>) {
        for (Index j = 0; j <= i; j += lanes<T>) {
            Tile<T> tile = load_tile(gram[i] + j, stride);
            unroll<lanes<T>>([&](Index r) {
                const Vec<T> entries = tile[r] * (load(scales + j) * scales[i + r]);
                tile[r] = select(abs(entries) > T(1), copysign(Vec<T>(1), entries), entries);
            });
            store_tile(gram[i] + j, stride, tile);
            transpose<T>(tile);
            if (j < i) store_tile(gram[j] + i, stride, tile);
        }
    }
    for (Index i = 0; i < n; ++i) gram[i][i] = std::isnan(scales[i]) ? undefined : T(1);
}

}  // namespace corrfast

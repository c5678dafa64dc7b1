#pragma once

#include <algorithm>
#include <cmath>

#include "runtime/square.hpp"

namespace corrfast {

enum class Sign { plus, minus };

// gram = base + X' X, or minus it, on some tiles. X has a row per day, with the stride of `gram`.
// The two matrices may be one.
template <class T, Sign sign = Sign::plus>
class GramProduct {
public:
    static constexpr Index height = std::min<Index>(lanes<T>, vector_registers / 4);

    // On and below the diagonal.
    static void add(const T* rows, Index days, const Square<T>& base, Square<T>& gram) {
        // Days go in runs short enough for the columns in use to stay in cache.
        constexpr Index run = 256;
        const Square<T>* from = &base;
        Index first = 0;
        do {
            for (Index i = 0; i < gram.n(); i += height) {
                add_band(rows + first * gram.stride(), std::min(run, days - first), i, 0,
                         padded<T>(i + height), *from, gram);
            }
            from = &gram;
        } while ((first += run) < days);
    }

    // On and above the diagonal, from row `first` on; a strip of columns at a time, for the cache.
    static void add_upper(const T* rows, Index days, Index first, Square<T>& gram) {
        constexpr Index strip = 192;
        for (Index begin = first; begin < gram.n(); begin += strip) {
            const Index end = std::min(begin + strip, gram.width());
            for (Index i = first; i < std::min(end, gram.n()); i += height) {
                add_band(rows, days, i, std::max(begin, i - i % lanes<T>), end, gram, gram);
            }
        }
    }

    // On rows [i, i + height) and columns [j, end).
    static void add_band(const T* rows, Index days, Index i, Index j, Index end,
                         const Square<T>& base, Square<T>& gram) {
        for (; j + 3 * lanes<T> <= end; j += 3 * lanes<T>) tile<3>(rows, days, i, j, base, gram);
        if (end - j == 2 * lanes<T>) tile<2>(rows, days, i, j, base, gram);
        if (end - j == lanes<T>) tile<1>(rows, days, i, j, base, gram);
    }

private:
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
                    Vec<T>& sum = sums[r * vectors + v];
                    sum = sign == Sign::plus ? fma(entry, columns[v], sum)
                                             : fnma(entry, columns[v], sum);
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
    const Index n = gram.n();
    constexpr T undefined = std::numeric_limits<T>::quiet_NaN();
    for (Index i = 0; i < n; ++i)
        scales[i] = gram[i][i] > 0 ? 1 / std::sqrt(gram[i][i]) : undefined;
    map_lower(gram, [&](Index i, Index j, Vec<T> products) {
        const Vec<T> entries = products * (load(scales + j) * scales[i]);
        return select(abs(entries) > T(1), copysign(Vec<T>(1), entries), entries);
    });
    for (Index i = 0; i < n; ++i) gram[i][i] = std::isnan(scales[i]) ? undefined : T(1);
}

}  // namespace corrfast

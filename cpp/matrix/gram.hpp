#pragma once

#include <algorithm>
#include <cmath>

#include "matrix/product.hpp"

namespace corrfast {

// gram = base + X' X, on and below the diagonal. X has a row per day. The base may be `gram`, or
// null for zero.
template <class T>
void add_gram(Operand<T> x, Index days, const Square<T>* base, Square<T>& gram) {
    Product<T>{x, x, days, base ? (*base)[0] : nullptr, gram[0], gram.stride()}.on(
        {0, gram.n(), 0, gram.n(), Region::lower});
}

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

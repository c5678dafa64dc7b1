#pragma once

#include "spectral/householder.hpp"

namespace corrfast {

// Householder reduction of a lone matrix, with the SIMD lanes along its rows. Like `Householder`
// it fuses each update into the next product. Row k is left holding reflector k, from the 1 in
// column k + 1 on.
template <class T>
class RowHouseholder {
public:
    explicit RowHouseholder(Index n)
        : v_(padded<T>(n)), w_(v_.size()), u_(v_.size()), product_(v_.size()) {}

    // It reads the tiles on and above the diagonal, whose largest entry is about 1.
    void reduce(Square<T>& matrix, T* diagonal, T* off_diagonal, T* taus) {
        [[maybe_unused]] const FlushDenormals flush;
        const Index n = matrix.n(), width = matrix.width();
        Lookahead& lookahead = Lookahead::of_this_thread();
        for (auto* vector : {&v_, &w_}) std::ranges::fill(*vector, T(0));
        for (Index k = 0; k < n; ++k) {  // A -= v w' + w v' is pending
            const Index first = k - k % lanes<T>, size = width - first;
            T *row = matrix[k], *u = u_.data(), *product = product_.data();
            add_multiple(row + first, -v_[k], &w_[first], size);
            add_multiple(row + first, -w_[k], &v_[first], size);
            diagonal[k] = row[k];
            if (k + 1 == n) break;

            lookahead.pull(n * sizeof(T));
            const T alpha = row[k + 1];
            std::fill(row + first, row + k + 2, T(0));
            const T tail = dot(row + first, row + first, size);
            const bool skip = tail < negligible_square<T>;
            const T beta = skip ? alpha : -std::copysign(std::sqrt(alpha * alpha + tail), alpha);
            const T tau = taus[k] = skip ? 0 : (beta - alpha) / beta;
            off_diagonal[k] = beta;
            set_multiple(row + first, skip ? 0 : 1 / (alpha - beta), row + first, size);
            row[k + 1] = 1;
            std::copy_n(row + first, size, u + first);

            std::fill_n(product + first, size, T(0));
            Index i = k + 1;
            for (; i < n && i % rows_at_once; ++i) update_and_multiply<1>(matrix, i);
            for (; i < n; i += rows_at_once) update_and_multiply<rows_at_once>(matrix, i);

            set_multiple(&w_[first], tau, product + first, size);
            add_multiple(&w_[first], -tau / 2 * dot(&w_[first], u + first, size), u + first, size);
            v_.swap(u_);
        }
    }

private:
    using V = Vec<T>;
    static constexpr Index rows_at_once = std::min<Index>(lanes<T>, vector_registers / 8);

    // The tile on the diagonal is kept whole, and so adds only to its own rows' sums.
    template <Index count>
    [[gnu::always_inline]] void update_and_multiply(Square<T>& matrix, Index first) {
        const T *v = v_.data(), *w = w_.data(), *u = u_.data();
        T *product = product_.data(), *band = matrix[first];
        const Index stride = matrix.stride(), width = matrix.width();
        std::array<V, count> vi, wi, ui, sums;
        unroll<count>([&](Index r) {
            vi[r] = V(v[first + r]), wi[r] = V(w[first + r]), ui[r] = V(u[first + r]),
            sums[r] = V(0);
        });
        const auto update = [&](Index j, V column_sum) __attribute__((always_inline)) {
            const V vj = load(v + j), wj = load(w + j), uj = load(u + j);
            unroll<count>([&](Index r) {
                const V entry = fnma(vi[r], wj, fnma(wi[r], vj, load(band + r * stride + j)));
                store(band + r * stride + j, entry);
                sums[r] = fma(entry, uj, sums[r]);
                column_sum = fma(entry, ui[r], column_sum);
            });
            return column_sum;
        };
        Index j = first - first % lanes<T>;
        update(j, V(0));
        for (j += lanes<T>; j < width; j += lanes<T>)
            store(product + j, update(j, load(product + j)));
        unroll<count>([&](Index r) { product[first + r] += reduce_add(sums[r]); });
    }

    Buffer<T> v_, w_, u_, product_;
};

}  // namespace corrfast

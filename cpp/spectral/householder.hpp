#pragma once

#include <algorithm>
#include <cmath>

#include "runtime/lookahead.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// Matrices are scaled so that their largest entry is about 1. Below this a square counts as zero;
// its own square is still a normal float.
template <class T>
inline constexpr T negligible_square = epsilon<T> * epsilon<T> / 256;

// Householder reduction A = Q T Q' of one matrix per SIMD lane.
//
// Rows are eliminated from the last one up, so that the part still in work is a contiguous lower
// triangle and row k is left holding reflector k. Q = H[n-1] ... H[1].
template <class T>
class Householder {
public:
    using V = Vec<T>;

    explicit Householder(Index n)
        : n_(n), row_start_(n + 1), taus_(n), zeros_(n, V(0)), w_(n), product_(n) {
        for (Index i = 0; i < n; ++i) row_start_[i + 1] = row_start_[i] + padded<T>(i + 1);
        triangle_.resize(row_start_[n]);
    }

    // Stores a matrix for `lane` tile by tile; `reduce` transposes the tiles into lane order.
    // Returns the power of two that it was multiplied by.
    T stage(Index lane, const Square<T>& matrix, T magnitude) {
        const T scale = normalising_scale(magnitude);
        for (Index i = 0; i < n_; ++i) {
            V* to = row(i) + lane;
            const T* from = matrix[i];
            for (Index j = 0; j <= i; j += lanes<T>) to[j] = load(from + j) * scale;
        }
        return scale;
    }

    // Writes T in reverse, with element i at [i * stride]: the reduction leaves the large entries
    // last, and QR wants them first. Lanes from `filled` on hold zero matrices.
    void reduce(Index filled, V* diagonal, V* off_diagonal, Index stride) {
        interleave(filled);
        Lookahead& lookahead = Lookahead::of_this_thread();
        const V* v = zeros_.data();  // A -= v w' + w v' is pending
        std::ranges::fill(w_, V(0));
        for (Index k = n_ - 1; k > 0; --k) {
            V* u = row(k);
            const V vk = v[k], wk = w_[k];
            const auto update = [&](Index j) {
                return u[j] = fnma(vk, w_[j], fnma(wk, v[j], u[j]));
            };
            const V tail = sum_products(k - 1, [&](Index j) {
                const V entry = update(j);
                return std::pair(entry, entry);
            });
            const V alpha = update(k - 1);
            diagonal[(n_ - 1 - k) * stride] = update(k);

            const auto skip = tail < negligible_square<T>;
            const V beta = -copysign(sqrt(fma(alpha, alpha, tail)), alpha);
            const V tau = taus_[k] = select(skip, V(0), T(1) / (beta * (beta - alpha)));
            off_diagonal[(n_ - 1 - k) * stride] = select(skip, alpha, beta);
            u[k - 1] = alpha - beta;

            Index i = 0;
            for (; i < k % rows_at_once; ++i) update_and_multiply<1>(i, v, u);
            for (; i < k; i += rows_at_once) {
                update_and_multiply<rows_at_once>(i, v, u);
                lookahead.pull(2 * rows_at_once * sizeof(V));
            }

            const V half = tau * dot(u, product_.data(), k) * T(0.5);
            for (Index j = 0; j < k; ++j) w_[j] = tau * fnma(half, u[j], product_[j]);
            v = u;
        }
        diagonal[(n_ - 1) * stride] = fnma(V(2) * v[0], w_[0], row(0)[0]);
    }

    // x = inverse(A) 1, from the T that `reduce` wrote. No pivoting: for positive definite A.
    void solve_ones(const V* diagonal, const V* off_diagonal, Index stride, V* x) {
        std::fill_n(x, n_, V(1));
        for (Index k = n_ - 1; k > 1; --k) reflect(k, x);
        V* ratios = product_.data();
        V pivot = diagonal[0];
        for (Index i = 0, k = n_ - 1; k > 0; ++i, --k) {
            const V inverse = T(1) / pivot, off = off_diagonal[i * stride];
            ratios[k] = off * inverse;
            pivot = fnma(ratios[k], off, diagonal[(i + 1) * stride]);
            x[k - 1] = fnma(ratios[k], x[k], x[k - 1]);
            x[k] *= inverse;
        }
        x[0] /= pivot;
        for (Index k = 1; k < n_; ++k) x[k] = fnma(ratios[k], x[k - 1], x[k]);
        for (Index k = 2; k < n_; ++k) reflect(k, x);
    }

    // Columns first, ..., first + count - 1 of Q, as n rows of `count`.
    template <Index count>
    void form_columns(Index first, V* columns) {
        std::fill_n(columns, n_ * count, V(0));
        for (Index c = 0; c < count && first + c < n_; ++c) columns[(first + c) * count + c] = V(1);
        // Each pass applies reflector k - 1 and gathers the projections on reflector k.
        std::array<V, count> pending;
        pending.fill(V(0));
        const V* previous = zeros_.data();
        for (Index k = first + 1; k <= n_; ++k) {
            const V* u = k < n_ ? row(k) : zeros_.data();
            std::array<V, count> projection;
            unroll<count>(
                [&](Index c) { projection[c] = u[k - 1] * columns[(k - 1) * count + c]; });
            for (Index i = 0; i < k - 1; ++i) {
                const V before = previous[i], now = u[i];
                unroll<count>([&](Index c) {
                    const V entry = fnma(pending[c], before, columns[i * count + c]);
                    columns[i * count + c] = entry;
                    projection[c] = fma(now, entry, projection[c]);
                });
            }
            if (k < n_) unroll<count>([&](Index c) { pending[c] = projection[c] * taus_[k]; });
            previous = u;
        }
    }

private:
    static constexpr Index rows_at_once = vector_registers == 32 ? 4 : 2;

    V* row(Index i) { return triangle_.data() + row_start_[i]; }

    void interleave(Index filled) {
        for (V* block = row(0); block < row(n_); block += lanes<T>) {
            Tile<T> tile;
            if (filled < lanes<T>) std::fill(block + filled, block + lanes<T>, V(0));
            unroll<lanes<T>>([&](Index r) { tile[r] = block[r]; });
            transpose<T>(tile);
            unroll<lanes<T>>([&](Index r) { block[r] = tile[r]; });
        }
    }

    // Sums the products of the pairs, in four chains to hide the latency of addition.
    template <class Pair>
    [[gnu::always_inline]] static V sum_products(Index size, Pair pair) {
        std::array<V, 4> sums{V(0), V(0), V(0), V(0)};
        const auto add = [&](Index chain, Index j) {
            const auto [a, b] = pair(j);
            sums[chain] = fma(a, b, sums[chain]);
        };
        Index j = 0;
        for (; j + 4 <= size; j += 4) unroll<4>([&](Index chain) { add(chain, j + chain); });
        for (; j < size; ++j) add(0, j);
        return (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }

    static V dot(const V* a, const V* b, Index size) {
        return sum_products(size, [&](Index j) { return std::pair(a[j], b[j]); });
    }

    void reflect(Index k, V* x) {
        const V* u = row(k);
        const V amount = taus_[k] * dot(u, x, k);
        for (Index j = 0; j < k; ++j) x[j] = fnma(amount, u[j], x[j]);
    }

    // Applies the pending update to `count` rows and adds their part of A u, in one pass.
    template <Index count>
    [[gnu::always_inline]] void update_and_multiply(Index first, const V* v, const V* u) {
        const V* w = w_.data();
        V* product = product_.data();
        std::array<V*, count> rows;
        std::array<V, count> vi, wi, ui, sums;
        unroll<count>([&](Index r) {
            rows[r] = row(first + r);
            vi[r] = v[first + r], wi[r] = w[first + r], ui[r] = u[first + r], sums[r] = V(0);
        });
#pragma GCC unroll 2
        for (Index j = 0; j < first; ++j) {
            const V vj = v[j], wj = w[j], uj = u[j];
            V column_sum = product[j];
            unroll<count>([&](Index r) {
                const V entry = fnma(vi[r], wj, fnma(wi[r], vj, rows[r][j]));
                rows[r][j] = entry;
                sums[r] = fma(entry, uj, sums[r]);
                column_sum = fma(entry, ui[r], column_sum);
            });
            product[j] = column_sum;
        }
        unroll<count>([&](Index r) {
            unroll<count>([&](Index c) {
                if (c > r) return;
                const V entry = fnma(vi[r], wi[c], fnma(wi[r], vi[c], rows[r][first + c]));
                rows[r][first + c] = entry;
                sums[r] = fma(entry, ui[c], sums[r]);
                if (c < r) sums[c] = fma(entry, ui[r], sums[c]);
            });
        });
        unroll<count>([&](Index r) { product[first + r] = sums[r]; });
    }

    Index n_;
    std::vector<Index> row_start_;
    Buffer<V> triangle_, taus_, zeros_, w_, product_;
};

}  // namespace corrfast

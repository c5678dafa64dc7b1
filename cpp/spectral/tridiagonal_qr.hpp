#pragma once

#include "spectral/householder.hpp"

namespace corrfast {

// Shifted QR on `groups` x lanes tridiagonal matrices in lock-step. Each matrix has its own shift
// and its own count of unconverged rows; a sweep covers the longest, and an off-diagonal of exactly
// zero fences off the rest. With `squared`, the off-diagonal holds squares.
template <class T, Index groups, bool squared>
class LockStepQr {
public:
    using V = Vec<T>;
    static constexpr Index slots = groups * lanes<T>;

    explicit LockStepQr(Index n)
        : n_(n), diagonal_(n * groups), off_(n * groups), values_(n * groups) {}

    // Row i of a group is at [i * groups].
    V* diagonal(Index group) { return diagonal_.data() + group; }
    V* off_diagonal(Index group) { return off_.data() + group; }
    V* values(Index group) { return values_.data() + group; }
    T value(Index slot, Index row) { return entry(values_, slot, row); }

    // Repeats `sweep(last row)` until the first `filled` matrices are diagonal. Returns -1, or a
    // slot that did not converge.
    template <class Sweep>
    Index iterate(Index filled, Sweep sweep) {
        for (Index group = ceil_div(filled, lanes<T>); group < groups; ++group) {
            for (Index i = 0; i < n_; ++i) {
                diagonal(group)[i * groups] = off_diagonal(group)[i * groups] = V(0);
            }
        }
        if constexpr (squared) {
            for (V& off : off_) off *= off;
        }
        last_.fill(n_ - 1);
        for (Index sweeps = 0; sweeps < 30 * n_; ++sweeps) {
            const Index last = deflate_and_shift(filled);
            if (last == 0) return -1;
            sweep(last);
        }
        return std::max_element(last_.begin(), last_.begin() + filled) - last_.begin();
    }

    // The root-free sweep of Pal, Walker and Kahan, with its two divisions merged into one.
    // The groups are independent chains that hide that division's latency.
    void sweep_values(Index last) {
        static_assert(squared);
        V *d = diagonal_.data(), *e = off_.data();
        std::array<V, groups> gamma, p, s{};
        const auto settle_pivot = [&](Index g, V pivot, V cosine) {
            p[g] = pivot;
            const auto vanished = pivot < negligible_square<T>;
            if (any(vanished)) [[unlikely]] {
                p[g] = max(pivot, V(negligible_square<T>));
                gamma[g] = select(vanished, sqrt(cosine * negligible_square<T>), gamma[g]);
            }
        };
        unroll<groups>([&](Index g) {
            gamma[g] = d[g] - shifts_[g];
            settle_pivot(g, gamma[g] * gamma[g], V(1));
        });
        for (Index i = 0; i < last; ++i, d += groups, e += groups) {
            unroll<groups>([&](Index g) {
                const V off = e[g], next = d[groups + g], r = p[g] + off, old_gamma = gamma[g];
                if (i > 0) e[g - groups] = s[g] * r;
                const V both = T(1) / (p[g] * r), inverse_r = both * p[g];
                s[g] = off * inverse_r;
                const V new_gamma = next_gamma(old_gamma, next - shifts_[g], p[g], off, inverse_r);
                d[g] = old_gamma + (next - new_gamma);
                gamma[g] = new_gamma;
                settle_pivot(g, new_gamma * new_gamma * (r * r * both), p[g] * inverse_r);
            });
        }
        unroll<groups>([&](Index g) {
            e[g - groups] = s[g] * p[g];
            d[g] = gamma[g] + shifts_[g];
        });
    }

    // An explicitly shifted sweep that reports each rotate(i, cosine, sine). The squared pivot
    // has a recurrence of its own, which takes the square root off the critical path.
    template <class Rotate>
    void sweep_rotations(Index last, Rotate rotate) {
        static_assert(!squared && groups == 1);
        V *d = diagonal_.data(), *e = off_.data();
        const V shift = shifts_[0];
        V pivot = d[0] - shift, pivot_square = pivot * pivot, c(1), s(0);
        const auto settle_pivot = [&] {
            const auto vanished = pivot_square < negligible_square<T>;
            if (any(vanished)) [[unlikely]] {
                pivot_square = max(pivot_square, V(negligible_square<T>));
                pivot = select(vanished, V(std::sqrt(negligible_square<T>)), pivot);
            }
        };
        settle_pivot();
        V gamma = pivot;
        for (Index i = 0; i < last; ++i) {
            const V off = e[i], next = d[i + 1], r_square = fma(off, off, pivot_square);
            const V inverse_square = T(1) / r_square, inverse = sqrt(inverse_square);
            if (i > 0) e[i - 1] = s * (r_square * inverse);
            const V old_square = pivot_square,
                    scaled_pivot = fms(pivot, next - shift, off * off * c);
            c = pivot * inverse;
            s = off * inverse;
            rotate(i, c, s);
            pivot = scaled_pivot * inverse;
            pivot_square = scaled_pivot * scaled_pivot * inverse_square;
            settle_pivot();
            const V old_gamma = gamma;
            gamma = next_gamma(gamma, next - shift, old_square, off * off, inverse_square);
            d[i] = old_gamma + (next - gamma);
        }
        e[last - 1] = s * pivot;
        d[last] = gamma + shift;
    }

private:
    // cos^2 shifted - sin^2 gamma, for cos^2 = p / r and sin^2 = off / r. Only the smaller of the
    // two is used: the larger one's rounding would disturb settled eigenvalues in every sweep.
    static V next_gamma(V gamma, V shifted, V p, V off, V inverse_r) {
        const auto slight = off < p;
        return fma(select(slight, -off, p) * (shifted + gamma), inverse_r,
                   select(slight, shifted, -gamma));
    }

    static T& entry(Buffer<V>& rows, Index slot, Index row) {
        return reinterpret_cast<T*>(rows.data())[row * slots + slot];
    }

    // Moves converged rows to `values_` and sets Wilkinson shifts. Returns the last open row.
    Index deflate_and_shift(Index filled) {
        std::array<T, slots> above{}, corner{}, coupling{};
        Index longest = 0;
        for (Index slot = 0; slot < filled; ++slot) {
            Index last = last_[slot];
            for (; last >= 0; --last) {
                T& own = entry(diagonal_, slot, last);
                if (last > 0) {
                    T& off = entry(off_, slot, last - 1);
                    const T square = squared ? off : off * off;
                    const T limit = epsilon<T> * std::max(T(0.5), std::abs(own));
                    if (square > limit * limit) {
                        above[slot] = entry(diagonal_, slot, last - 1);
                        corner[slot] = own;
                        coupling[slot] = square;
                        break;
                    }
                    off = 0;
                }
                // Zeroed, so that a large value leaks no rounding error across the fence.
                entry(values_, slot, last) = std::exchange(own, T(0));
            }
            last_[slot] = last;
            longest = std::max(longest, last);
        }
        unroll<groups>([&](Index g) {
            const V own = load(&corner[g * lanes<T>]), square = load(&coupling[g * lanes<T>]);
            const V half_gap = (load(&above[g * lanes<T>]) - own) * T(0.5);
            const V root = copysign(sqrt(fma(half_gap, half_gap, square)), half_gap);
            shifts_[g] = select(square > T(0), own - square / (half_gap + root), V(1));
        });
        return longest;
    }

    Index n_;
    Buffer<V> diagonal_, off_, values_;
    std::array<V, groups> shifts_;
    std::array<Index, slots> last_;
};

}  // namespace corrfast

#pragma once

#include <numbers>
#include <span>

#include "spectral/secular.hpp"
#include "spectral/tridiagonal_qr.hpp"

namespace corrfast {

// Cuppen's method for one tridiagonal matrix with a norm of about 1 or more. It is torn into
// leaves, which QR solves one per lane, and neighbours are joined again by rank-one updates.
//
// Eigenvectors are rows. For the values alone, a row holds only its first and last entries.
template <class T>
class DivideAndConquer {
public:
    DivideAndConquer(Index n, bool with_vectors)
        : n_(n),
          with_vectors_(with_vectors),
          stride_(with_vectors ? Square<T>::stride_for(n) : lanes<T>),
          rows_(large_buffer<T>(padded<T>(n) * stride_)),
          values_(n),
          z_(n),
          basis_(leaf * leaf),
          order_(n),
          merged_(n),
          places_(n),
          reach_(n),
          qr_(leaf),
          equation_(n),
          update_(largest_update(), largest_update()),
          old_rows_(n, with_vectors ? n : 1) {}

    // Replaces the diagonal by the ascending eigenvalues. False if it did not converge.
    bool solve(T* diagonal, const T* off_diagonal) {
        [[maybe_unused]] const FlushDenormals flush;
        std::ranges::fill(rows_, T(0));
        for (Index first = 0; first < n_; first += leaf * lanes<T>) {
            if (!solve_leaves(first, diagonal, off_diagonal)) return false;
        }
        if (!join(0, n_, off_diagonal)) return false;
        for (Index i = 0; i < n_; ++i) diagonal[i] = values_[order_[i]];
        return true;
    }

    // Of the i-th least eigenvalue.
    const T* vector(Index i) const { return rows_.data() + order_[i] * stride_; }

private:
    using V = Vec<T>;
    static constexpr Index leaf = 16;

    // The halves of a join in which a row has entries.
    enum Reach : char { left, both, right };

    // The last join's vectors are needed only for themselves.
    Index largest_update() const { return with_vectors_ ? n_ : n_ / 2 + leaf; }

    T* row(Index i) { return rows_.data() + i * stride_; }
    auto by_value() const {
        return [this](Index a, Index b) { return values_[a] < values_[b]; };
    }

    bool solve_leaves(Index first, const T* diagonal, const T* off_diagonal) {
        const Index end = std::min(first + leaf * lanes<T>, n_);
        const auto in_lane = [&](V* array, Index i) -> T& {
            return reinterpret_cast<T*>(array + i % leaf)[(i - first) / leaf];
        };
        std::fill_n(qr_.diagonal(0), leaf, V(0));
        std::fill_n(qr_.off_diagonal(0), leaf, V(0));
        for (Index i = first; i < end; ++i) {
            const T before = i ? off_diagonal[i - 1] : 0, after = i + 1 < n_ ? off_diagonal[i] : 0;
            const bool opens = i % leaf == 0, closes = i % leaf == leaf - 1;
            in_lane(qr_.diagonal(0), i) = diagonal[i] - std::abs(opens    ? before
                                                                 : closes ? after
                                                                          : 0);
            in_lane(qr_.off_diagonal(0), i) = closes ? 0 : after;
        }
        const Index entries = with_vectors_ ? leaf : 2;
        std::ranges::fill(basis_, V(0));
        for (Index c = 0; c < entries; ++c)
            basis_[c * (leaf - 1) / (entries - 1) * leaf + c] = V(1);
        const auto rotate = [&](Index i, V cosine, V sine) {
            V *upper = &basis_[i * leaf], *lower = upper + leaf;
            for (Index c = 0; c < entries; ++c) {
                const V a = upper[c], b = lower[c];
                upper[c] = fma(cosine, a, sine * b), lower[c] = fnma(sine, a, cosine * b);
            }
        };
        const auto sweep = [&](Index last) { qr_.sweep_rotations(last, rotate); };
        if (qr_.iterate(ceil_div(end - first, leaf), sweep) >= 0) return false;

        for (Index i = first; i < end; ++i) {
            const Index lane = (i - first) / leaf, corner = i - i % leaf;
            values_[i] = qr_.value(lane, i % leaf), order_[i] = i;
            const T* from = reinterpret_cast<const T*>(&basis_[i % leaf * leaf]) + lane;
            T* to = row(i) + (with_vectors_ ? corner : 0);
            const Index size = with_vectors_ ? std::min(leaf, n_ - corner) : 2;
            for (Index c = 0; c < size; ++c) to[c] = from[c * lanes<T>];
        }
        return true;
    }

    // Afterwards `order_` holds the rows [begin, end) by ascending value.
    bool join(Index begin, Index end, const T* off_diagonal) {
        Index* const order = order_.data();
        if (end - begin <= leaf) {
            std::sort(order + begin, order + end, by_value());
            return true;
        }
        const Index middle = begin + (end - begin + leaf) / (2 * leaf) * leaf;
        if (!join(begin, middle, off_diagonal) || !join(middle, end, off_diagonal)) return false;

        // The matrix is diag(values) + z z' in the basis of the rows.
        const T coupling = off_diagonal[middle - 1], scale = std::sqrt(std::abs(coupling));
        for (Index i = begin; i < end; ++i) {
            const bool is_left = i < middle;
            const T entry =
                with_vectors_ ? row(i)[middle - is_left] : std::exchange(row(i)[is_left], T(0));
            z_[i] = entry * (is_left ? scale : std::copysign(scale, coupling));
            reach_[i] = !with_vectors_ ? both : is_left ? left : right;
        }
        std::merge(order + begin, order + middle, order + middle, order + end, merged_.begin(),
                   by_value());
        const Index column_begin = with_vectors_ ? begin : 0;
        const Index column_end = with_vectors_ ? padded<T>(end) : lanes<T>;
        deflate(end - begin, scale * T(std::numbers::sqrt2), column_begin, column_end);

        equation_.clear();
        for (Index i : active_) equation_.add(values_[i], z_[i]);
        if (!equation_.solve()) return false;
        if (with_vectors_ || end - begin < n_) {
            update_rows(begin, column_begin, with_vectors_ ? middle : 0, column_end);
        }

        // The roots' rows come first, then the settled ones'.
        const Index roots = equation_.size();
        for (Index i = begin; i < end; ++i) {
            z_[i] = i < begin + roots ? equation_.root(i - begin)
                                      : values_[settled_[i - begin - roots]];
            merged_[i - begin] = i;
        }
        std::copy(&z_[begin], z_.data() + end, &values_[begin]);
        const auto first = merged_.begin();
        std::merge(first, first + roots, first + roots, first + (end - begin), order + begin,
                   by_value());
        return true;
    }

    // Splits the merged rows into those that the update leaves alone and the rest, both ascending.
    // Of two with nearly one value, a rotation takes the one's z into the other's.
    void deflate(Index count, T z_norm, Index column_begin, Index column_end) {
        const T largest = std::max({T(0.5), z_norm * z_norm, std::abs(values_[merged_[0]]),
                                    std::abs(values_[merged_[count - 1]])});
        const T tolerance = 2 * epsilon<T> * largest;
        active_.clear(), settled_.clear();
        const auto settle = [&](Index i) {
            settled_.insert(std::upper_bound(settled_.begin(), settled_.end(), i, by_value()), i);
        };
        for (Index i : std::span(merged_.data(), count)) {
            if (std::abs(z_[i]) * z_norm <= tolerance) {
                settle(i);
                continue;
            }
            if (!active_.empty()) {
                const Index other = active_.back();
                const T gap = values_[i] - values_[other],
                        square = z_[i] * z_[i] + z_[other] * z_[other];
                if (std::abs(gap * z_[i] * z_[other]) <= tolerance * square) {
                    const T length = std::sqrt(square), cosine = z_[i] / length,
                            sine = z_[other] / length;
                    for (Index j = column_begin; j < column_end; j += lanes<T>) {
                        const V a = load(row(other) + j), b = load(row(i) + j);
                        store(row(other) + j, fnma(V(sine), b, cosine * a));
                        store(row(i) + j, fma(V(sine), a, cosine * b));
                    }
                    values_[other] += gap * sine * sine, values_[i] -= gap * sine * sine;
                    z_[i] = length;
                    if (reach_[i] != reach_[other]) reach_[i] = both;
                    settle(other);
                    active_.pop_back();
                }
            }
            active_.push_back(i);
        }
    }

    // Rows are grouped by reach, so that the product for each half of the columns skips the zeros.
    void update_rows(Index begin, Index column_begin, Index column_middle, Index column_end) {
        const Index roots = equation_.size();
        std::array<Index, 4> starts{};
        for (Index i : active_) ++starts[reach_[i] + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        auto next = starts;
        const Operand<T> rows{rows_.data(), stride_, lanes<T>};
        for (Index t = 0; t < roots; ++t) {
            const Reach reach = reach_[active_[t]];
            old_rows_.copy(rows.from_row(active_[t]), 1,
                           reach == right ? column_middle : column_begin,
                           reach == left ? column_middle : column_end, places_[t] = next[reach]++);
        }
        for (Index t = 0; t < std::ssize(settled_); ++t) {
            old_rows_.copy(rows.from_row(settled_[t]), 1, column_begin, column_end, roots + t);
        }
        equation_.write_vectors(places_.data(), update_);
        const Operand<T> old = old_rows_.operand();
        const auto multiply = [&](Index first, Index last, Index from, Index to) {
            Product<T>{update_.operand().from_row(first),
                       old.from_row(first),
                       last - first,
                       nullptr,
                       row(begin),
                       stride_}
                .on({0, roots, from, to});
        };
        multiply(starts[left], starts[right], column_begin, column_middle);
        multiply(starts[both], roots, column_middle, column_end);
        for (Index t = roots; t < roots + std::ssize(settled_); ++t) {
            for (Index j = column_begin; j < column_end; j += lanes<T>)
                store(row(begin + t) + j, load(old.at(t, j)));
        }
    }

    Index n_;
    bool with_vectors_;
    Index stride_;
    Buffer<T> rows_, values_, z_;
    Buffer<V> basis_;
    std::vector<Index> order_, merged_, places_, active_, settled_;
    std::vector<Reach> reach_;
    LockStepQr<T, 1, false> qr_;
    SecularEquation<T> equation_;
    Strips<T> update_, old_rows_;
};

}  // namespace corrfast

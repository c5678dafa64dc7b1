#pragma once

#include <numeric>
#include <tuple>

#include "matrix/product.hpp"

namespace corrfast {

// The eigenproblem of diag(poles) + z z', with one root of 1 + sum z^2 / (pole - x) per SIMD lane.
// The poles ascend and are distinct, and no z is negligible.
template <class T>
class SecularEquation {
public:
    explicit SecularEquation(Index most)
        : poles_(padded<T>(most + 1)),
          z_(poles_),
          weights_(poles_),
          origins_(poles_),
          offsets_(poles_) {}

    void clear() { size_ = 0; }
    void add(T pole, T z) { poles_[size_] = pole, z_[size_] = z, weights_[size_++] = z * z; }
    Index size() const { return size_; }

    // False if a root did not converge.
    bool solve() {
        if (size_ == 0) return true;
        // A pole without weight, beyond the last root, gives that one an interval like the others'.
        const T total = std::accumulate(weights_.begin(), weights_.begin() + size_, T(0));
        last_gap_ = 3 * total;
        for (Index first = 0; first < size_; first += lanes<T>) {
            if (!find_roots(first)) return false;
        }
        return true;
    }

    T root(Index i) const { return origins_[i] + offsets_[i]; }

    // Eigenvector i becomes column i, with the entry of pole t in row `rows[t]`.
    void write_vectors(const Index* rows, Strips<T>& out) {
        match_weights_to_roots();
        for (Index first = 0; first < size_; first += lanes<T>) {
            const V origin = load(&origins_[first]), offset = load(&offsets_[first]);
            T* const strip = out.at(0, first);
            V squares(0);
            for (Index t = 0; t < size_; ++t) {
                const V entry = z_[t] / ((poles_[t] - origin) - offset);
                store(strip + rows[t] * lanes<T>, entry);
                squares = fma(entry, entry, squares);
            }
            const V scale = T(1) / sqrt(squares);
            for (T* row = strip; row < strip + size_ * lanes<T>; row += lanes<T>)
                store(row, load(row) * scale);
        }
    }

private:
    using V = Vec<T>;

    // Sums of weight / (pole - x), and of its derivative, over the poles on one side.
    struct Side {
        V value{0}, slope{0};
    };

    // A root is kept as an offset from the nearer pole, so that its distance to each is exact.
    std::pair<Side, Side> evaluate(Index first, V origin, V offset) const {
        const auto distance = [&](Index t) { return (poles_[t] - origin) - offset; };
        const auto sum = [&](Index t, Index end) {
            Side side;
            for (; t + 1 < end; t += 2) {  // two poles share a division
                const V a = distance(t), b = distance(t + 1), both = T(1) / (a * b);
                const V over_a = both * b, over_b = both * a;
                const V term_a = weights_[t] * over_a, term_b = weights_[t + 1] * over_b;
                side.value += term_a + term_b;
                side.slope += fma(term_a, over_a, term_b * over_b);
            }
            if (t < end) {
                const V over = T(1) / distance(t), term = weights_[t] * over;
                side.value += term, side.slope = fma(term, over, side.slope);
            }
            return side;
        };
        const Index end = std::min(first + lanes<T>, size_);
        Side left = sum(0, first + 1), right = sum(end, size_);
        for (Index t = first + 1; t < end; ++t) {
            const V over = T(1) / distance(t), term = weights_[t] * over, slope = term * over;
            const auto below = over < T(0);
            left.value += select(below, term, V(0)), left.slope += select(below, slope, V(0));
            right.value += select(below, V(0), term), right.slope += select(below, V(0), slope);
        }
        return {left, right};
    }

    // The root in (0, gap) of constant - near / y + far / (gap - y), which has `value` at y = x.
    static V model_root(V x, V value, V near, V far, V gap) {
        const V rest = gap - x, pull = near / x, push = far / rest, constant = value + pull - push;
        // The lesser root of constant y^2 - b y + c, given the root of the discriminant.
        const auto solve = [&](V b, V c, V root) {
            const auto positive = b > T(0);
            return select(positive, T(2) * c, b - root) /
                   select(positive, b + root, T(2) * constant);
        };
        // As a step from x, it is free of the constant's rounding. Only a long way back would
        // cancel.
        const V b = fma(value, rest - x, fma(pull, rest, push * x)), c = -value * x * rest;
        const V next = x + solve(b, c, sqrt(abs(fnma(T(4) * constant, c, b * b))));
        const auto close = next > x * T(0.125);
        if (all(close)) return next;
        const V shared = fma(constant, gap, far), spread = shared - near;
        return select(
            close, next,
            solve(shared + near, near * gap, sqrt(fma(spread, spread, T(4) * near * far))));
    }

    // Li's (1993) iteration. The model has the two neighbouring poles and matches value and slope;
    // the nearer keeps its own weight, or, when that makes slow progress, takes its whole side's.
    // x is the distance from the nearer pole, and the function is mirrored to rise with it.
    bool find_roots(Index first) {
        std::array<T, lanes<T>> lefts, rights, gaps, left_weights, right_weights;
        for (Index lane = 0; lane < lanes<T>; ++lane) {
            const Index i = std::min(first + lane, size_ - 1);
            const bool last = i + 1 == size_;
            lefts[lane] = poles_[i], left_weights[lane] = weights_[i];
            rights[lane] = last ? poles_[i] : poles_[i + 1];
            gaps[lane] = last ? last_gap_ : poles_[i + 1] - poles_[i];
            right_weights[lane] = last ? 0 : weights_[i + 1];
        }
        const V gap = load(gaps.data());
        V x = gap * T(0.5), low(0), high = x;
        auto [left, right] = evaluate(first, load(lefts.data()), x);
        const auto from_left = T(1) + left.value + right.value >= T(0);
        const V sign = select(from_left, V(1), V(-1));
        const V origin = select(from_left, load(lefts.data()), load(rights.data()));
        const V own = select(from_left, load(left_weights.data()), load(right_weights.data()));
        const V other = select(from_left, load(right_weights.data()), load(left_weights.data()));

        auto done = V(0) > T(0), whole_side = done;
        V previous(0);
        for (int round = 0; round < 300; ++round) {
            const V value = sign * (T(1) + left.value + right.value), rest = gap - x;
            done = done | (abs(value) <= 2 * epsilon<T> * (T(1) + right.value - left.value));
            low = select(value < T(0), x, low), high = select(value < T(0), high, x);
            whole_side =
                whole_side ^ ((value * previous > T(0)) & (abs(value) > T(0.1) * abs(previous)));
            previous = round ? value : V(0);

            const V near_slope = select(from_left, left.slope, right.slope);
            const V far_slope = select(from_left, right.slope, left.slope);
            const V near = select(whole_side, near_slope * x * x, own);
            const V behind = select(whole_side, V(0), max(near_slope - own / (x * x), V(0)));
            const V far = round ? (far_slope + behind) * rest * rest : other;
            V next = model_root(x, value, near, far, gap);

            // The model's relative error is at most twice the square of the relative step.
            const auto settles = abs(next - x) <= x * T(round ? std::sqrt(epsilon<T>) / 2 : 0);
            const auto trusted =
                settles | ((next > low) & (next < high) & (V(T(round < 12 || round % 2)) > T(0)));
            if (!all(trusted)) {
                next = select(trusted, next,
                              select(low > T(0), sqrt(low) * sqrt(high), high * T(0.125)));
            }
            x = select(done, x, next);
            done = done | settles | (high - low <= 4 * epsilon<T> * high);
            if (all(done)) {
                store(&origins_[first], origin), store(&offsets_[first], sign * x);
                return true;
            }
            std::tie(left, right) = evaluate(first, origin, sign * x);
        }
        return false;
    }

    // Gu and Eisenstat (1994): the z of which the computed roots are the exact ones. Vectors made
    // from it are orthogonal, however close the roots.
    void match_weights_to_roots() {
        for (Index first = 0; first < size_; first += lanes<T>) {
            const V pole = load(&poles_[first]);
            const auto to_root = [&](Index i) { return (origins_[i] - pole) + offsets_[i]; };
            const Index end = std::min(first + lanes<T>, size_);
            V square(1);
            for (Index i = 0; i < first; ++i) square *= to_root(i) / (poles_[i] - pole);
            for (Index i = first; i < end; ++i) {
                square *=
                    to_root(i) / select(lane_numbers<T>() == T(i - first), V(1), poles_[i] - pole);
            }
            for (Index i = end; i < size_; ++i) square *= to_root(i) / (poles_[i] - pole);
            store(&z_[first], copysign(sqrt(abs(square)), load(&z_[first])));
        }
    }

    Index size_ = 0;
    T last_gap_ = 0;
    Buffer<T> poles_, z_, weights_, origins_, offsets_;
};

}  // namespace corrfast

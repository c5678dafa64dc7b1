#pragma once

#include "runtime/lookahead.hpp"
#include "runtime/random.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// Freivalds's test of symmetry: A w = A' w, for random weights in [1, 2). It reads the rows once
// and in order, where comparing entries would walk down the columns. An unequal pair shows in full,
// unless other pairs cancel it in each row that they touch; they do so to a share s of its size
// with a chance of about s^2. The matrix is at least a vector wide.
class Balance {
public:
    explicit Balance(Index n)
        : n_(n), whole_(padded<double>(n) - step), arrays_(3 * (whole_ + step)) {
        Random random(0);
        for (Index i = 0; i < n; ++i)
            weights()[slot(i)] = 1 + double(random.next() >> 11) * 0x1p-53;
    }

    template <class T>
    void add_rows(Rows<T> matrix, Index begin, Index end) {
        if (begin == 0) std::fill_n(columns(), whole_ + step, 0.0);
        Lookahead& lookahead = Lookahead::of_this_thread();
        for (; begin + 4 <= end; begin += 4) add<4>(matrix, begin, lookahead);
        for (; begin < end; ++begin) add<1>(matrix, begin, lookahead);
    }

    struct Verdict {
        double gap;  // the largest between a row and its column; NaN if an entry is not finite
        double magnitude;  // some entry is at least this large
    };

    Verdict verdict() {
        V widest(0), largest(0), poison(0);
        for (Index j = 0; j <= whole_; j += step) {
            const auto counts = load(weights() + j) > 0.0;
            const V row = load(rows() + j),
                    gap = select(counts, abs(row - load(columns() + j)), V(0));
            widest = max(widest, gap), largest = max(largest, abs(row)), poison += gap * 0.0;
        }
        return {reduce_max(widest) + reduce_add(poison), reduce_max(largest) / double(2 * n_)};
    }

private:
    using V = Vec<double>;
    static constexpr Index step = lanes<double>;

    // A row's last vector overlaps the one before it, and has no weights where it does.
    Index slot(Index i) const { return i < whole_ ? i : i + whole_ + step - n_; }
    double* weights() { return arrays_.data(); }
    double* rows() { return weights() + whole_ + step; }
    double* columns() { return rows() + whole_ + step; }

    template <Index count, class T>
    [[gnu::always_inline]] void add(Rows<T> matrix, Index first, Lookahead& lookahead) {
        const Index whole = whole_, stride = matrix.stride;
        const double* weight = weights();
        double* column = columns();
        const T* band = matrix[first];
        std::array<V, count> own, sums;
        unroll<count>([&](Index r) { own[r] = weight[slot(first + r)], sums[r] = 0.0; });
        const auto add_vector = [&](Index j, Index at) __attribute__((always_inline)) {
            const V across = load(weight + at);
            V down = load(column + at);
            unroll<count>([&](Index r) {
                const V entries = load_as<double>(band + r * stride + j);
                sums[r] = fma(entries, across, sums[r]), down = fma(entries, own[r], down);
            });
            store(column + at, down);
        };
        for (Index j = 0; j < whole;) {
            lookahead.pull(count * 4 * step * sizeof(T));
            for (const Index stop = std::min(j + 8 * step, whole); j < stop; j += step)
                add_vector(j, j);
        }
        add_vector(n_ - step, whole);
        unroll<count>([&](Index r) { rows()[slot(first + r)] = reduce_add(sums[r]); });
    }

    Index n_, whole_;
    Buffer<double> arrays_;
};

}  // namespace corrfast

#pragma once

#include "matrix/gram.hpp"

namespace corrfast {

// The correlations of complete series, such as the generators simulate.
template <class T>
class Window {
public:
    Window(Index size, Index most_days)
        : gram(size),
          series_(gram.width()),
          centres_(gram.width()),
          scales_(gram.width()),
          rows_(most_days, size) {}

    // Column i is `values` less their mean.
    void set_series(Index i, const T* values, Index days) {
        // Summing offsets from the first value makes the mean of a constant series exact.
        std::array<Vec<T>, 4> sums{T(0), T(0), T(0), T(0)};
        Index t = 0;
        for (; t + 4 * lanes<T> <= days; t += 4 * lanes<T>) {
            unroll<4>([&](Index v) { sums[v] += load(values + t + v * lanes<T>) - values[0]; });
        }
        for (; t + lanes<T> <= days; t += lanes<T>) sums[0] += load(values + t) - values[0];
        T offsets = reduce_add((sums[0] + sums[1]) + (sums[2] + sums[3]));
        for (; t < days; ++t) offsets += values[t] - values[0];
        series_[i] = values;
        centres_[i] = values[0] + offsets / T(days);
    }

    // Leaves in `gram` the correlations of the series, each variance times (1 + ridge).
    void correlate(Index days, T ridge) {
        std::fill(series_.begin() + gram.n(), series_.end(), series_[0]);
        rows_.set_columns(gram.n(), days,
                          [&](Index i, auto read) { return read(series_[i]) - centres_[i]; });
        add_gram<T>(rows_.operand(), days, nullptr, gram);
        for (Index i = 0; i < gram.n(); ++i) gram[i][i] *= 1 + ridge;
        normalise_gram(gram, scales_.data());
    }

    Square<T> gram;

private:
    std::vector<const T*> series_;
    Buffer<T> centres_, scales_;
    Strips<T> rows_;
};

}  // namespace corrfast

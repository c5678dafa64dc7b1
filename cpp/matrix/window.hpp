#pragma once

#include "matrix/gram.hpp"

namespace corrfast {

// Chosen series over a run of days, a row per day, as the Gram product wants them.
template <class T>
class Window {
public:
    Window(Index size, Index most_days)
        : gram(size),
          series_(gram.width()),
          centres_(gram.width()),
          scales_(gram.width()),
          rows_(most_days, size) {}

    // Column i is `series` less its mean over `days` days from `centre_from`.
    void set_series(Index i, const T* series, Index centre_from, Index days) {
        // Summing offsets from the first value makes the mean of a constant series exact.
        const T* values = series + centre_from;
        std::array<Vec<T>, 4> sums{T(0), T(0), T(0), T(0)};
        Index t = 0;
        for (; t + 4 * lanes<T> <= days; t += 4 * lanes<T>) {
            unroll<4>([&](Index v) { sums[v] += load(values + t + v * lanes<T>) - values[0]; });
        }
        for (; t + lanes<T> <= days; t += lanes<T>) sums[0] += load(values + t) - values[0];
        T offsets = reduce_add((sums[0] + sums[1]) + (sums[2] + sums[3]));
        for (; t < days; ++t) offsets += values[t] - values[0];
        series_[i] = series;
        centres_[i] = values[0] + offsets / T(days);
    }

    void fill_rows(Index days) {
        const Index size = gram.n();
        const Index whole_days = days - days % lanes<T>;
        std::fill(series_.begin() + size, series_.end(), series_[0]);
        for (Index i = 0; i < size; i += lanes<T>) {
            for (Index t = 0; t < whole_days; t += lanes<T>) {
                Tile<T> tile;
                unroll<lanes<T>>(
                    [&](Index r) { tile[r] = load(series_[i + r] + t) - centres_[i + r]; });
                transpose<T>(tile);
                store_tile(rows_.at(t, i), lanes<T>, tile);
            }
        }
        for (Index t = whole_days; t < days; ++t) {
            for (Index i = 0; i < size; ++i) *rows_.at(t, i) = series_[i][t] - centres_[i];
        }
    }

    T centre(Index i) const { return centres_[i]; }
    Operand<T> from_day(Index t) const { return rows_.operand().from_row(t); }
    void normalise() { normalise_gram(gram, scales_.data()); }

    // Leaves in `gram` the correlations of the series, each variance times (1 + ridge).
    void correlate(Index days, T ridge = 0) {
        fill_rows(days);
        add_gram<T>(from_day(0), days, nullptr, gram);
        for (Index i = 0; i < gram.n(); ++i) gram[i][i] *= 1 + ridge;
        normalise();
    }

    void write(Reals out, Index index) const {
        with_type(out, [&](auto* first) { gram.write_to(first + index * gram.n() * gram.n()); });
    }

    Square<T> gram;

private:
    std::vector<const T*> series_;
    Buffer<T> centres_, scales_;
    Strips<T> rows_;
};

}  // namespace corrfast

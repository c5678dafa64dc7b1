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
          rows_(most_days * gram.stride()) {}

    // Column i is `series` less its mean over `days` days from `centre_from`.
    void set_series(Index i, const T* series, Index centre_from, Index days) {
        // Summing offsets from the first value makes the mean of a constant series exact.
        const T* values = series + centre_from;
        T offsets = 0;
#pragma omp simd reduction(+ : offsets)
        for (Index t = 0; t < days; ++t) offsets += values[t] - values[0];
        series_[i] = series;
        centres_[i] = values[0] + offsets / T(days);
    }

    void fill_rows(Index days) {
        const Index stride = gram.stride(), size = gram.n();
        const Index whole_days = days - days % lanes<T>;
        std::fill(series_.begin() + size, series_.end(), series_[0]);
        for (Index i = 0; i < size; i += lanes<T>) {
            for (Index t = 0; t < whole_days; t += lanes<T>) {
                Tile<T> tile;
                unroll<lanes<T>>(
                    [&](Index r) { tile[r] = load(series_[i + r] + t) - centres_[i + r]; });
                transpose<T>(tile);
                store_tile(day(t) + i, stride, tile);
            }
        }
        for (Index t = whole_days; t < days; ++t) {
            for (Index i = 0; i < size; ++i) day(t)[i] = series_[i][t] - centres_[i];
        }
    }

    T centre(Index i) const { return centres_[i]; }
    T* day(Index t) { return rows_.data() + t * gram.stride(); }
    void normalise() { normalise_gram(gram, scales_.data()); }

    // Leaves in `gram` the correlations of the series, each variance times (1 + ridge).
    void correlate(Index days, T ridge = 0) {
        fill_rows(days);
        gram.set_zero();
        GramProduct<T>::add(day(0), days, gram, gram);
        for (Index i = 0; i < gram.n(); ++i) gram[i][i] *= 1 + ridge;
        normalise();
    }

    void write(Reals out, Index index) const {
        with_type(out, [&](auto* first) { gram.write_to(first + index * gram.n() * gram.n()); });
    }

    Square<T> gram;

private:
    std::vector<const T*> series_;
    Buffer<T> centres_, scales_, rows_;
};

}  // namespace corrfast

#pragma once

#include <cmath>
#include <optional>

#include "runtime/loader.hpp"
#include "runtime/lookahead.hpp"
#include "runtime/parallel.hpp"

namespace corrfast {

// For kernels that only move or add entries, where a copy into scratch would double the work.
// It hands out the caller's own memory when a quick test shows the matrix to be sound; in any
// doubt the loader decides.
template <class T>
class InPlaceReader {
public:
    InPlaceReader(const Batch& batch, bool unit_diagonal)
        : batch_(batch),
          unit_diagonal_(unit_diagonal),
          direct_(!batch.packed && batch.column_stride == 1 &&
                  batch.precision == precision_for<T>) {}

    Rows<T> read(Index index) {
        if (direct_) {
            const Rows<T> rows{static_cast<const T*>(batch_.data) + index * batch_.matrix_stride,
                               batch_.n, batch_.row_stride};
            if (batch_.n > tiny) aim_lookahead(batch_, index, 1);
            if (is_sound(rows)) return rows;
        }
        if (!loader_) loader_.emplace(batch_, Demands{.unit_diagonal = unit_diagonal_});
        return loader_->load(index).rows();
    }

private:
    static constexpr Index tiny = std::max<Index>(8, lanes<T>);

    // Sums of errors keep any NaN, and bound the largest error; the diagonal bounds the scale.
    bool is_sound(Rows<T> rows) const {
        const Index n = rows.n;
        T gaps = 0, largest = 0, off_unit = 0;
        for (Index i = 0; i < n; ++i) {
            largest = std::max(largest, std::abs(rows[i][i]));
            off_unit += std::abs(rows[i][i] - 1);
        }
        if (n <= tiny) {
            for (Index i = 1; i < n; ++i) {
                for (Index j = 0; j < i; ++j) gaps += std::abs(rows[i][j] - rows[j][i]);
            }
        } else {
            for (Index i = 0; i < n; i += lanes<T>) {
                const T own = band_gaps(rows, std::min(i, n - lanes<T>));
                gaps = own <= gaps || std::isnan(gaps) ? gaps : own;
            }
        }
        return gaps <= T(batch_.tolerance) * largest &&
               off_unit <= (unit_diagonal_ ? T(batch_.tolerance) : std::numeric_limits<T>::max());
    }

    // A bound on the asymmetry of rows [i, i + lanes) up to the diagonal, or NaN.
    static T band_gaps(Rows<T> rows, Index i) {
        Lookahead& lookahead = Lookahead::of_this_thread();
        Vec<T> widest(0), poison(0);
        for (Index next = 0; next < i + lanes<T>; next += lanes<T>) {
            lookahead.pull(sizeof(Tile<T>));
            const Index j = std::min(next, i);
            const Tile<T> image = load_transposed(rows[j] + i, rows.stride);
            Vec<T> gaps(0);
            unroll<lanes<T>>([&](Index r) { gaps += abs(load(rows[i + r] + j) - image[r]); });
            widest = max(widest, gaps);
            poison += gaps * T(0);
        }
        return reduce_max(widest) + reduce_add(poison);
    }

    Batch batch_;
    bool unit_diagonal_, direct_;
    std::optional<Loader<T>> loader_;
};

// Like `each_matrix`, with a body that takes (index, Rows).
template <class T, class MakeBody>
void each_in_place(const Batch& batch, bool unit_diagonal, const Execution& execution,
                   MakeBody make_body) {
    parallel_ranges(execution, batch.count, grain_for(batch.n), [&] {
        return [reader = InPlaceReader<T>(batch, unit_diagonal), body = make_body()](
                   Index begin, Index end) mutable {
            for (Index i = begin; i < end; ++i) body(i, reader.read(i));
        };
    });
}

}  // namespace corrfast

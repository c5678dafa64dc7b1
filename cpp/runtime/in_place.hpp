#pragma once

#include <cmath>
#include <optional>

#include "runtime/balance.hpp"
#include "runtime/loader.hpp"
#include "runtime/lookahead.hpp"
#include "runtime/parallel.hpp"
#include "runtime/small_sizes.hpp"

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

    // Calls visit(matrix, begin, end) on bands of rows from the top down, so that each comes from
    // memory once. Rows are not yet checked then, and the visits may start again from the top.
    template <class Visit>
    Rows<T> read(Index index, Index n, Visit visit) {
        if (direct_ && --pause_ < 0) {
            const Rows<T> rows{static_cast<const T*>(batch_.data) + index * batch_.matrix_stride, n,
                               batch_.row_stride};
            if (visit_and_test(index, rows, visit)) [[likely]]
                return rows;
            pause_ = 16;  // the next ones are likely to have the same rounding
        }
        const Square<T>& matrix = load_checked(index);
        const Rows<T> rows{matrix[0], n, matrix.stride()};
        visit(rows, 0, n);
        return rows;
    }

private:
    static_assert(largest_small >= lanes<double>);

    [[gnu::noinline]] const Square<T>& load_checked(Index index) {
        if (!loader_) loader_.emplace(batch_, Demands{.unit_diagonal = unit_diagonal_});
        return loader_->load(index);
    }

    // Sums of errors keep any NaN, and bound the largest error.
    template <class Visit>
    bool visit_and_test(Index index, Rows<T> rows, Visit& visit) {
        const Index n = rows.n;
        T gaps = 0, largest = 0, off_unit = 0;
        const auto visit_band = [&](Index begin, Index end) {
            for (Index i = begin; i < end; ++i) {
                largest = std::max(largest, std::abs(rows[i][i]));
                off_unit += std::abs(rows[i][i] - 1);
            }
            visit(rows, begin, end);
        };
        if (n <= largest_small) {
            for (Index at = 0; at < n * n; at += cache_line / sizeof(T)) {
                __builtin_prefetch(rows[0] + at + 2048 / sizeof(T));  // some matrices ahead
            }
            for (Index i = 1; i < n; ++i) {
                T own = std::abs(rows[i][0] - rows[0][i]);
                for (Index j = 1; j < i; ++j) own += std::abs(rows[i][j] - rows[j][i]);
                gaps += own;
            }
            visit_band(0, n);
        } else {
            if (!balance_) balance_.emplace(n);
            aim_lookahead(batch_, index, 1);
            const Index band = round_up(ceil_div(12'000, n * sizeof(T)), 4);  // it stays in L1
            for (Index begin = 0; begin < n; begin += band) {
                const Index end = std::min(begin + band, n);
                balance_->add_rows(rows, begin, end);
                visit_band(begin, end);
            }
            const auto [gap, magnitude] = balance_->verdict();
            // Errors past the tolerance then slip through less than once in ten million tries.
            gaps = T(8192 * gap), largest = std::max(largest, T(magnitude));
        }
        return gaps <= T(batch_.tolerance) * largest &&
               off_unit <= (unit_diagonal_ ? T(batch_.tolerance) : std::numeric_limits<T>::max());
    }

    Batch batch_;
    bool unit_diagonal_, direct_;
    Index pause_ = 0;
    std::optional<Balance> balance_;
    std::optional<Loader<T>> loader_;
};

// `make_body` runs once on each thread and returns a callable (index, n, reader).
template <class T, class MakeBody>
void each_in_place(const Batch& batch, bool unit_diagonal, const Execution& execution,
                   MakeBody make_body) {
    parallel_ranges(execution, batch.count, grain_for(batch.n), [&] {
        return [&, reader = InPlaceReader<T>(batch, unit_diagonal), body = make_body()](
                   Index begin, Index end) mutable {
            with_known_size(batch.n, [&](auto n) {
                for (Index i = begin; i < end; ++i) body(i, n, reader);
            });
        };
    });
}

}  // namespace corrfast

#include "matrix/cholesky.hpp"
#include "portfolio/kernels.hpp"
#include "runtime/each_matrix.hpp"

namespace corrfast {
namespace {

double mean_correlation(const Square<double>& matrix) {
    const Index n = matrix.n();
    Vec<double> total(0);
    for (Index i = 0; i < n; ++i) {
        Vec<double> in_row(0);
        for (Index j = 0; j < n; j += lanes<double>) in_row += load(matrix[i] + j);
        total +=
            in_row - select(lane_numbers<double>() == 0, Vec<double>(matrix[i][i]), Vec<double>(0));
    }
    return reduce_add(total) / double(n * (n - 1));
}

template <class T>
void write_at_level(const Square<double>& matrix, double level, T* out) {
    const Index n = matrix.n();
    const double mean = mean_correlation(matrix), end = level > mean ? 1 : -1 / double(n - 1);
    const double kept = mean == end ? 1 : std::clamp((level - end) / (mean - end), 0.0, 1.0);
    const double added = (1 - kept) * end;
    for (Index i = 0; i < n; ++i, out += n) {
        const double* row = matrix[i];
#pragma omp simd
        for (Index j = 0; j < n; ++j) {
            const double entry = kept * row[j] + added, capped = entry < 1 ? entry : 1;
            out[j] = T(capped > -1 ? capped : -1);
        }
        out[i] = 1;
    }
}

}  // namespace

void stress(const Batch& batch, const Execution& execution, const double* levels, double rounding,
            Reals out) {
    constexpr Demands demands{.unit_diagonal = true, .largest_entry = 1, .mirror = true};
    const Index n = batch.n;
    each_matrix<double>(batch, demands, execution, [&] {
        return [&](Index i, Square<double>& matrix) {
            with_type(out,
                      [&](auto* first) { write_at_level(matrix, levels[i], first + i * n * n); });
            const bool repeats = i > 0 && batch.matrix_stride == 0;
            if (!repeats && !exceeds(matrix, -eigenvalue_slack(n, rounding))) {
                throw BadMatrix{i, Status::indefinite};
            }
        };
    });
}

}  // namespace corrfast

#include "matrix/cholesky.hpp"
#include "portfolio/kernels.hpp"
#include "runtime/each_matrix.hpp"

namespace corrfast {
namespace {

template <class T>
double mean_correlation(const Square<T>& matrix) {
    const Index n = matrix.n();
    Vec<double> total(0);
    double trace = 0;
    for (Index i = 0; i < n; ++i) {
        Vec<double> in_row(0);
        for (Index j = 0; j < n; j += lanes<double>) in_row += load_as<double>(matrix[i] + j);
        total += in_row, trace += matrix[i][i];
    }
    return (reduce_add(total) - trace) / double(n * (n - 1));
}

template <class T>
void write_at_level(const Square<T>& matrix, double level, T* out) {
    const Index n = matrix.n();
    const double mean = mean_correlation(matrix), end = level > mean ? 1 : -1 / double(n - 1);
    const double kept = mean == end ? 1 : std::clamp((level - end) / (mean - end), 0.0, 1.0);
    const T slope = T(kept), offset = T((1 - kept) * end);
    for (Index i = 0; i < n; ++i, out += n) {
        const T* row = matrix[i];
        if (n < lanes<T>) {
            for (Index j = 0; j < n; ++j) out[j] = std::clamp<T>(slope * row[j] + offset, -1, 1);
        } else {
            for (Index next = 0; next < n; next += lanes<T>) {
                const Index j = std::min(next, n - lanes<T>);
                store(out + j, max(min(slope * load(row + j) + offset, Vec<T>(1)), Vec<T>(-1)));
            }
        }
        out[i] = 1;
    }
}

}  // namespace

void stress(const Batch& batch, const Execution& execution, const double* levels, double rounding,
            Reals result) {
    constexpr Demands demands{.unit_diagonal = true, .largest_entry = 1, .mirror = true};
    const Index n = batch.n;
    with_type(result, [&]<class T>(T* out) {
        // The factorisation's own rounding needs room too.
        const double slack = eigenvalue_slack(n, rounding) + double(n + 16) * epsilon<T>;
        each_matrix<T>(batch, demands, execution, [&] {
            return [&](Index i, Square<T>& matrix) {
                write_at_level(matrix, levels[i], out + i * n * n);
                const bool repeats = i > 0 && batch.matrix_stride == 0;
                if (!repeats && !exceeds(matrix, -slack)) throw BadMatrix{i, Status::indefinite};
            };
        });
    });
}

}  // namespace corrfast

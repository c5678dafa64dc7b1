#include "gp/lkj.hpp"

#include <algorithm>
#include <cmath>

#include "gp/normals.hpp"
#include "runtime/parallel.hpp"
#include "runtime/simd.hpp"

namespace corrfast {
namespace {

// `factor` is zero above the diagonal, and stays so.
void fill_factor(const double* normals, const double* chi_squares, Index n, double* factor) {
    factor[0] = 1;
    for (Index i = 1; i < n; normals += i++) {
        double *row = factor + i * padded<double>(n), squares = chi_squares[i];
#pragma omp simd reduction(+ : squares)
        for (Index j = 0; j < i; ++j) squares += normals[j] * normals[j];
        const double scale = squares > 0 ? 1 / std::sqrt(squares) : 0;
        for (Index j = 0; j < i; ++j) row[j] = scale * normals[j];
        row[i] = squares > 0 ? scale * std::sqrt(chi_squares[i]) : 1;
    }
}

void multiply_out(const double* factor, Index n, double* out) {
    const Index stride = padded<double>(n);
    for (Index i = 0; i < n; ++i) {
        for (Index j = 0; j < i; ++j) {
            const double entry =
                dot(factor + i * stride, factor + j * stride, padded<double>(j + 1));
            out[i * n + j] = out[j * n + i] = std::clamp(entry, -1.0, 1.0);
        }
        out[i * n + i] = 1;
    }
}

}  // namespace

void lkj(const double* chi_squares, Index count, Index n, std::uint64_t seed, bool cholesky,
         const Execution& execution, double* out) {
    const Index pairs = n * (n - 1) / 2, stride = padded<double>(n), grain = grain_for(n);
    parallel_ranges(execution, count, grain, [&] {
        return [&, source = gp::Normals(), factor = Buffer<double>(n * stride)](Index begin,
                                                                                Index end) mutable {
            source.restart(seed + begin);
            const double* normals = source.draw((end - begin) * pairs);
            for (Index k = begin; k < end; ++k) {
                fill_factor(normals + (k - begin) * pairs, chi_squares + k * n, n, factor.data());
                double* matrix = out + k * n * n;
                if (cholesky) {
                    for (Index i = 0; i < n; ++i)
                        std::copy_n(&factor[i * stride], n, matrix + i * n);
                } else {
                    multiply_out(factor.data(), n, matrix);
                }
            }
        };
    });
}

}  // namespace corrfast

#pragma once

#include "matrix/cholesky.hpp"

namespace corrfast {

// Solves with a covariance matrix by a factor of its correlations in float32, then corrects the
// answer in float64 until its error is rounding, as LAPACK's dsposv does. It reads the upper
// triangle where it lies.
template <class T>
class RefinedSolver {
public:
    explicit RefinedSolver(Index n)
        : factor_(n), step_(factor_.width()), scales_(n), residual_(n) {}

    // x = A^-1 b, for entries of A that have this relative `rounding`. False if A is not clearly
    // definite in float32.
    bool solve(Rows<T> matrix, const double* b, double rounding, double* x) {
        const Index n = matrix.n;
        if (!factorise_correlations(matrix, rounding)) return false;
        const double wanted =
            std::clamp<double>(rounding, double(n) * epsilon<double>, epsilon<float>) / 4;
        double unit = 0, last_change = infinity;  // the unit keeps the steps in float32's range
        for (Index i = 0; i < n; ++i) unit = std::max(unit, std::abs(b[i] * scales_[i]));
        std::fill_n(x, n, 0.0);
        double size = 0;
        for (int round = 0; round < 8; ++round) {
            std::copy_n(b, n, residual_.data());
            if (round) subtract_product(matrix, x);
            const double per_unit = 1 / unit;
            for (Index i = 0; i < n; ++i) step_[i] = float(residual_[i] * scales_[i] * per_unit);
            corrfast::solve(factor_, step_.data());
            double change = 0;
#pragma omp simd reduction(+ : change)
            for (Index i = 0; i < n; ++i) {
                x[i] += unit * step_[i] * scales_[i];
                change += std::abs(unit * step_[i]);
            }
            // Each step shrinks by about the same ratio, so the next one is the error that is left.
            const double ratio = change / last_change;
            if (!(ratio < 0.1)) return false;
            if (round == 0) {
                size = change;
            } else if (ratio * change <= wanted * size) {
                return true;
            }
            unit = last_change = change;
        }
        return false;
    }

private:
    bool factorise_correlations(Rows<T> matrix, double rounding) {
        const Index n = matrix.n;
        for (Index i = 0; i < n; ++i) {
            if (!(matrix[i][i] > T(1e-30) && matrix[i][i] < T(1e30))) return false;
            scales_[i] = matrix[i][i];
        }
        for (T& scale : scales_) scale = 1 / std::sqrt(scale);
        round_upper(matrix, factor_, [scales = scales_.data()](Index i, Index j, T entry) {
            return entry * scales[i] * scales[j];
        });
        return factorise(factor_, std::sqrt(std::max<double>(rounding, epsilon<float>)));
    }

    // residual -= A x. Each entry past a band's corner serves its row and its column.
    void subtract_product(Rows<T> matrix, const double* x) {
        using V = Vec<double>;
        constexpr Index step = lanes<double>, height = 4;
        const Index n = matrix.n;
        double* residual = residual_.data();
        for (Index first = 0; first < n; first += height) {
            const Index last = std::min(first + height, n), whole = n - (n - last) % step;
            if (last < whole) {
                std::array<V, height> own, sums;
                unroll<height>([&](Index r) { own[r] = x[first + r], sums[r] = 0.0; });
                for (Index j = last; j < whole; j += step) {
                    const V across = load(x + j);
                    V down = load(residual + j);
                    unroll<height>([&](Index r) {
                        const V entries = load_as<double>(matrix[first + r] + j);
                        sums[r] = fma(entries, across, sums[r]), down = fnma(entries, own[r], down);
                    });
                    store(residual + j, down);
                }
                unroll<height>([&](Index r) { residual[first + r] -= reduce_add(sums[r]); });
            }
            for (Index i = first; i < last; ++i) {
                const T* row = matrix[i];
                double sum = row[i] * x[i];
                const auto add = [&](Index j) {
                    sum += row[j] * x[j], residual[j] -= row[j] * x[i];
                };
                for (Index j = i + 1; j < last; ++j) add(j);
                for (Index j = whole; j < n; ++j) add(j);
                residual[i] -= sum;
            }
        }
    }

    Square<float> factor_;
    Buffer<float> step_;
    Buffer<T> scales_;
    Buffer<double> residual_;
};

}  // namespace corrfast

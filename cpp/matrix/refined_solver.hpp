#pragma once

#include "matrix/cholesky.hpp"

namespace corrfast {

// Solves with a correlation matrix by a factor in float32, then corrects the answer in float64
// until its residual is rounding, as LAPACK's dsposv does.
class RefinedSolver {
public:
    explicit RefinedSolver(Index n) : factor_(n), step_(factor_.width()) {}

    // x = A^-1 b, both padded with zeros. False if A is too near singular for float32. The answer
    // is wanted to a relative `rounding`.
    bool solve(const Square<double>& matrix, const double* b, double rounding, double* x) {
        const Index n = matrix.n(), width = matrix.width();
        round_upper(matrix, factor_);
        if (!factorise(factor_, std::sqrt(std::max<double>(rounding, epsilon<float>))))
            return false;
        std::fill_n(x, width, 0.0);
        double unit = 1, last_change = infinity;  // the steps stay far from float32's denormals
        for (int round = 0; round < 8; ++round) {
            for (Index i = 0; i < n; ++i) {
                step_[i] = float((round ? b[i] - dot(matrix[i], x, width) : b[i]) / unit);
            }
            std::fill(step_.begin() + n, step_.end(), 0.0f);
            corrfast::solve(factor_, step_.data());
            double change = 0, size = 0;
            for (Index i = 0; i < n; ++i) {
                x[i] += unit * step_[i];
                change += std::abs(unit * step_[i]), size += std::abs(x[i]);
            }
            // Each step shrinks by about the same ratio, so the next one is the error that is left.
            const double ratio = change / last_change;
            if (!(ratio < 0.1)) return false;
            if (round && ratio * change <= std::clamp<double>(rounding, double(n) * epsilon<double>,
                                                              epsilon<float>) *
                                               size / 4)
                return true;
            unit = last_change = change;
        }
        return false;
    }

private:
    Square<float> factor_;
    Buffer<float> step_;
};

}  // namespace corrfast

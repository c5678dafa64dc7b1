#pragma once

#include <Eigen/Core>
#include <cmath>

#include "runtime/batch.hpp"

// Matrices with a row per factor, padded to a size that is fixed at compile time.
namespace corrfast::gp {

template <int width>
using Small = Eigen::Matrix<double, width, width>;

template <int width>
using SmallVector = Eigen::Matrix<double, width, 1>;

// Divides each of `sides` on the right by `matrix`, which is the identity beyond `size`, and
// returns its determinant. This is Gauss-Jordan elimination by columns. Multiplying by an inverse
// instead would square the rounding error where one asset has almost no noise.
template <int width, class... Sides>
double divide(Small<width> matrix, Index size, Sides&... sides) {
    const auto on_all = [&](auto operation) { (operation(matrix), ..., operation(sides)); };
    double determinant = 1;
    for (Index k = 0; k < size; ++k) {
        Index best = k;
        for (Index j = k + 1; j < size; ++j)
            if (std::abs(matrix(k, j)) > std::abs(matrix(k, best))) best = j;
        if (best != k) {
            on_all([&](auto& side) { side.col(k).swap(side.col(best)); });
            determinant = -determinant;
        }
        determinant *= matrix(k, k);
        const double scale = 1 / matrix(k, k);
        on_all([&](auto& side) { side.col(k) *= scale; });
        for (Index j = 0; j < size; ++j) {
            if (j == k) continue;
            const double multiple = matrix(k, j);
            on_all([&](auto& side) { side.col(j) -= multiple * side.col(k); });
        }
    }
    return determinant;
}

// Normal numbers with a covariance that may be singular, from `size` standard ones.
template <int width>
SmallVector<width> correlated(Small<width> covariance, Index size, const double* normals) {
    const SmallVector<width> negligible = 1e-13 * covariance.diagonal();
    SmallVector<width> sum = SmallVector<width>::Zero();
    for (Index k = 0; k < size; ++k) {
        if (covariance(k, k) <= negligible[k]) continue;
        const SmallVector<width> column = covariance.col(k) / std::sqrt(covariance(k, k));
        sum += normals[k] * column;
        covariance.noalias() -= column * column.transpose();
    }
    return sum;
}

}  // namespace corrfast::gp

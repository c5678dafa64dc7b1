#include "portfolio/risk.hpp"

#include <cmath>

namespace corrfast {

RiskLoader::RiskLoader(const Batch& batch, Volatilities volatilities)
    : batch_(batch),
      volatilities_(volatilities),
      loader_(batch, {.unit_diagonal = volatilities.data != nullptr,
                      .largest_entry = volatilities.data ? 1 : infinity,
                      .mirror = true}),
      inverse_vols_(padded<double>(batch.n)) {}

Square<double>& RiskLoader::load(Index index) {
    Square<double>& matrix = loader_.load(index);
    const Index n = batch_.n;
    double* inverse = inverse_vols_.data();
    if (volatilities_.data) {
        const double* vols = volatilities_.data + index * volatilities_.stride;
        for (Index i = 0; i < n; ++i) inverse[i] = vols[i] > 0 ? 1 / vols[i] : 0;
    } else {
        standardise(index, matrix);
    }
    riskless_ = std::count(inverse, inverse + n, 0.0);
    if (riskless_ < n) {
        set_multiple(inverse, 1 / *std::max_element(inverse, inverse + n), inverse, matrix.width());
    }
    return matrix;
}

void RiskLoader::standardise(Index index, Square<double>& matrix) {
    using V = Vec<double>;
    const Index n = batch_.n;
    double* inverse = inverse_vols_.data();
    if (has_unit_diagonal(matrix.rows(), batch_.tolerance))
        throw BadMatrix{index, Status::bare_correlation};
    for (Index i = 0; i < n; ++i) {
        const double variance = matrix[i][i];
        const auto covaries = [&](double entry) {
            return std::abs(entry) > batch_.tolerance * loader_.magnitude();
        };
        if (variance < 0 || (variance == 0 && std::any_of(matrix[i], matrix[i] + n, covaries))) {
            throw BadMatrix{index, Status::indefinite};
        }
        inverse[i] = variance;
    }

    for (Index j = 0; j < n; j += lanes<double>) {
        const V variances = corrfast::load(inverse + j);
        // Below this, the product of two inverse volatilities would overflow.
        store(inverse + j, select(variances > 1e-300, 1.0 / sqrt(variances), V(0)));
    }
    V largest(0);
    for (Index i = 0; i < n; ++i) {
        double* row = matrix[i];
        const V own(inverse[i]);
        V in_row(0);
        for (Index j = 0; j < n; j += lanes<double>) {
            const V entries = corrfast::load(row + j) * (own * corrfast::load(inverse + j));
            in_row = max(in_row, abs(entries));
            store(row + j, entries);
        }
        largest = max(largest, in_row);
        row[i] = 1;
    }
    if (reduce_max(largest) > 1 + batch_.tolerance) throw BadMatrix{index, Status::indefinite};
}

}  // namespace corrfast

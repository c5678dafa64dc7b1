#pragma once

#include <vector>

#include "runtime/batch.hpp"

namespace corrfast::gp {

inline constexpr Index most_factors = 16;

struct FactorPrior {
    double alpha_location, alpha_scale, rho_shape, rho_scale;
    double rho_rate;     // the density of rho is the inverse gamma's times exp(-rho_rate * rho)
    double level_scale;  // the standard deviation of beta's level; 0 for no level
    double alpha_unit;   // alpha = alpha_unit * softplus(its coordinate)
};

// The data and priors. A point holds a coordinate per alpha and per rho; then, if Sigma is fitted,
// one per sigma and one per pair of assets.
struct Problem {
    Index periods, assets, factors;
    // (periods, assets, factors + 1): the exposures, then the return, which is NaN if missing.
    std::vector<double> values;
    // Empty if Sigma is fitted. If not, `values` are whitened, and this is log det Sigma by period.
    std::vector<double> log_determinants;
    std::vector<FactorPrior> factor_priors;
    std::vector<double> sigma_scales;
    double eta;

    bool fits_covariance() const { return log_determinants.empty(); }
    Index dimension() const {
        return 2 * factors + (fits_covariance() ? assets * (assets + 1) / 2 : 0);
    }
};

}  // namespace corrfast::gp

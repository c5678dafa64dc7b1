#include "gp/parameters.hpp"

#include <cmath>

namespace corrfast::gp {
namespace {

double softplus(double value) {
    return std::max(value, 0.0) + std::log1p(std::exp(-std::abs(value)));
}

}  // namespace

Parameters::Parameters(const Problem& problem) : problem_(problem) {
    for (auto* vector : {&alpha, &rho, &by_log_alpha, &by_log_rho, &logistic_})
        vector->setZero(problem.factors);
    const Index n = problem.fits_covariance() ? problem.assets : 0;
    sigma.setZero(n);
    for (auto* matrix : {&omega, &covariance, &twice_by_covariance, &root_}) matrix->setZero(n, n);
}

double Parameters::set(const double* point) {
    const Index factors = problem_.factors;
    double log_prior = 0;
    for (Index b = 0; b < factors; ++b) {
        const FactorPrior& prior = problem_.factor_priors[b];
        const double soft = softplus(point[b]), log_logistic = point[b] - soft;
        alpha[b] = prior.alpha_unit * soft;
        logistic_[b] = std::exp(log_logistic);
        const double score = (alpha[b] - prior.alpha_location) / prior.alpha_scale;
        rho[b] = std::exp(point[factors + b]);
        log_prior += log_logistic - score * score / 2;
        log_prior -=
            prior.rho_shape * std::log(rho[b]) + prior.rho_scale / rho[b] + prior.rho_rate * rho[b];
    }
    return log_prior + set_covariance(point + 2 * factors);
}

double Parameters::set_covariance(const double* point) {
    const Index n = sigma.size();
    double log_prior = 0;
    const double* next = point + n;
    for (Index i = 0; i < n; next += i++) {
        sigma[i] = std::exp(point[i]);
        const double ratio = sigma[i] / problem_.sigma_scales[i];
        const Eigen::Map<const Eigen::VectorXd> z(next, i);
        root_(i, i) = 1 / std::sqrt(1 + z.squaredNorm());
        root_.col(i).head(i) = root_(i, i) * z;
        log_prior += point[i] - std::log1p(ratio * ratio) + lkj_power() * std::log(root_(i, i));
        for (Index j = 0; j <= i; ++j) {
            omega(i, j) = omega(j, i) =
                j < i ? root_.col(i).head(j + 1).dot(root_.col(j).head(j + 1)) : 1;
            covariance(i, j) = covariance(j, i) = sigma[i] * sigma[j] * omega(i, j);
        }
    }
    return log_prior;
}

void Parameters::differentiate(double* gradient) const {
    const Index factors = problem_.factors;
    for (Index b = 0; b < factors; ++b) {
        const FactorPrior& prior = problem_.factor_priors[b];
        const double pull =
            (alpha[b] - prior.alpha_location) / (prior.alpha_scale * prior.alpha_scale);
        gradient[b] = (by_log_alpha[b] / alpha[b] - pull) * prior.alpha_unit * logistic_[b] + 1 -
                      logistic_[b];
        gradient[factors + b] =
            by_log_rho[b] - prior.rho_shape + prior.rho_scale / rho[b] - prior.rho_rate * rho[b];
    }
    differentiate_covariance(gradient + 2 * factors);
}

void Parameters::differentiate_covariance(double* gradient) const {
    const Index n = sigma.size();
    double* next = gradient + n;
    for (Index i = 0; i < n; next += i++) {
        const double by_log_sigma = twice_by_covariance.col(i).dot(covariance.col(i));
        const double ratio = sigma[i] / problem_.sigma_scales[i];
        gradient[i] = by_log_sigma - 1 + 2 / (1 + ratio * ratio);
        for (Index j = 0; j < i; ++j) {
            double by_root = 0;
            for (Index k = j; k < n; ++k)
                by_root += twice_by_covariance(k, i) * sigma[k] * root_(j, k);
            next[j] =
                root_(i, i) * (sigma[i] * by_root - root_(j, i) * (by_log_sigma + lkj_power()));
        }
    }
}

}  // namespace corrfast::gp

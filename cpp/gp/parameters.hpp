#pragma once

#include <Eigen/Core>

#include "gp/problem.hpp"

namespace corrfast::gp {

// The hyperparameters at an unconstrained point, and their prior.
//
// Rho and sigma are exponentials. Alpha is a softplus: the data often bound it only from above, and
// on a log scale that bound is a wall at which trajectories diverge. Row i of Omega's Cholesky
// factor is (z, 1) scaled to unit length, which makes the LKJ prior a Student-t in each z.
class Parameters {
public:
    explicit Parameters(const Problem& problem);

    // Returns the log prior of the point, up to a constant. It is not finite if a value overflows.
    double set(const double* point);

    // The gradient of the log posterior, from the slopes of the log likelihood below.
    void differentiate(double* gradient) const;

    Eigen::VectorXd alpha, rho, sigma;
    Eigen::MatrixXd omega, covariance;

    Eigen::VectorXd by_log_alpha, by_log_rho;
    Eigen::MatrixXd twice_by_covariance;

private:
    double set_covariance(const double* point);
    void differentiate_covariance(double* gradient) const;
    // The power of each diagonal entry of the factor in the prior, Jacobian included.
    double lkj_power() const { return problem_.assets + 2 * problem_.eta - 1; }

    const Problem& problem_;
    Eigen::VectorXd logistic_;  // the slope of each softplus
    Eigen::MatrixXd root_;      // the transposed Cholesky factor of Omega
};

}  // namespace corrfast::gp

#pragma once

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include "gp/problem.hpp"
#include "runtime/simd.hpp"

namespace corrfast::gp {

// What each period says about its betas, given Sigma: the matrix [x y]' P [x y], where P inverts
// the part of Sigma that was observed. Index `factors` stands for y.
class Evidence {
public:
    explicit Evidence(const Problem& problem);

    // False if `covariance` is not positive definite.
    bool weigh(const Eigen::MatrixXd& covariance);

    double gram(Index period, Index b, Index c) const { return grams_[place(period, b, c)]; }
    // The log density of the period's returns at zero, when beta is zero.
    double log_peak(Index period) const { return log_peaks_[columns_[period]]; }

    // The second moments of (-beta, 1) given all the returns, which the smoother fills.
    double& moment(Index period, Index b, Index c) { return moments_[place(period, b, c)]; }
    // From those, twice the derivative of the log likelihood by Sigma.
    void differentiate(Eigen::MatrixXd& slopes);

private:
    // Periods that observe the same assets. They lie side by side, padded, a period per lane.
    struct Group {
        std::vector<Index> assets;
        Index periods, first, width;
        Buffer<double> values;  // (assets, factors + 1, width)
        Eigen::MatrixXd precision;
    };

    Index row(Index b, Index c) const {
        return (b > c ? b * (b + 1) / 2 + c : c * (c + 1) / 2 + b) * width_;
    }
    Index place(Index period, Index b, Index c) const { return row(b, c) + columns_[period]; }
    void fill_grams(const Group& group);

    Index series_, width_ = 0;
    std::vector<Group> groups_;
    std::vector<Index> columns_;
    Buffer<double> grams_, moments_, log_peaks_, weighted_;
    Eigen::LLT<Eigen::MatrixXd> cholesky_;
    Eigen::MatrixXd scatter_, partial_;
};

}  // namespace corrfast::gp

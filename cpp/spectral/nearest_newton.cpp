#include "spectral/nearest_newton.hpp"

#include "matrix/gram.hpp"

namespace corrfast {
namespace {

// The generalised Hessian of the dual: h -> diag(P (Omega o (P' diag(h) P)) P'), where Omega holds
// the divided differences of max(lambda, 0). Omega is 1 or 0 among eigenvalues of one sign, so only
// the rows of the rarer sign are needed.
class DualHessian {
public:
    DualHessian(const Eigen::VectorXd& values, const Eigen::MatrixXd& vectors) : vectors_(vectors) {
        const Index n = values.size(), negatives = (values.array() <= 0).count();
        complement_ = 2 * negatives < n;
        const Index first = complement_ ? 0 : negatives,
                    size = complement_ ? negatives : n - negatives;
        rare_ = vectors.middleRows(first, size).transpose();
        weights_.resize(n, size);
        for (Index j = 0; j < size; ++j) {
            const double own = values[first + j];
            weights_.col(j) = 2 * own / (own - values.array());
            weights_.col(j).segment(first, size).setOnes();
        }
    }

    Eigen::VectorXd times(const Eigen::VectorXd& h) {
        outer_ = h.asDiagonal() * rare_;
        inner_.noalias() = vectors_ * outer_;
        inner_.array() *= weights_.array();
        outer_.noalias() = vectors_.transpose() * inner_;
        const Eigen::VectorXd part = outer_.cwiseProduct(rare_).rowwise().sum();
        return complement_ ? h - part : part;
    }

    Eigen::ArrayXd diagonal() {
        outer_.noalias() = vectors_.cwiseAbs2().transpose() * weights_;
        const Eigen::ArrayXd part = outer_.cwiseProduct(rare_.cwiseAbs2()).rowwise().sum();
        return complement_ ? 1 - part : part;
    }

private:
    const Eigen::MatrixXd& vectors_;
    bool complement_;
    Eigen::MatrixXd rare_, weights_, inner_, outer_;
};

}  // namespace

NearestNewton::NearestNewton(Index n, double floor, double tolerance)
    : n_(n), floor_(floor), tolerance_(tolerance), trial_(n), values_(n), vectors_(n, n) {}

void NearestNewton::start(Index index, const Square<double>& matrix, double magnitude) {
    index_ = index;
    trial_ = matrix;
    magnitude_ = magnitude;
    evaluations_ = 0;
    move_to(Vector::Constant(n_, 1 - floor_));
}

void NearestNewton::move_to(const Vector& diagonal) {
    diagonal_ = diagonal;
    for (Index i = 0; i < n_; ++i) trial_[i][i] = diagonal[i];
}

void NearestNewton::submit_to(Eigensolver<double>& solver) {
    solver.submit(trial_, std::max(magnitude_, diagonal_.cwiseAbs().maxCoeff()),
                  {index_, values_.data(), vectors_.data()});
}

bool NearestNewton::advance() {
    constexpr int most_evaluations = 400;
    const Vector positive = values_.cwiseMax(0);
    const Vector gradient = (vectors_.cwiseAbs2().transpose() * positive).array() - (1 - floor_);
    if (gradient.norm() <= tolerance_) return true;
    const double squares = positive.squaredNorm() / 2, linear = (1 - floor_) * diagonal_.sum();
    if (++evaluations_ > most_evaluations || !std::isfinite(squares - linear)) {
        throw BadMatrix{index_, Status::not_converged};
    }

    // Armijo's rule, with room for the rounding that hides the last steps' gains.
    const double rounding =
        64 * epsilon<double> * (values_.cwiseAbs().maxCoeff() * positive.sum() + std::abs(linear));
    if (evaluations_ > 1 && squares - linear > objective_ + 1e-4 * step_ * slope_ + rounding) {
        step_ /= 2;
    } else {
        accepted_ = diagonal_;
        objective_ = squares - linear;
        find_direction(gradient);
        slope_ = gradient.dot(direction_);
        step_ = 1;
    }
    move_to(accepted_ + step_ * direction_);
    return false;
}

// Preconditioned conjugate gradients, to a residual that shrinks with the square of the gradient.
void NearestNewton::find_direction(const Vector& gradient) {
    DualHessian hessian(values_, vectors_);
    const double size = gradient.norm(), ridge = 1e-10;
    const double enough = std::max(std::min(0.02, 0.02 * size) * size, tolerance_ / 4);
    const Vector inverse_diagonal = hessian.diagonal().max(1e-8).inverse();
    Vector residual = -gradient, search = inverse_diagonal.cwiseProduct(residual);
    double energy = residual.dot(search);
    direction_.setZero(n_);
    for (int round = 0; round < 200 && residual.norm() > enough; ++round) {
        const Vector image = hessian.times(search) + ridge * search;
        const double length = energy / search.dot(image);
        direction_ += length * search;
        residual -= length * image;
        const Vector preconditioned = inverse_diagonal.cwiseProduct(residual);
        const double old_energy = std::exchange(energy, residual.dot(preconditioned));
        search = preconditioned + energy / old_energy * search;
    }
}

void NearestNewton::write_solution(Square<double>& out) {
    // A Gram product is positive semidefinite whatever error is left in the diagonal.
    Index rank = 0;
    for (Index k = n_ - 1; k >= 0 && values_[k] > 0; --k) {
        Eigen::Map<Eigen::RowVectorXd>(trial_[rank++], n_) =
            std::sqrt(values_[k]) * vectors_.row(k);
    }
    out.set_zero();
    add_gram(Operand<double>::by_rows(trial_), rank, &out, out);
    for (Index i = 0; i < n_; ++i) out[i][i] += floor_;
    normalise_gram(out, trial_[0]);
}

}  // namespace corrfast

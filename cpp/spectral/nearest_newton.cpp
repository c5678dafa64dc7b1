#include "spectral/nearest_newton.hpp"

#include "matrix/gram.hpp"

namespace corrfast {

NearestNewton::NearestNewton(Index n, double floor, double tolerance)
    : n_(n),
      floor_(floor),
      tolerance_(tolerance),
      trial_(n),
      held_{n, {}},
      values_(n),
      vectors_(n, n) {}

void NearestNewton::start(Index index, const Square<double>& matrix, double magnitude,
                          const bool* fixed) {
    index_ = index;
    trial_ = matrix;
    magnitude_ = magnitude;
    evaluations_ = 0;
    is_easy_ = magnitude < 2;
    held_.pairs.clear(), fixed_values_.clear();
    free_reach_ = fixed ? 0 : infinity;
    for (Index i = 0; i < n_ && fixed; ++i) {
        for (Index j = 0; j < i; ++j) {
            if (fixed[i * n_ + j]) {
                held_.pairs.push_back({i, j}), fixed_values_.push_back(matrix[i][j]);
            } else {
                free_reach_ += 1 + 2 * std::abs(matrix[i][j]);
            }
        }
    }
    wanted_.setConstant(held_.size(), 1 - floor_);
    for (Index k = 0; k < std::ssize(fixed_values_); ++k) {
        wanted_[n_ + k] = fixed_values_[k] * std::numbers::sqrt2;
    }
    move_to(wanted_);
}

void NearestNewton::move_to(const Vector& point) {
    point_ = point;
    Index k = 0;
    for (; k < n_; ++k) trial_[k][k] = point[k];
    for (const auto& [i, j] : held_.pairs) {
        trial_[i][j] = trial_[j][i] = point[k++] / std::numbers::sqrt2;
    }
}

void NearestNewton::submit_to(Eigensolver<double>& solver) {
    solver.submit(trial_, std::max(magnitude_, point_.cwiseAbs().maxCoeff()),
                  {index_, values_.data(), vectors_.data()});
}

// A multiple of the identity moves no eigenvector, so the best one costs no decomposition. It gives
// the positive part the wanted trace.
void NearestNewton::shift_to_trace() {
    double excess = -double(n_) * (1 - floor_), shift = 0;
    for (Index kept = 1; kept <= n_; ++kept) {
        excess += values_[n_ - kept];
        shift = excess / double(kept);
        if (kept == n_ || values_[n_ - kept - 1] <= shift) break;
    }
    values_.array() -= shift;
    point_.head(n_).array() -= shift;
}

bool NearestNewton::advance() {
    constexpr int most_evaluations = 400;
    shift_to_trace();
    const Vector positive = values_.cwiseMax(0);
    const Index rank = (values_.array() > 0).count();
    roots_ = positive.tail(rank).cwiseSqrt().asDiagonal() * vectors_.bottomRows(rank);
    const Vector gradient = held_.of_product(roots_, roots_) - wanted_;
    if (gradient.norm() <= tolerance_) return true;
    const double squares = positive.squaredNorm() / 2, linear = wanted_.dot(point_);
    // By weak duality, the fall of the objective is at most what a solution would cost, and no
    // free entry of a solution is beyond 1. A deeper fall proves that there is none.
    if (linear - squares > wanted_.squaredNorm() / 2 + free_reach_) {
        throw BadMatrix{index_, Status::infeasible};
    }
    if (++evaluations_ > most_evaluations || !std::isfinite(squares - linear)) {
        throw BadMatrix{index_, Status::not_converged};
    }

    // Armijo's rule, with room for the rounding that hides the last steps' gains.
    const double rounding =
        64 * epsilon<double> * (values_.cwiseAbs().maxCoeff() * positive.sum() + std::abs(linear));
    if (evaluations_ > 1 && squares - linear > objective_ + 1e-4 * step_ * slope_ + rounding) {
        step_ /= 2;
    } else {
        accepted_ = point_;
        objective_ = squares - linear;
        // A step needs only a few digits while the Hessian is well conditioned, which shows in a
        // gradient that falls fast. The gradient, and so the answer, is always in float64.
        is_easy_ = is_easy_ && (evaluations_ == 1 || gradient.norm() < last_gradient_ / 2);
        last_gradient_ = gradient.norm();
        if (is_easy_) {
            find_direction(gradient, rough_hessian_);
        } else {
            find_direction(gradient, hessian_);
        }
        slope_ = gradient.dot(direction_);
        step_ = 1;
    }
    move_to(accepted_ + step_ * direction_);
    return false;
}

// Preconditioned conjugate gradients, to a residual that shrinks with the square of the gradient.
template <class T>
void NearestNewton::find_direction(const Vector& gradient, DualHessian<T>& hessian) {
    hessian.set(values_, vectors_);
    const double size = gradient.norm(), ridge = std::max<double>(1e-10, 8 * epsilon<T>);
    const double enough = std::max(std::min(0.02, 0.02 * size) * size, tolerance_ / 4);
    const Vector inverse_diagonal = hessian.diagonal(held_).max(1e-8).inverse();
    Vector residual = -gradient, search = inverse_diagonal.cwiseProduct(residual);
    double energy = residual.dot(search);
    direction_.setZero(held_.size());
    for (int round = 0; round < 200 && residual.norm() > enough; ++round) {
        const Vector image = hessian.times(held_, search) + ridge * search;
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
    if (held_.pairs.empty()) return normalise_gram(out, trial_[0]);
    // This moves no eigenvalue by more than the tolerance, for which the floor has room.
    mirror_lower(out);
    for (Index i = 0; i < n_; ++i) out[i][i] = 1;
    for (Index k = 0; const auto& [i, j] : held_.pairs) out[i][j] = out[j][i] = fixed_values_[k++];
}

}  // namespace corrfast

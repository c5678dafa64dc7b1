#include "portfolio/bounded.hpp"

#include <numeric>

#include "matrix/cholesky.hpp"

namespace corrfast {

BoundedMinimumVariance::BoundedMinimumVariance(const Batch& batch, Volatilities volatilities,
                                               Bounds bounds, double rounding)
    : n_(batch.n),
      bounds_(bounds),
      rounding_(rounding),
      loader_(batch, volatilities),
      factor_(n_),
      all_(n_) {
    std::iota(all_.begin(), all_.end(), 0);
    for (Vector* vector :
         {&u_, &low_, &high_, &x_, &gradient_, &trial_, &change_, &step_, &spare_}) {
        vector->resize(factor_.width());
    }
}

void BoundedMinimumVariance::solve(Index index) {
    pose(index);
    bool settled = false;
    for (Index round = 0; round < 10 * n_ + 100 && !settled; ++round) {
        do find_newton_step(index);
        while (!take_newton_step());
        find_gradient();
        settled = is_optimal();
        if (!settled) take_gradient_step();
    }
    if (!settled) throw BadMatrix{index, Status::not_converged};

    // Hedges that cancel all risk in more ways than one are an artefact of too few days.
    const Index width = std::ssize(x_);
    const double noise = double(n_) * std::max(rounding_, 1e-12) * dot(x_.data(), x_.data(), width);
    if (ridge_ > 0 && loader_.riskless_assets() == 0 && std::ranges::min(x_) < 0 &&
        dot(x_.data(), gradient_.data(), width) <= noise) {
        throw BadMatrix{index, Status::many_riskless};
    }
}

// A weight at its bound is exactly that bound.
double BoundedMinimumVariance::weight(Index index, Index asset) const {
    const double low = bounds_.of(index).low[asset], high = bounds_.of(index).high[asset];
    if (x_[asset] <= low_[asset]) return low;
    return x_[asset] >= high_[asset] ? high : std::clamp(u_[asset] * x_[asset], low, high);
}

// It starts from the weights nearest to those of uncorrelated assets.
void BoundedMinimumVariance::pose(Index index) {
    Square<double>& matrix = loader_.load(index);
    matrix_ = &matrix;
    factor_.shrink_to(n_);
    std::copy(matrix[0], matrix[n_], factor_[0]);
    if (!exceeds(factor_, -eigenvalue_slack(n_, rounding_))) {
        throw BadMatrix{index, Status::indefinite};
    }
    const Bounds own = bounds_.of(index);
    for (Index i = 0; i < n_; ++i) {
        u_[i] = loader_.inverse_vols()[i];
        if (u_[i] == 0) {  // an asset without variance has no unit of its own
            u_[i] = 1;
            for (Index j = 0; j < n_; ++j) matrix[i][j] = matrix[j][i] = 0;
        }
        low_[i] = own.low[i] / u_[i], high_[i] = own.high[i] / u_[i];
    }
    std::ranges::fill(x_, 0.0);
    project(x_, all_);
    find_gradient();
}

void BoundedMinimumVariance::find_gradient() {
    std::ranges::fill(gradient_, 0.0);
    for (Index i = 0; i < n_; ++i) {
        if (x_[i] != 0) add_multiple(gradient_.data(), x_[i], (*matrix_)[i], matrix_->width());
    }
}

// No weight can move from one asset to another with a gain beyond rounding.
bool BoundedMinimumVariance::is_optimal() const {
    double size = 0, cheapest = infinity, dearest = -infinity;
    for (Index i = 0; i < n_; ++i) size += std::abs(x_[i]);
    const double slack = (256 * epsilon<double> + ridge_ / 16) * size;
    for (Index i = 0; i < n_; ++i) {
        if (x_[i] < high_[i]) cheapest = std::min(cheapest, (gradient_[i] + slack) / u_[i]);
        if (x_[i] > low_[i]) dearest = std::max(dearest, (gradient_[i] - slack) / u_[i]);
    }
    return dearest <= cheapest;
}

// To the best point with the same assets at their bounds. Where that is not unique, a ridge picks
// the shortest step, which treats copies of an asset alike.
void BoundedMinimumVariance::find_newton_step(Index index) {
    free_.clear();
    for (Index i = 0; i < n_; ++i) {
        if (low_[i] < x_[i] && x_[i] < high_[i]) free_.push_back(i);
    }
    const Index size = std::ssize(free_), width = padded<double>(size);
    std::fill_n(step_.begin(), width, 0.0);
    std::fill_n(spare_.begin(), width, 0.0);
    ridge_ = 0;
    if (size < 2) return;

    // Adding u u' / u' u changes no step that keeps the budget, and leaves the matrix singular only
    // if several steps are equally good.
    double *u = spare_.data(), *step = step_.data();
    for (Index k = 0; k < size; ++k) u[k] = u_[free_[k]];
    const double scale = 1 / dot(u, u, width), least = std::max(double(n_) * rounding_, 1e-9);
    for (;; ridge_ = std::max(10 * ridge_, least)) {
        if (ridge_ > 1) throw BadMatrix{index, Status::not_converged};
        factor_.shrink_to(size);
        for (Index k = 0; k < size; ++k) {
            const double *from = (*matrix_)[free_[k]], own = scale * u[k];
            double* to = factor_[k];
            for (Index l = k; l < size; ++l) to[l] = from[free_[l]] + own * u[l];
            to[k] += ridge_;
        }
        if (factorise(factor_, least / 2)) break;
    }
    // The gradient's part along u only pays for the budget, and would cancel below.
    for (Index k = 0; k < size; ++k) step[k] = -gradient_[free_[k]];
    add_multiple(step, -scale * dot(u, step, width), u, width);
    corrfast::solve(factor_, step);
    corrfast::solve(factor_, u);
    double drift = 0, cost = 0;
    for (Index k = 0; k < size; ++k) drift += u_[free_[k]] * step[k], cost += u_[free_[k]] * u[k];
    add_multiple(step, -drift / cost, u, width);
}

// True if the whole step stayed in the box. Otherwise at least one more asset is now at a bound.
bool BoundedMinimumVariance::take_newton_step() {
    const Index size = std::ssize(free_);
    const auto bound_of = [&](Index k) { return step_[k] < 0 ? low_[free_[k]] : high_[free_[k]]; };
    const auto try_share = [&](double share) {
        for (Index k = 0; k < size; ++k) trial_[free_[k]] = x_[free_[k]] + share * step_[k];
    };
    double inside = 1;
    Index blocking = -1;
    for (Index k = 0; k < size; ++k) {
        const double room = (bound_of(k) - x_[free_[k]]) / step_[k];
        if (step_[k] != 0 && room < inside) inside = room, blocking = k;
    }
    for (double share = 1; share > std::max(inside, 1e-3); share /= 2) {
        try_share(share);
        project(trial_, free_);
        const auto [slope, curvature] = line_to(trial_, free_);
        const auto at_bound = [&](Index i) {
            return trial_[i] <= low_[i] || trial_[i] >= high_[i];
        };
        if (slope + curvature / 2 < 0 && std::ranges::any_of(free_, at_bound)) {
            move_towards(trial_, free_, 1);
            return false;
        }
    }
    try_share(inside);
    for (const Index i : free_) trial_[i] = std::clamp(trial_[i], low_[i], high_[i]);
    if (blocking >= 0) {
        trial_[free_[blocking]] = bound_of(blocking);
        line_to(trial_, free_);
    }
    move_towards(trial_, free_, 1);
    return blocking < 0;
}

void BoundedMinimumVariance::take_gradient_step() {
    for (Index i = 0; i < n_; ++i) trial_[i] = x_[i] - gradient_[i];
    project(trial_, all_);
    const auto [slope, curvature] = line_to(trial_, all_);
    // Only rounding can make the slope positive, and the next Newton step corrects that.
    move_towards(trial_, all_, slope < 0 && curvature > -slope ? -slope / curvature : 1);
}

// The nearest point in the box that spends the budget, moving only `members`. The other assets are
// as in x. Each round settles the side of the box that is overshot more (Bitran and Hax, 1981).
void BoundedMinimumVariance::project(Vector& point, std::vector<Index> members) const {
    double budget = 1 - dot(u_.data(), x_.data(), std::ssize(x_));
    for (const Index i : members) budget += u_[i] * x_[i];
    while (!members.empty()) {
        double excess = -budget, squares = 0, under = 0, over = 0;
        for (const Index i : members) excess += u_[i] * point[i], squares += u_[i] * u_[i];
        const double shift = excess / squares;
        for (const Index i : members) {
            point[i] -= shift * u_[i];
            under += u_[i] * std::max(low_[i] - point[i], 0.0);
            over += u_[i] * std::max(point[i] - high_[i], 0.0);
        }
        if (under == 0 && over == 0) return;
        std::erase_if(members, [&](Index i) {
            if (under >= over ? point[i] >= low_[i] : point[i] <= high_[i]) return false;
            point[i] = under >= over ? low_[i] : high_[i];
            budget -= u_[i] * point[i];
            return true;
        });
    }
}

// The slope and the curvature of x' C x / 2 on the way to `point`. It also sets `change_`.
std::pair<double, double> BoundedMinimumVariance::line_to(const Vector& point,
                                                          const std::vector<Index>& members) {
    std::ranges::fill(change_, 0.0);
    for (const Index i : members) {
        if (point[i] == x_[i]) continue;
        add_multiple(change_.data(), point[i] - x_[i], (*matrix_)[i], matrix_->width());
    }
    // The budget's price is taken off, or its rounding would drown the slope of a short step.
    double price = 0, squares = 0, slope = 0, curvature = 0;
    for (const Index i : members) {
        if (point[i] != x_[i]) price += u_[i] * gradient_[i], squares += u_[i] * u_[i];
    }
    for (const Index i : members) {
        if (point[i] == x_[i]) continue;
        slope += (point[i] - x_[i]) * (gradient_[i] - price / squares * u_[i]);
        curvature += (point[i] - x_[i]) * change_[i];
    }
    return {slope, curvature};
}

// The gradient follows if `line_to` was last called with this point.
void BoundedMinimumVariance::move_towards(const Vector& point, const std::vector<Index>& members,
                                          double share) {
    for (const Index i : members)
        x_[i] = share == 1 ? point[i] : x_[i] + share * (point[i] - x_[i]);
    add_multiple(gradient_.data(), share, change_.data(), std::ssize(change_));
}

}  // namespace corrfast

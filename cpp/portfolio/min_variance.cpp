#include <cmath>
#include <optional>

#include "matrix/lane_cholesky.hpp"
#include "matrix/refined_solver.hpp"
#include "portfolio/bounded.hpp"
#include "portfolio/long_only.hpp"
#include "portfolio/risk.hpp"
#include "runtime/in_place.hpp"

namespace corrfast {
namespace {

// Weights in proportion to u x. False if they have no positive sum.
template <class T>
bool write_weights(Index n, const double* u, const double* x, T* weights) {
    double total = 0;
    for (Index i = 0; i < n; ++i) total += u[i] * x[i];
    for (Index i = 0; i < n; ++i) weights[i] = T(u[i] * x[i] / total);
    return total > 0 && total < infinity;
}

// With u the inverse volatilities and x = weights / u, it minimises x' C x where u' x is fixed.
// Adding u u' / u' u to C then changes no answer, and leaves the matrix singular only if several
// portfolios are equally good.
class MinimumVariance {
public:
    MinimumVariance(const Batch& batch, Volatilities volatilities, bool long_only, double rounding)
        : n_(batch.n), rounding_(rounding), loader_(batch, volatilities), x_(padded<double>(n_)) {
        if (long_only) long_only_.emplace(n_);
    }

    template <class T>
    void allocate(Index begin, Index end, T* weights) {
        const auto alone = [&](Index i) { allocate_one(i, weights + i * n_); };
        if (long_only_ || n_ > LaneCholesky::most_assets) {
            for (Index i = begin; i < end; ++i) alone(i);
            return;
        }
        LaneCholesky small(n_);
        std::array<std::array<double, LaneCholesky::most_assets>, LaneCholesky::capacity> u, x;
        std::uint64_t risky = 0;
        const auto stage = [&](Index index, Index lane) {
            small.stage(lane, loader_.load(index));
            for (Index i = 0; i < n_; ++i)
                small.x(lane, i) = u[lane][i] = loader_.inverse_vols()[i];
            risky = (lane ? risky : 0) | std::uint64_t(!loader_.riskless_assets()) << lane;
        };
        const auto finish = [&](Index first, Index count) {
            std::uint64_t settled = small.factorise(least_pivot()) & risky;
            small.solve();
            for (Index lane = 0; lane < count; ++lane) {
                for (Index i = 0; i < n_; ++i) x[lane][i] = small.x(lane, i);
                if (!write_weights(n_, u[lane].data(), x[lane].data(),
                                   weights + (first + lane) * n_)) {
                    settled &= ~(1u << lane);
                }
            }
            return settled;
        };
        in_lane_groups(begin, end, stage, finish, alone);
    }

private:
    template <class T>
    void allocate_one(Index index, T* weights) {
        Square<double>& correlations = loader_.load(index);
        const double* u = loader_.inverse_vols();
        if (const Index riskless = loader_.riskless_assets()) {
            check_semidefinite(index, correlations);
            for (Index i = 0; i < n_; ++i) weights[i] = u[i] > 0 ? 0 : T(1 / double(riskless));
            return;
        }
        if (long_only_) {
            solve_long_only(index, correlations);
        } else if (!solve_definite(correlations)) {
            solve_singular(index, loader_.load(index));
        }
        if (!write_weights(n_, u, x_.data(), weights))
            throw BadMatrix{index, Status::not_converged};
    }

    // The leading block's conditioning magnifies a pivot's rounding, hence the wide margin.
    double least_pivot() const { return std::sqrt(rounding_); }

    void check_semidefinite(Index index, Square<double>& correlations) const {
        if (!exceeds(correlations, -eigenvalue_slack(n_, rounding_))) {
            throw BadMatrix{index, Status::indefinite};
        }
    }

    void add_budget(const Square<double>& correlations, Square<double>& out) const {
        const Index width = correlations.width();
        const double *u = loader_.inverse_vols(), scale = 1 / dot(u, u, width);
        for (Index i = 0; i < n_; ++i) {
            const Vec<double> own(scale * u[i]);
            for (Index j = 0; j < width; j += lanes<double>) {
                store(out[i] + j, fma(own, load(u + j), load(correlations[i] + j)));
            }
        }
    }

    bool solve_definite(Square<double>& correlations) {
        if (!factorise(correlations, least_pivot())) return false;
        std::copy_n(loader_.inverse_vols(), x_.size(), x_.begin());
        solve(correlations, x_.data());
        return true;
    }

    void solve_long_only(Index index, Square<double>& correlations) {
        if (!spare_) spare_.emplace(n_);
        add_budget(correlations, *spare_);
        check_semidefinite(index, correlations);
        if (!long_only_->solve(*spare_, loader_.inverse_vols(), x_.data())) {
            throw BadMatrix{index, Status::not_converged};
        }
    }

    // Iterated ridge regression converges on the shortest solution, and so treats copies of an
    // asset alike. Only the directions at the level of rounding stay out of it.
    void solve_singular(Index index, Square<double>& correlations) {
        if (!spare_) spare_.emplace(n_);
        if (!factor_) factor_.emplace(n_);
        Square<double>&system = *spare_, &factor = *factor_;
        add_budget(correlations, system);
        check_semidefinite(index, correlations);

        double ridge = double(n_) * std::max(rounding_, 1e-12);
        const auto factorise_with = [&](double shift) {
            factor = system;
            return exceeds(factor, -shift);
        };
        // Errors that are independent move an eigenvalue by about sqrt(n) of them.
        const bool unique = factorise_with(-ridge / std::sqrt(double(n_)));
        while (!factorise_with(unique ? 0 : 2 * ridge)) ridge *= 10;

        const Index width = system.width();
        const double* u = loader_.inverse_vols();
        Buffer<double> step(width);
        std::ranges::fill(x_, 0.0);
        for (int round = 0; round < (unique ? 1 : 8); ++round) {
            for (Index i = 0; i < n_; ++i) step[i] = u[i] - dot(system[i], x_.data(), width);
            solve(factor, step.data());
            add_multiple(x_.data(), 1.0, step.data(), width);
        }
        // x' C x = u' x - (u' x)^2 / u' u, which is rounding if the portfolio has no risk.
        const double budget = dot(u, x_.data(), width);
        const double variance = budget - budget * budget / dot(u, u, width);
        if (!unique && variance <= ridge * dot(x_.data(), x_.data(), width)) {
            throw BadMatrix{index, Status::many_riskless};
        }
    }

    Index n_;
    double rounding_;
    RiskLoader loader_;
    Buffer<double> x_;
    std::optional<NonNegativeSolver> long_only_;
    std::optional<Square<double>> spare_, factor_;
};

// Large matrices that are clearly definite, without a copy in float64. The rest go the general way.
template <class T>
class LargeMinimumVariance {
public:
    LargeMinimumVariance(const Batch& batch, Volatilities volatilities, double rounding)
        : batch_(batch),
          volatilities_(volatilities),
          rounding_(rounding),
          reader_(batch, volatilities.data != nullptr),
          solver_(batch.n),
          u_(batch.n, 1),
          x_(batch.n) {}

    void allocate(Index begin, Index end, T* weights) {
        for (Index i = begin; i < end; ++i) {
            if (try_one(i, weights + i * batch_.n)) continue;
            if (!general_) general_.emplace(batch_, volatilities_, false, rounding_);
            general_->allocate(i, i + 1, weights);
        }
    }

private:
    bool try_one(Index index, T* weights) {
        const Index n = batch_.n;
        const Rows<T> matrix = reader_.read(index, n, [](auto...) {});
        if (volatilities_.data) {
            const double* vols = volatilities_.data + index * volatilities_.stride;
            const double least = *std::min_element(vols, vols + n);
            if (least == 0) return false;
            for (Index i = 0; i < n; ++i) u_[i] = least / vols[i];
        } else if (has_unit_diagonal(matrix, batch_.tolerance)) {
            return false;
        }
        return solver_.solve(matrix, u_.data(), rounding_, x_.data()) &&
               write_weights(n, u_.data(), x_.data(), weights);
    }

    Batch batch_;
    Volatilities volatilities_;
    double rounding_;
    InPlaceReader<T> reader_;
    RefinedSolver<T> solver_;
    Buffer<double> u_, x_;
    std::optional<MinimumVariance> general_;
};

}  // namespace

void min_variance_weights(const Batch& batch, const Execution& execution, Volatilities volatilities,
                          Bounds bounds, bool long_only, double rounding, Reals weights) {
    with_type(weights, [&]<class T>(T* out) {
        const Index large = sizeof(T) == 4 ? 64 : 128;  // float64 takes more corrections
        if (bounds.low) {
            allocate_each(batch, execution, out, [&] {
                return BoundedMinimumVariance(batch, volatilities, bounds, rounding);
            });
        } else if (!long_only && batch.n >= large) {
            allocate_each(batch, execution, out,
                          [&] { return LargeMinimumVariance<T>(batch, volatilities, rounding); });
        } else {
            allocate_each(batch, execution, out, [&] {
                return MinimumVariance(batch, volatilities, long_only, rounding);
            });
        }
    });
}

}  // namespace corrfast

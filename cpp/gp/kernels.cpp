#include "gp/kernels.hpp"

#include <stdexcept>

#include "gp/filter.hpp"
#include "runtime/parallel.hpp"

namespace corrfast::gp {
namespace {

struct Model {
    explicit Model(const Problem& problem)
        : fits_covariance(problem.fits_covariance()),
          parameters(problem),
          evidence(problem),
          filter(make_filter(problem, evidence)) {}
    Model(const Model&) = delete;

    // False if the point is too extreme to compute with.
    bool move_to(const double* point) {
        log_prior = parameters.set(point);
        return std::isfinite(log_prior) &&
               (!fits_covariance || evidence.weigh(parameters.covariance));
    }

    // For points that a sampler has accepted.
    void move_to_valid(const double* point) {
        if (!move_to(point)) throw std::domain_error("a draw's covariance is singular to rounding");
    }

    const bool fits_covariance;
    double log_prior;
    Parameters parameters;
    Evidence evidence;
    std::unique_ptr<Filter> filter;
};

// Calls body(model, index, point) for every point.
template <class Body>
void each_point(const Points& points, const Execution& execution, Body body) {
    const Problem& problem = points.problem;
    constexpr Index betas_per_range = 10'000;
    const Index grain = ceil_div(betas_per_range, problem.periods * problem.factors);
    parallel_ranges(execution, points.count, grain, [&] {
        return [&, model = std::make_unique<Model>(problem)](Index begin, Index end) {
            [[maybe_unused]] const FlushDenormals flushed;
            for (Index i = begin; i < end; ++i)
                body(*model, i, points.data + i * problem.dimension());
        };
    });
}

double finite_or_impossible(double log_density) {
    return std::isfinite(log_density) ? log_density : -infinity;
}

}  // namespace

struct Density::Workspace {
    Model model;
    Eigen::VectorXd centre;
    Eigen::MatrixXd transposed_basis;
    Eigen::VectorXd point, slopes;
};

Density::Density(const Problem& problem, const double* centre, const double* basis) {
    const Index size = problem.dimension();
    workspace_.reset(new Workspace{Model(problem), Eigen::VectorXd::Map(centre, size),
                                   Eigen::MatrixXd::Map(basis, size, size), Eigen::VectorXd(size),
                                   Eigen::VectorXd(size)});
}

Density::~Density() = default;

Index Density::dimension() const { return workspace_->centre.size(); }

double Density::operator()(const double* position, double* gradient) {
    [[maybe_unused]] const FlushDenormals flushed;
    auto& [model, centre, transposed_basis, point, slopes] = *workspace_;
    auto out = Eigen::VectorXd::Map(gradient, dimension());
    if (cancelled_) {
        out = -Eigen::VectorXd::Map(position, dimension());
        return -out.squaredNorm() / 2;
    }
    out.setZero();
    point = centre;
    point.noalias() += transposed_basis.transpose() * Eigen::VectorXd::Map(position, dimension());
    if (!model.move_to(point.data())) return -infinity;
    const double log_density = model.log_prior + model.filter->differentiate(model.parameters);
    if (model.fits_covariance) model.evidence.differentiate(model.parameters.twice_by_covariance);
    model.parameters.differentiate(slopes.data());
    if (!std::isfinite(log_density + slopes.sum())) return -infinity;
    out.noalias() = transposed_basis * slopes;
    return log_density;
}

void log_densities(const Points& points, const Execution& execution, double* out) {
    each_point(points, execution, [&](Model& model, Index i, const double* point) {
        out[i] =
            model.move_to(point)
                ? finite_or_impossible(model.log_prior + model.filter->integrate(model.parameters))
                : -infinity;
    });
}

void constrain(const Points& points, const Execution& execution, double* out) {
    each_point(points, execution, [&](Model& model, Index i, const double* point) {
        Parameters& values = model.parameters;
        values.set(point);
        double* next =
            out + i * (2 * values.alpha.size() + values.sigma.size() + values.omega.size());
        for (const auto* vector : {&values.alpha, &values.rho, &values.sigma})
            next = std::copy_n(vector->data(), vector->size(), next);
        std::copy_n(values.omega.data(), values.omega.size(), next);
    });
}

void draw_beta(const Points& points, const std::uint64_t* seeds, Index first,
               const Execution& execution, double* out) {
    const Index size = (points.problem.periods - first + 1) * points.problem.factors;
    each_point(points, execution, [&](Model& model, Index i, const double* point) {
        model.move_to_valid(point);
        model.filter->draw(model.parameters, seeds[i], first, out + i * size);
    });
}

void predict(const Points& points, const Execution& execution, double* out) {
    const Index size = points.problem.periods * (2 * points.problem.factors + 1);
    each_point(points, execution, [&](Model& model, Index i, const double* point) {
        model.move_to_valid(point);
        model.filter->predict(model.parameters, out + i * size);
    });
}

}  // namespace corrfast::gp

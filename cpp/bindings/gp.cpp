#include <cstring>

#include "bindings/common.hpp"
#include "gp/kernels.hpp"
#include "gp/lkj.hpp"
#include "gp/tracker.hpp"

namespace corrfast::bindings {
namespace {

std::vector<double> copy_of(const py::array& array, Index size) {
    const double* first = view_input<double>(array, size);
    return {first, first + size};
}

gp::Problem make_problem(py::array values, py::array log_determinants, py::array factor_priors,
                         py::array sigma_scales, double eta) {
    const Index periods = values.shape(0), assets = values.shape(1), factors = values.shape(2) - 1;
    if (periods < 1 || factors < 1 || factors > gp::most_factors)
        throw py::value_error("unexpected number of periods or factors");
    std::vector<gp::FactorPrior> priors(factors);
    const Index bytes = factors * sizeof(gp::FactorPrior);
    std::memcpy(priors.data(), view_input<double>(factor_priors, bytes / sizeof(double)), bytes);
    return {periods,
            assets,
            factors,
            copy_of(values, periods * assets * (factors + 1)),
            copy_of(log_determinants, log_determinants.size() ? periods : 0),
            priors,
            copy_of(sigma_scales, assets),
            eta};
}

gp::Points view_points(const gp::Problem& problem, const py::array& points) {
    const Index count = points.shape(0);
    return {problem, view_input<double>(points, count * problem.dimension()), count};
}

// Binds a kernel that fills `width(problem)` numbers for each point.
template <class Width>
auto per_point(void (*kernel)(const gp::Points&, const Execution&, double*), Width width) {
    return [=](const gp::Problem& problem, py::array points, int workers, py::array result) {
        const gp::Points view = view_points(problem, points);
        double* out = view_output<double>(result, view.count * width(problem));
        run(workers, [&](auto& execution) { kernel(view, execution, out); });
    };
}

}  // namespace

void bind_gp(py::module_& module) {
    module.def("lkj", [](py::array chi_squares, std::uint64_t seed, bool cholesky, int workers,
                         py::array result) {
        const Index count = chi_squares.shape(0), n = chi_squares.shape(1);
        const double* first = view_input<double>(chi_squares, count * n);
        double* out = view_output<double>(result, count * n * n);
        run(workers,
            [&](auto& execution) { lkj(first, count, n, seed, cholesky, execution, out); });
    });

    module.attr("beta_warm_up") = gp::warm_up;
    module.def("track_betas",
               [](py::array assets, py::array market, int workers, py::array result) {
                   const Index count = assets.shape(0), periods = assets.shape(1);
                   const gp::Returns returns{view_input<double>(assets, count * periods),
                                             view_input<double>(market, periods), count, periods};
                   double* out = view_output<double>(result, 4 * count * (periods + 1));
                   run(workers, [&](auto& execution) { gp::track_betas(returns, execution, out); });
               });

    // The classes are local because each instruction set's module has its own.
    py::class_<gp::Problem>(module, "GpProblem", py::module_local())
        .def(py::init(&make_problem))
        .def_property_readonly("dimension", &gp::Problem::dimension)
        .def("log_densities", per_point(gp::log_densities, [](auto&) { return 1; }))
        .def("constrain", per_point(gp::constrain,
                                    [](auto& problem) {
                                        const Index n =
                                            problem.fits_covariance() ? problem.assets : 0;
                                        return 2 * problem.factors + n * (n + 1);
                                    }))
        .def("predict",
             per_point(gp::predict,
                       [](auto& problem) { return problem.periods * (2 * problem.factors + 1); }))
        .def("draw_beta", [](const gp::Problem& problem, py::array points, py::array seeds,
                             Index first, int workers, py::array result) {
            if (first < 0) throw py::value_error("the first period cannot be negative");
            const gp::Points view = view_points(problem, points);
            const auto* keys = view_input<std::uint64_t>(seeds, view.count);
            double* out = view_output<double>(
                result, view.count * (problem.periods - first + 1) * problem.factors);
            run(workers,
                [&](auto& execution) { gp::draw_beta(view, keys, first, execution, out); });
        });

    py::class_<gp::Density>(module, "GpDensity", py::module_local())
        .def(py::init([](const gp::Problem& problem, py::array centre, py::array basis) {
                 const Index size = problem.dimension();
                 return std::make_unique<gp::Density>(problem, view_input<double>(centre, size),
                                                      view_input<double>(basis, size * size));
             }),
             py::keep_alive<1, 2>())
        .def("cancel", &gp::Density::cancel)
        .def("evaluate", [](gp::Density& density, py::array position) {
            const double* at = view_input<double>(position, density.dimension());
            py::array_t<double> gradient(density.dimension());
            double *out = gradient.mutable_data(), value;
            {
                const py::gil_scoped_release released;
                value = density(at, out);
            }
            return py::make_tuple(value, gradient);
        });
}

}  // namespace corrfast::bindings

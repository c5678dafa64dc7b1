#pragma once

#include <atomic>
#include <memory>

#include "gp/problem.hpp"

namespace corrfast::gp {

// The log posterior, up to a constant, at the point centre + basis * position. It is minus infinity
// where it cannot be computed. Each thread needs its own, and the problem must outlive it.
class Density {
public:
    Density(const Problem& problem, const double* centre, const double* basis);
    ~Density();

    Index dimension() const;
    double operator()(const double* position, double* gradient);

    // From any thread: makes every later call answer at once, as a standard normal. The sampler
    // stops only between draws, and panics on an exception.
    void cancel() { cancelled_ = true; }

private:
    struct Workspace;
    std::unique_ptr<Workspace> workspace_;
    std::atomic<bool> cancelled_ = false;
};

// `count` unconstrained points of a problem, a row each.
struct Points {
    const Problem& problem;
    const double* data;
    Index count;
};

void log_densities(const Points& points, const Execution& execution, double* out);

// A row per point: alpha and rho, then, if Sigma is fitted, sigma and the whole of Omega.
void constrain(const Points& points, const Execution& execution, double* out);

// (count, periods - first + 1, factors): a draw of beta for each point, then of its level.
void draw_beta(const Points& points, const std::uint64_t* seeds, Index first,
               const Execution& execution, double* out);

// (count, periods, 2 factors + 1), as Filter::predict has it.
void predict(const Points& points, const Execution& execution, double* out);

}  // namespace corrfast::gp

#pragma once

#include <memory>

#include "gp/evidence.hpp"
#include "gp/parameters.hpp"

namespace corrfast::gp {

// Integrates beta out with a Kalman filter on the states of all the factors' processes. Its cost is
// linear in the periods, and bounded whatever rho is.
class Filter {
public:
    virtual ~Filter() = default;

    // The log likelihood.
    virtual double integrate(const Parameters& parameters) = 0;

    // The same, and fills the slopes by alpha and rho and the evidence's moments.
    virtual double differentiate(Parameters& parameters) = 0;

    // Fills a row per period from the returns before it: beta's means, then its variances, then the
    // log density of the period's returns. Returns the log likelihood.
    virtual double predict(const Parameters& parameters, double* out) = 0;

    // Fills (periods - first + 1, factors) with a draw of beta given all the returns. The last row
    // is its level.
    virtual void draw(const Parameters& parameters, std::uint64_t seed, Index first,
                      double* out) = 0;
};

std::unique_ptr<Filter> make_filter(const Problem& problem, Evidence& evidence);

}  // namespace corrfast::gp

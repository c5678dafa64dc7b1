#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

enum class Denoising { clip, nonlinear };

struct DenoiseOptions {
    Denoising method;
    double days;        // the size of the sample; one less for the nonlinear method, if centred
    double rounding;    // the relative precision that the entries were stored with
    bool correlations;  // whether the diagonal is 1, and is to stay so
};

// Keeps the eigenvectors and the trace, and replaces the eigenvalues. `out` may be the input.
void denoise(const Batch& batch, const Execution& execution, DenoiseOptions options, Reals out);

}  // namespace corrfast

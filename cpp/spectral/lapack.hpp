#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

// LAPACK's routines for one precision, as SciPy hands them out.
struct Lapack {
    void *sytrd, *sterf, *stedc, *ormtr;
};

void set_lapack(const Lapack& single, const Lapack& full);

// Whether a batch like this goes to LAPACK, which must then have been set.
bool uses_lapack(Index n, Index count, Precision precision);

}  // namespace corrfast

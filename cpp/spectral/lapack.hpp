#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

// LAPACK's routines for one precision, as SciPy hands them out.
struct Lapack {
    void *sytrd, *stedc, *ormtr;
    bool wide_integers;  // 64 bits and not 32, as SciPy may be built
};

void set_lapack(const Lapack& single, const Lapack& full);

// For larger matrices it must have been set. engine/lapack.py has the same number.
inline constexpr Index most_without_lapack = 512;

}  // namespace corrfast

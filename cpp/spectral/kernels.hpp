#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

// Ascending eigenvalues, and eigenvectors as columns unless `vectors` is null.
void eigh(const Batch& batch, const Execution& execution, Reals values, void* vectors);

void perron(const Batch& batch, const Execution& execution, Reals values, void* vectors);

}  // namespace corrfast

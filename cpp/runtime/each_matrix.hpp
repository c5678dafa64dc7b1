#pragma once

#include "runtime/loader.hpp"
#include "runtime/parallel.hpp"

namespace corrfast {

// `make_body` runs once on each thread and returns a callable (index, checked matrix) that owns its
// scratch. The callable may overwrite the matrix.
template <class T, class MakeBody>
void each_matrix(const Batch& batch, Demands demands, const Execution& execution,
                 MakeBody make_body) {
    parallel_ranges(execution, batch.count, grain_for(batch.n), [&] {
        return [loader = Loader<T>(batch, demands), body = make_body()](Index begin,
                                                                        Index end) mutable {
            for (Index i = begin; i < end; ++i) body(i, loader.load(i));
        };
    });
}

}  // namespace corrfast

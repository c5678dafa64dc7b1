#pragma once

#include <functional>
#include <memory>

#include "runtime/batch.hpp"

namespace corrfast {

using RangeBody = std::function<void(Index begin, Index end)>;

// Splits [0, count) into ranges of `grain` and hands them to threads that end with the call.
// The ranges do not depend on the number of workers, and so no result does. Of several failures,
// the one in the earliest range is thrown.
void run_ranges(const Execution& execution, Index count, Index grain,
                const std::function<RangeBody()>& make_body);

// `make_worker` runs once on each thread and returns a callable (begin, end) that owns its scratch.
template <class MakeWorker>
void parallel_ranges(const Execution& execution, Index count, Index grain, MakeWorker make_worker) {
    run_ranges(execution, count, grain, [&]() -> RangeBody {
        // Shared, because std::function must be copyable and scratch is not.
        std::shared_ptr<decltype(make_worker())> worker(new auto(make_worker()));
        return [worker](Index begin, Index end) { (*worker)(begin, end); };
    });
}

// Matrices per range: enough work to be worth waking a thread, and a multiple of `group`.
Index grain_for(Index n, Index group = 1);

}  // namespace corrfast

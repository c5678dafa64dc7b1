#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/simd.hpp"

namespace corrfast {

// The input that this thread will read next. The loader aims it, and kernels pull in a little of it
// in each round of their loops, so that memory and arithmetic overlap. It only ever gives hints.
class Lookahead {
public:
    // Not inlined, or the compiler repeats the costly look-up inside loops.
    [[gnu::noinline]] static Lookahead& of_this_thread() {
        static thread_local Lookahead own;
        return own;
    }

    void aim(const void* begin, Index bytes) {
        const auto first = reinterpret_cast<std::uintptr_t>(begin);
        end_ = first + bytes;
        if (next_ < first || next_ > end_ + bytes) next_ = first;
    }

    void pull(Index bytes) {
        std::uintptr_t next = next_;
        for (const auto stop = std::min(next + bytes, end_); next < stop; next += cache_line) {
            __builtin_prefetch(reinterpret_cast<const void*>(next), 0, 2);
        }
        next_ = next;
    }

private:
    std::uintptr_t next_ = 0, end_ = 0;
};

}  // namespace corrfast

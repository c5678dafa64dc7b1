#include "runtime/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <chrono>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <tuple>
#include <vector>

namespace corrfast {

void run_ranges(const Execution& execution, Index count, Index grain,
                const std::function<RangeBody()>& make_body) {
    using Clock = std::chrono::steady_clock;
    constexpr auto poll_interval = std::chrono::milliseconds(50);
    if (count == 0) return;
    if (count <= grain) return make_body()(0, count);

    std::atomic<Index> next = 0;
    std::mutex failure_lock;
    std::exception_ptr failure;
    std::atomic<Index> failure_begin = count;
    const Index helpers = std::min<Index>(execution.workers, (count + grain - 1) / grain) - 1;

    // A thread claims a run of ranges while many are left: two that first touch the same huge page
    // of the output would both clear one. Only ranges after a failure are skipped, so the earliest
    // failure is always seen.
    const auto claim = [&] {
        const Index share = (count - next) / (grain * 4 * (helpers + 1));
        const Index size = grain * std::clamp<Index>(share, 1, 32), begin = next.fetch_add(size);
        return std::pair(begin, std::min(begin + size, count));
    };
    const auto work = [&](bool polls) {
        Index begin = -1;
        try {
            const RangeBody body = make_body();
            auto next_poll = Clock::now() + poll_interval;
            for (auto [at, end] = claim(); at < failure_begin;) {
                body(begin = at, std::min(at + grain, count));
                if ((at += grain) >= end) std::tie(at, end) = claim();
                if (polls && Clock::now() >= next_poll) {
                    begin = -1;  // a cancellation outranks any bad matrix
                    execution.poll();
                    next_poll = Clock::now() + poll_interval;
                }
            }
        } catch (...) {
            const std::lock_guard guard(failure_lock);
            if (begin < failure_begin) {
                failure_begin = begin;
                failure = std::current_exception();
            }
        }
    };

    // On Windows a new thread does not inherit the caller's precision, and would round otherwise.
    std::fenv_t rounding;
    std::fegetenv(&rounding);
    const auto help = [&] {
        std::fesetenv(&rounding);
        work(false);
    };

    std::vector<std::thread> threads;
    threads.reserve(helpers);
    try {
        while (std::ssize(threads) < helpers) threads.emplace_back(help);
    } catch (const std::system_error&) {
        // Out of threads: those that started share the work.
    }
    work(true);
    for (auto& thread : threads) thread.join();
    if (failure) std::rethrow_exception(failure);
}

Index grain_for(Index n, Index group) {
    constexpr Index entries_per_range = 160'000, entries_of_overhead = 200;
    const Index matrices = std::max<Index>(1, entries_per_range / (n * n + entries_of_overhead));
    return (matrices + group - 1) / group * group;
}

}  // namespace corrfast

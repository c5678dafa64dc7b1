#include "market/usability.hpp"

#include "market/scan.hpp"
#include "runtime/parallel.hpp"

namespace corrfast {
namespace {

using V = Vec<double>;

constexpr double largest_return = 1e150;  // its square is still finite
constexpr double constant = 1e-10;  // a fixed rate of growth leaves only rounding noise in returns

// A flag for each day, which any run of days can count at once.
class Flags {
public:
    explicit Flags(Index days) : words_(days / 64 + 1), before_(words_.size()) {}

    // `test(on)` flags a vector of days, where on(0) gives their returns and on(1) the next days'.
    template <class Test>
    void set(const double* values, Index days, Test test) {
        constexpr Index step = lanes<double>;
        Index total = 0;
        for (Index word = 0; word <= days / 64; ++word) {
            const double* first = values + 64 * word;
            const Index left = days - 64 * word;
            std::uint64_t bits = 0;
            if (left > 64) {
                unroll<64 / step>([&](Index v) {
                    bits |= test([&](Index k) { return load(first + v * step + k); }).mask()
                            << v * step;
                });
            } else {  // flags past the last day are never counted
                for (Index t = 0; t < left; t += step) {
                    bits |= test([&](Index k) {
                                return load_before(first + t + k, first + left);
                            }).mask()
                            << t;
                }
            }
            words_[word] = bits, before_[word] = total;
            total += std::popcount(bits);
        }
    }

    Index count(Index begin, Index end) const { return rank(end) - rank(begin); }

private:
    Index rank(Index day) const {
        return before_[day / 64] + std::popcount(words_[day / 64] & ((1ull << day % 64) - 1));
    }

    std::vector<std::uint64_t> words_;
    std::vector<Index> before_;
};

class Examiner {
public:
    Examiner(const Panel& panel, Index window, Index most_zeros)
        : panel_(panel),
          window_(window),
          most_zeros_(most_zeros),
          zeros_(panel.days),
          stills_(panel.days) {}

    void examine(Index asset, Usability& found) {
        pegged_ = stale_ = false;
        each_run(
            panel_.series(asset), panel_.days, [](V x) { return abs(x) < largest_return; },
            [&](Index begin, Index end) {
                if (end - begin >= window_) examine_complete({asset, begin, end}, found.usable);
            });
        if (pegged_ || stale_) (pegged_ ? found.pegged : found.stale).push_back(asset);
    }

private:
    void examine_complete(Span run, std::vector<Span>& usable) {
        const Index days = run.end - run.begin, starts = days - window_ + 1;
        const double* values = panel_.series(run.asset) + run.begin;
        zeros_.set(values, days, [](auto on) { return on(0) == 0.0; });
        stills_.set(values, days,
                    [](auto on) { return abs(on(1) - on(0)) <= constant * abs(on(1)); });
        // A count moves by at most one a day, so a verdict holds for as many days as it has to
        // spare.
        for (Index start = 0, next; start < starts; start = next) {
            const Index spare_zeros = most_zeros_ - zeros_.count(start, start + window_);
            const Index spare_stills = window_ - 2 - stills_.count(start, start + window_ - 1);
            const auto lasts = [](Index spare) { return spare < 0 ? -spare : spare + 1; };
            next = std::min(starts, start + std::min(lasts(spare_zeros), lasts(spare_stills)));
            stale_ |= spare_zeros < 0, pegged_ |= spare_stills < 0;
            if (spare_zeros < 0 || spare_stills < 0) continue;
            const bool goes_on = !usable.empty() && usable.back().asset == run.asset &&
                                 usable.back().end == run.begin + start;
            if (!goes_on) usable.push_back({run.asset, run.begin + start, 0});
            usable.back().end = run.begin + next;
        }
    }

    Panel panel_;
    Index window_, most_zeros_;
    Flags zeros_, stills_;  // a day is still if the next return is the same
    bool pegged_ = false, stale_ = false;
};

}  // namespace

Usability usability(const Panel& panel, Index window, Index most_zeros,
                    const Execution& execution) {
    const Index grain = 500'000 / panel.days + 1;
    std::vector<Usability> parts(ceil_div(panel.assets, grain));
    parallel_ranges(execution, panel.assets, grain, [&] {
        return [&, examiner = Examiner(panel, window, most_zeros)](Index begin, Index end) mutable {
            for (Index asset = begin; asset < end; ++asset)
                examiner.examine(asset, parts[begin / grain]);
        };
    });
    Usability whole;
    const auto append = [](auto& to, const auto& from) {
        to.insert(to.end(), from.begin(), from.end());
    };
    for (const Usability& part : parts) {
        append(whole.usable, part.usable);
        append(whole.pegged, part.pegged);
        append(whole.stale, part.stale);
    }
    return whole;
}

}  // namespace corrfast

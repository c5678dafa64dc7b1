#include "estimate/usability.hpp"

#include "estimate/moments.hpp"
#include "estimate/scan.hpp"
#include "runtime/parallel.hpp"

namespace corrfast {
namespace {

using V = Vec<double>;

constexpr double largest_return = 1e150;  // its square is still finite
constexpr Index last_returns = 10;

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

struct Interval {
    Index begin, end;
};

// Calls body(begin, end, inside) on the pieces into which ascending intervals cut `whole`.
template <class Body>
void cut(Interval whole, const std::vector<Interval>& intervals, Body body) {
    Index at = whole.begin;
    const auto up_to = [&](Index end, bool inside) {
        end = std::min(end, whole.end);
        if (end > at) body(std::exchange(at, end), end, inside);
    };
    for (const auto [begin, end] : intervals) up_to(begin, false), up_to(end, true);
    up_to(whole.end, false);
}

class Examiner {
public:
    Examiner(const Panel& panel, Rules rules)
        : panel_(panel),
          rules_(rules),
          missing_(panel.days),
          zeros_(panel.days),
          moves_(panel.days) {}

    void examine(Index asset, std::vector<Stretch>& found) {
        const Index days = panel_.days;
        const double* values = panel_.series(asset);
        find_long_gaps(values);
        missing_.set(values, has_missing_ ? days : 0, [](auto on) { return isnan(on(0)); });
        zeros_.set(values, days, [](auto on) { return on(0) == 0.0; });
        find_halts(values);
        if (rules_.must_vary) {
            moves_.set(values, days,
                       [](auto on) { return abs(on(1) - on(0)) > constant_within * abs(on(1)); });
        }
        cut({0, days - rules_.window + 1}, gaps_, [&](Index first, Index last, bool in_gap) {
            if (in_gap) return;
            cut({first, last}, halts_, [&](Index begin, Index end, bool halted) {
                judge(asset, {begin, end}, halted, found);
            });
        });
    }

private:
    // The windows that hold too much of one gap, or a return too large to square.
    void find_long_gaps(const double* values) {
        const Index window = rules_.window, gap = rules_.longest_gap;
        gaps_.clear();
        has_missing_ = false;
        each_run(
            values, panel_.days, [](V x) { return !(abs(x) < largest_return); },
            [&](Index begin, Index end) {
                has_missing_ = true;
                if (end - begin > gap && window > gap) {
                    gaps_.push_back({begin + gap - window + 1, end - gap});
                }
                const auto is_huge = [](V x) { return abs(x) >= largest_return; };
                for (Index day = begin; (day = next_where(values, day, end, is_huge)) < end;
                     ++day) {
                    gaps_.push_back({day - window + 1, day + 1});
                }
            });
        std::ranges::sort(gaps_, {}, &Interval::begin);
    }

    // The windows whose last returns are all zero. A missing return neither counts nor interrupts.
    void find_halts(const double* values) {
        halts_.clear();
        if (rules_.zero_share >= 1 || zeros_.count(0, panel_.days) < last_returns) return;
        // Any such run covers one of these days.
        for (Index probe = last_returns - 1; probe < panel_.days; probe += last_returns) {
            if (std::abs(values[probe]) > 0) continue;
            Index day = probe, zeros = 0;
            while (day > 0 && !(std::abs(values[day - 1]) > 0)) --day;
            probe = next_where(values, probe, panel_.days, [](V x) { return abs(x) > 0.0; });
            for (; (day = next_where(values, day, probe, [](V x) { return x == 0.0; })) < probe;
                 ++day) {
                if (++zeros < last_returns) continue;
                halts_.push_back({day - rules_.window + 1, probe - rules_.window + 1});
                break;
            }
        }
    }

    void judge(Index asset, Interval starts, bool halted, std::vector<Stretch>& found) const {
        const Index window = rules_.window, most_missing = std::min(window / 2, window - 2);
        // A count moves by at most one a day, so a verdict holds for as many days as it has to
        // spare. The room for zeros has two counts in it.
        const auto lasts = [](Index spare) { return spare < 0 ? -spare : spare + 1; };
        for (Index start = starts.begin, next; start < starts.end; start = next) {
            const Index end = start + window,
                        missing = has_missing_ ? missing_.count(start, end) : 0;
            const Index spare_missing = most_missing - missing;
            const Index spare_zeros = Index(rules_.zero_share * double(window - missing) + 1e-9) -
                                      zeros_.count(start, end);
            const Index spare_moves = rules_.must_vary ? moves_.count(start, end - 1) - 1 : window;
            next = std::min(starts.end, start + std::min({lasts(spare_missing), lasts(spare_moves),
                                                          (lasts(spare_zeros) + 1) / 2}));
            if (spare_missing < 0) continue;
            const Verdict verdict = spare_moves < 0             ? Verdict::pegged
                                    : halted || spare_zeros < 0 ? Verdict::stale
                                                                : Verdict::usable;
            const bool goes_on = !found.empty() && found.back().asset == asset &&
                                 found.back().end == start && found.back().verdict == verdict;
            if (!goes_on) found.push_back({asset, start, 0, verdict});
            found.back().end = next;
        }
    }

    Panel panel_;
    Rules rules_;
    Flags missing_, zeros_, moves_;  // a day moves if the next return is another
    bool has_missing_ = false;
    std::vector<Interval> gaps_, halts_;  // of windows' first days
};

}  // namespace

std::vector<Stretch> usability(const Panel& panel, Rules rules, const Execution& execution) {
    const Index grain = 500'000 / panel.days + 1;
    std::vector<std::vector<Stretch>> parts(ceil_div(panel.assets, grain));
    parallel_ranges(execution, panel.assets, grain, [&] {
        return [&, examiner = Examiner(panel, rules)](Index begin, Index end) mutable {
            for (Index asset = begin; asset < end; ++asset)
                examiner.examine(asset, parts[begin / grain]);
        };
    });
    std::vector<Stretch> whole;
    for (const auto& part : parts) whole.insert(whole.end(), part.begin(), part.end());
    return whole;
}

void verdicts_at(std::span<const Stretch> stretches, std::span<const std::int64_t> starts,
                 Index assets, std::int8_t* verdicts) {
    std::fill_n(verdicts, std::ssize(starts) * assets, std::int8_t(Verdict::incomplete));
    for (const auto [asset, begin, end, verdict] : stretches) {
        Index i = std::ranges::lower_bound(starts, begin) - starts.begin();
        for (; i < std::ssize(starts) && starts[i] < end; ++i) {
            verdicts[i * assets + asset] = std::int8_t(verdict);
        }
    }
}

}  // namespace corrfast

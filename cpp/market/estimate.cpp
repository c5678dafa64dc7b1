#include "market/estimate.hpp"

#include <algorithm>
#include <atomic>
#include <optional>

#include "market/covariance.hpp"
#include "market/scan.hpp"
#include "matrix/window.hpp"
#include "runtime/parallel.hpp"
#include "runtime/random.hpp"

namespace corrfast {
namespace {

class Sampler {
public:
    Sampler(const Panel& panel, const Draws& draws)
        : panel_(panel), draws_(draws), window_(draws.size, draws.window) {}

    Index draw(Index index, Reals out) {
        const Index start = draws_.starts[index], size = draws_.size, days = draws_.window;
        pool_.clear();
        for (const auto [asset, begin, end] : draws_.usable) {
            if (begin <= start && start < end) pool_.push_back(asset);
        }
        // A twin gives its place to the next random asset, until none is left among the chosen.
        Random random(draws_.seeds[index]);
        for (Index settled = 0; true; settled = drop_twins()) {
            if (std::ssize(pool_) < size) return count_distinct(start);
            for (Index i = settled; i < size; ++i) {
                std::swap(pool_[i], pool_[i + random.below(pool_.size() - i)]);
            }
            if (settled == size) break;
            correlate(window_, start, days);
        }
        window_.write(out, index);
        return size;
    }

private:
    void correlate(Window<double>& window, Index start, Index days) {
        for (Index i = 0; i < window.gram.n(); ++i) {
            window.set_series(i, panel_.series(pool_[i]) + start, 0, days);
        }
        window.correlate(days);
    }

    // Removes from the pool each chosen asset that repeats an earlier one; returns how many remain.
    Index drop_twins(const Square<double>& correlations) {
        Index kept = 0;
        for (Index i = 0; i < correlations.n(); ++i) {
            const double* row = correlations[i];
            const auto is_same = [&](Vec<double> entries) { return entries >= draws_.same_series; };
            if (next_where(row, 0, i, is_same) == i) pool_[kept++] = pool_[i];
        }
        pool_.erase(pool_.begin() + kept, pool_.begin() + correlations.n());
        return kept;
    }

    Index drop_twins() { return drop_twins(window_.gram); }

    Index count_distinct(Index start) {
        if (pool_.empty()) return 0;
        Window<double> rest(std::ssize(pool_), draws_.window);
        correlate(rest, start, draws_.window);
        return drop_twins(rest.gram);
    }

    Panel panel_;
    Draws draws_;
    Window<double> window_;
    std::vector<Index> pool_;
};

// Neighbouring windows share most of their days, whose products are summed once. Each window then
// adds its own few. Nothing is ever subtracted, so an outlier leaves no trace once it has passed.
class Roller {
public:
    Roller(const Panel& panel, Index window, Index step, Index group, Estimate estimate)
        : panel_(panel),
          days_(window),
          step_(step),
          estimate_(estimate),
          window_(panel.assets, window + (group - 1) * step),
          sums_(window_.gram.width()) {
        if (group > 1) shared_.emplace(panel.assets);
    }

    // Returns whether every entry is defined.
    bool roll(Index begin, Index end, Reals out) {
        const Index extra = (end - begin - 1) * step_, shared_days = days_ - extra;
        for (Index i = 0; i < panel_.assets; ++i) {
            window_.set_series(i, panel_.series(i) + begin * step_, extra, shared_days);
        }
        window_.fill_rows(days_ + extra);
        Square<double>& gram = window_.gram;
        add_gram<double>(window_.from_day(extra), shared_days, nullptr, extra ? *shared_ : gram);

        bool complete = true;
        for (Index index = begin; index < end; ++index) {
            const Index after = (index - begin) * step_, before = extra - after;
            std::ranges::fill(sums_, 0.0);
            if (extra) add_own_days(before, after);
            for (Index i = 0; i < gram.n(); ++i) {
                if (std::isinf(gram[i][i])) gram[i][i] = not_a_number;
                // A fixed rate of growth leaves only rounding noise in the returns.
                const double noise = 1e-10 * window_.centre(i);
                if (gram[i][i] <= noise * noise * double(days_)) gram[i][i] = 0;
            }
            if (estimate_ == Estimate::correlation) {
                window_.normalise();
            } else {
                finish_covariances(after);
            }
            for (Index i = 0; i < gram.n(); ++i) complete &= !std::isnan(gram[i][i]);
            window_.write(out, index);
        }
        return complete;
    }

private:
    // Those before the shared ones, and those after.
    void add_own_days(Index before, Index after) {
        Square<double>& gram = window_.gram;
        const Operand<double> early = window_.from_day(after), late = window_.from_day(days_);
        add_gram(early, before, &*shared_, gram);
        add_gram(late, after, &gram, gram);

        // The shared days sum to zero; move the centre from their mean to the window's.
        for (Index j = 0; j < gram.width(); j += lanes<double>) {
            Vec<double> sum(0);
            for (Index t = 0; t < before; ++t) sum += load(early.at(t, j));
            for (Index t = 0; t < after; ++t) sum += load(late.at(t, j));
            store(&sums_[j], sum * (1 / std::sqrt(double(days_))));
        }
        for (Index i = 0; i < gram.n(); ++i) {
            add_multiple(gram[i], -sums_[i], sums_.data(), padded<double>(i + 1));
        }
    }

    // For the window that starts on this day of the group.
    void finish_covariances(Index first_day) {
        Square<double>& gram = window_.gram;
        Blend blend{1 / double(days_ - 1), 0};
        if (estimate_ == Estimate::ledoit_wolf) {
            set_multiple(sums_.data(), 1 / std::sqrt(double(days_)), sums_.data(), gram.width());
            blend = ledoit_wolf(gram, window_.from_day(first_day), days_, sums_.data());
        }
        covariances_from(gram, blend);
    }

    Panel panel_;
    Index days_, step_;
    Estimate estimate_;
    Window<double> window_;
    std::optional<Square<double>> shared_;
    Buffer<double> sums_;
};

}  // namespace

void sample_correlations(const Panel& panel, const Draws& draws, const Execution& execution,
                         Reals out, std::int64_t* found) {
    parallel_ranges(execution, draws.count, grain_for(draws.size * 2), [&] {
        return [&, sampler = Sampler(panel, draws)](Index begin, Index end) mutable {
            for (Index i = begin; i < end; ++i) found[i] = sampler.draw(i, out);
        };
    });
}

bool rolling(const Panel& panel, Index window, Index step, Estimate estimate,
             const Execution& execution, Reals out) {
    // This balances shared against own days, and keeps at least half of a window shared.
    const Index balanced = Index(std::sqrt(double(window) / double(step)));
    const Index count = (panel.days - window) / step + 1;
    const Index group = std::clamp<Index>(balanced, 1, std::min(window / (2 * step) + 1, count));
    std::atomic<bool> complete = true;
    parallel_ranges(execution, count, group, [&] {
        return [&, roller = Roller(panel, window, step, group, estimate)](Index begin,
                                                                          Index end) mutable {
            if (!roller.roll(begin, end, out)) complete = false;
        };
    });
    return complete;
}

}  // namespace corrfast

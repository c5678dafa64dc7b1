#include "matrix/estimate.hpp"

#include <algorithm>

#include "matrix/covariance.hpp"
#include "matrix/window.hpp"
#include "runtime/parallel.hpp"
#include "runtime/random.hpp"

namespace corrfast {
namespace {

using Gram = GramProduct<double>;

class Sampler {
public:
    Sampler(const Panel& panel, const Draws& draws)
        : panel_(panel), draws_(draws), window_(draws.size, draws.window) {}

    Index draw(Index index, Reals out) {
        const Index start = draws_.starts[index], size = draws_.size, days = draws_.window;
        pool_.clear();
        for (Index asset = 0; asset < panel_.assets; ++asset) {
            if (draws_.usable[start * panel_.assets + asset]) pool_.push_back(asset);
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
            double strongest = -1;
#pragma omp simd reduction(max : strongest)
            for (Index j = 0; j < i; ++j) strongest = std::max(strongest, row[j]);
            if (strongest < draws_.same_series) pool_[kept++] = pool_[i];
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
          shared_(panel.assets),
          sums_(shared_.width()) {}

    void roll(Index begin, Index end, Reals out) {
        const Index extra = (end - begin - 1) * step_, shared_days = days_ - extra;
        for (Index i = 0; i < panel_.assets; ++i) {
            window_.set_series(i, panel_.series(i) + begin * step_, extra, shared_days);
        }
        window_.fill_rows(days_ + extra);
        shared_.set_zero();
        Gram::add(window_.day(extra), shared_days, shared_, shared_);

        Square<double>& gram = window_.gram;
        for (Index index = begin; index < end; ++index) {
            const Index after = (index - begin) * step_, before = extra - after;
            Gram::add(window_.day(after), before, shared_, gram);
            Gram::add(window_.day(days_), after, gram, gram);

            // The shared days sum to zero; move the centre from their mean to the window's.
            std::ranges::fill(sums_, 0.0);
            for (Index t = 0; t < extra; ++t) {
                const double* own = window_.day(t < before ? after + t : days_ + t - before);
                add_multiple(sums_.data(), 1.0, own, gram.width());
            }
            set_multiple(sums_.data(), 1 / std::sqrt(double(days_)), sums_.data(), gram.width());
            for (Index i = 0; i < gram.n(); ++i) {
                add_multiple(gram[i], -sums_[i], sums_.data(), padded<double>(i + 1));
                // A fixed rate of growth leaves only rounding noise in the returns.
                const double noise = 1e-10 * window_.centre(i);
                if (gram[i][i] <= noise * noise * double(days_)) gram[i][i] = 0;
            }
            if (estimate_ == Estimate::correlation) {
                window_.normalise();
            } else {
                finish_covariances(after);
            }
            window_.write(out, index);
        }
    }

private:
    // For the window that starts on this day of the group.
    void finish_covariances(Index first_day) {
        Square<double>& gram = window_.gram;
        Blend blend{1 / double(days_ - 1), 0};
        if (estimate_ == Estimate::ledoit_wolf) {
            set_multiple(sums_.data(), 1 / std::sqrt(double(days_)), sums_.data(), gram.width());
            blend = ledoit_wolf(gram, window_.day(first_day), days_, sums_.data());
        }
        covariances_from(gram, blend);
    }

    Panel panel_;
    Index days_, step_;
    Estimate estimate_;
    Window<double> window_;
    Square<double> shared_;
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

void rolling(const Panel& panel, Index window, Index step, Estimate estimate,
             const Execution& execution, Reals out) {
    // This balances shared against own days, and keeps at least half of a window shared.
    const Index balanced = Index(std::sqrt(double(window) / double(step)));
    const Index group = std::clamp<Index>(balanced, 1, window / (2 * step) + 1);
    parallel_ranges(execution, (panel.days - window) / step + 1, group, [&] {
        return [&, roller = Roller(panel, window, step, group, estimate)](
                   Index begin, Index end) mutable { roller.roll(begin, end, out); };
    });
}

}  // namespace corrfast

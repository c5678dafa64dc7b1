#include "estimate/sampling.hpp"

#include "estimate/moments.hpp"
#include "estimate/scan.hpp"
#include "matrix/gram.hpp"
#include "runtime/parallel.hpp"
#include "runtime/random.hpp"

namespace corrfast {
namespace {

class Sampler {
public:
    Sampler(const Panel& panel, const Draws& draws)
        : panel_(panel), draws_(draws), moments_(draws.size, draws.window, 0, infinity) {}

    Index draw(Index index, Reals out) {
        const Index start = draws_.starts[index], size = draws_.size;
        pool_.clear();
        for (const auto [asset, begin, end, verdict] : draws_.stretches) {
            if (verdict == Verdict::usable && begin <= start && start < end) pool_.push_back(asset);
        }
        // A twin gives its place to the next random asset, until none is left among the chosen.
        Random random(draws_.seeds[index]);
        for (Index settled = 0; true; settled = drop_twins()) {
            if (std::ssize(pool_) < size) return count_distinct(start);
            for (Index i = settled; i < size; ++i) {
                std::swap(pool_[i], pool_[i + random.below(pool_.size() - i)]);
            }
            if (settled == size) break;
            correlate(moments_, start);
        }
        with_type(out, [&](auto* first) { moments_.gram.write_to(first + index * size * size); });
        return size;
    }

private:
    void correlate(Moments& moments, Index start) {
        for (Index i = 0; i < moments.gram.n(); ++i) {
            moments.set_series(i, panel_.series(pool_[i]) + start);
        }
        moments.share(draws_.window);
        moments.sum_window(0);
        scales_.resize(moments.gram.width());
        normalise_gram(moments.gram, scales_.data());
    }

    // Removes from the pool each chosen asset that repeats an earlier one, or that proves constant.
    // Returns how many remain.
    Index drop_twins(const Square<double>& correlations) {
        Index kept = 0;
        for (Index i = 0; i < correlations.n(); ++i) {
            const double* row = correlations[i];
            const auto is_same = [&](Vec<double> entries) { return entries >= draws_.same_series; };
            if (row[i] == 1 && next_where(row, 0, i, is_same) == i) pool_[kept++] = pool_[i];
        }
        pool_.erase(pool_.begin() + kept, pool_.begin() + correlations.n());
        return kept;
    }

    Index drop_twins() { return drop_twins(moments_.gram); }

    Index count_distinct(Index start) {
        if (pool_.empty()) return 0;
        Moments rest(std::ssize(pool_), draws_.window, 0, infinity);
        correlate(rest, start);
        return drop_twins(rest.gram);
    }

    Panel panel_;
    Draws draws_;
    Moments moments_;
    Buffer<double> scales_;
    std::vector<Index> pool_;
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

}  // namespace corrfast

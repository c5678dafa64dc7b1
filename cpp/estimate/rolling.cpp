#include "estimate/rolling.hpp"

#include "estimate/ledoit_wolf.hpp"
#include "matrix/gram.hpp"
#include "runtime/parallel.hpp"

namespace corrfast {
namespace {

// Windows that start within one block of `span` days form a group. The blocks are counted from the
// first row, so that later rows change no bit of a window.
struct Grouping {
    Index span, reach;

    explicit Grouping(const Windows& windows) {
        // This balances shared against own days, and keeps at least half of a window shared. Within
        // a few half-lives, the weights of a group stay of one size.
        const double days = double(windows.days), spacing = double(windows.spacing);
        const double most = std::min(days / 2, 4 * windows.half_life) / spacing + windows.regular;
        const Index members = Index(std::min(std::sqrt(days / spacing), most));
        span = members > 1 ? members * windows.spacing : 1;
        reach = members > 1 ? span - (windows.regular ? windows.spacing : 1) : 0;
    }
};

class Roller {
public:
    Roller(const Panel& panel, const Windows& windows, Grouping grouping, Estimate estimate,
           std::int8_t* verdicts, Reals out)
        : panel_(panel),
          windows_(windows),
          span_(grouping.span),
          estimate_(estimate),
          verdicts_(verdicts),
          out_(out),
          moments_(panel.assets, windows.days, grouping.reach, windows.half_life),
          scales_(moments_.gram.width()) {}

    // The windows [begin, end), which are one group.
    void roll(Index begin, Index end) {
        const Index n = panel_.assets, origin = windows_.starts[begin] / span_ * span_;
        for (Index i = 0; i < n; ++i) {
            Index index = begin;
            while (index < end && !is_usable(index, i)) ++index;
            moments_.set_series(i, index < end ? panel_.series(i) + origin : nullptr);
        }
        moments_.share(windows_.starts[end - 1] - origin + windows_.days);
        for (Index index = begin; index < end; ++index) {
            moments_.sum_window(windows_.starts[index] - origin);
            finish(index);
            with_type(out_, [&](auto* first) { moments_.gram.write_to(first + index * n * n); });
        }
    }

private:
    bool is_usable(Index index, Index asset) const {
        return Verdict(verdicts_[index * panel_.assets + asset]) == Verdict::usable;
    }

    void finish(Index index) {
        Square<double>& gram = moments_.gram;
        const Index n = gram.n();
        for (Index i = 0; i < n; ++i) {
            if (!is_usable(index, i)) gram[i][i] = not_a_number;
            if (gram[i][i] == 0) verdicts_[index * n + i] = std::int8_t(Verdict::pegged);
        }
        if (estimate_ == Estimate::correlation) return normalise_gram(gram, scales_.data());

        // Each variance divides by its own days, and each covariance by the geometric mean of two.
        const bool unbiased = estimate_ == Estimate::covariance;
#pragma omp simd
        for (Index i = 0; i < n; ++i) {
            const double weight = moments_.weight(i);
            const double squares = unbiased ? moments_.squared_weight(i) : 0;
            scales_[i] = std::sqrt(weight / (weight * weight - squares));
        }
        for (Index i = 0; i < n; ++i) {
            if (!(gram[i][i] > 0)) scales_[i] = gram[i][i];
        }
        const Blend blend = unbiased ? Blend{1, 0} : ledoit_wolf(moments_, scales_.data());
        map_lower(gram, [&](Index i, Index j, Vec<double> sums) {
            return sums * (load(&scales_[j]) * scales_[i] * blend.kept);
        });
        for (Index i = 0; i < n && !unbiased; ++i) gram[i][i] += blend.ridge;
    }

    Panel panel_;
    Windows windows_;
    Index span_;
    Estimate estimate_;
    std::int8_t* verdicts_;
    Reals out_;
    Moments moments_;
    Buffer<double> scales_;
};

}  // namespace

void rolling(const Panel& panel, const Windows& windows, Estimate estimate,
             const Execution& execution, std::int8_t* verdicts, Reals out) {
    const Grouping grouping(windows);
    const auto starts = windows.starts;
    std::vector<Index> firsts;
    for (Index i = 0, block_end = 0; i < std::ssize(starts); ++i) {
        if (starts[i] < block_end) continue;
        firsts.push_back(i);
        block_end = (starts[i] / grouping.span + 1) * grouping.span;
    }
    firsts.push_back(std::ssize(starts));
    const Index grain = grain_for(4 * panel.assets);
    parallel_ranges(execution, std::ssize(firsts) - 1, grain, [&] {
        return [&, roller = Roller(panel, windows, grouping, estimate, verdicts, out)](
                   Index begin, Index end) mutable {
            for (Index group = begin; group < end; ++group) {
                roller.roll(firsts[group], firsts[group + 1]);
            }
        };
    });
}

}  // namespace corrfast

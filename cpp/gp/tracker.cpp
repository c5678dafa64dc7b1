#include "gp/tracker.hpp"

#include "runtime/parallel.hpp"
#include "runtime/simd.hpp"

// Beta is a level plus a drift with the covariance alpha^2 exp(-lag / rho), which makes two states.
// A grid of candidates for alpha and rho is filtered side by side, one in each lane, and averaged
// by how well each has predicted. Returns are divided by their mean sizes in the warm-up.
namespace corrfast::gp {
namespace {

using Lanes = Vec<double>;

constexpr Index alphas = 8, rhos = 6, candidates = alphas * rhos;
constexpr Index groups = candidates / lanes<double>;
constexpr double least_alpha = 1.0 / 64, alpha_step = 2, least_rho = 2, rho_step = 4;
// The priors of alpha and rho are log-normal. That of the level is normal.
constexpr double usual_alpha = 0.25, alpha_spread = 1, usual_rho = 800, rho_spread = 1.5;
constexpr double level_scale = 3;

// The noise is Student's t. Its scale follows the recent errors, above a floor for exact fits.
constexpr double freedom = 8, noise_half_life = 20, least_noise = 1e-10;
// A t of unit scale says as much about its centre as a normal with this variance.
constexpr double inflation = (freedom + 3) / (freedom + 1);
// Alpha is in units of the asset's recent size over the market's. A return counts for a few sizes
// at most, so that a bad tick does not change the unit.
constexpr double size_half_life = 60, most_sizes = 5;
// No candidate is true, and the best one changes, so scores are discounted and fade.
constexpr double score_weight = 0.25, score_half_life = 500;

template <class T>
T squared(T value) {
    return value * value;
}

template <class T>
using Each = std::array<T, groups>;

struct Candidates {
    Candidates() {
        for (Index g = 0; g < groups; ++g) {
            const Lanes index = lane_numbers<double>() + double(g * lanes<double>);
            const Lanes row = floor(index / double(alphas)), column = index - row * double(alphas);
            const Lanes alpha = least_alpha * exp(column * std::log(alpha_step));
            const Lanes rho = least_rho * exp(row * std::log(rho_step));
            variance[g] = squared(alpha);
            persistence[g] = exp(-1.0 / rho);
            log_prior[g] = -0.5 * (squared(log(alpha / usual_alpha) / alpha_spread) +
                                   squared(log(rho / usual_rho) / rho_spread));
        }
    }

    Each<Lanes> variance, persistence, log_prior;
};

// Over the level and the drift: their means and covariances, or the smoother's r and N.
struct Pair {
    Lanes level, drift;
    Lanes of_level, between, of_drift;
};

// What the smoother needs of a period. Without a return, `gain` and `surprise` are zero.
struct Step {
    Lanes mean;                    // of beta, from earlier periods
    Lanes with_level, with_drift;  // beta's covariances, likewise
    Lanes gain, surprise;          // x^2 and x times the error, over the error's variance
};

// The share of each new value in an exponentially weighted mean that began with the warm-up.
class Fading {
public:
    explicit Fading(double half_life) : decay_(std::exp2(-1 / half_life)) {}
    double next_share() { return 1 / (count_ = decay_ * count_ + 1); }

private:
    double decay_, count_ = warm_up;
};

void follow_size(double& size, double value, double share) {
    size += share * (std::min(std::abs(value), most_sizes * size) - size);
}

struct Moments {
    double *mean, *sd;
};

class Tracker {
public:
    explicit Tracker(const Returns& returns)
        : market_(returns.market), periods_(returns.periods), steps_(periods_ + 1) {}

    void track(const double* asset, Moments ahead, Moments hindsight) {
        asset_ = asset;
        const Index ready = measure_warm_up();
        if (ready <= periods_) {
            backward(forward(ahead), hindsight);
        } else {
            for (double* row : {hindsight.mean, hindsight.sd})
                std::fill_n(row, periods_ + 1, not_a_number);
        }
        for (double* row : {ahead.mean, ahead.sd}) std::fill_n(row, ready, not_a_number);
    }

private:
    bool has_return(Index t) const { return t < periods_ && !std::isnan(asset_[t]); }

    // Returns the first period after the warm-up, or periods + 1. The scales are mean absolute
    // values, which one bad tick moves less than it would a mean square.
    Index measure_warm_up() {
        Index end = 0;
        double x = 0, y = 0, together = 0, residual = 0;
        for (Index seen = 0; seen < warm_up; ++end) {
            if (end == periods_) return periods_ + 1;
            if (!has_return(end)) continue;
            ++seen;
            x += std::abs(market_[end]);
            y += std::abs(asset_[end]);
            together += market_[end] > 0 ? asset_[end] : -asset_[end];
        }
        for (Index t = 0; t < end; ++t)
            if (has_return(t)) residual += std::abs(asset_[t] - together / x * market_[t]);
        x_unit_ = x / warm_up;
        y_unit_ = y / warm_up;
        first_noise_ = std::max(squared(residual / y), least_noise);
        return end;
    }

    // Returns the candidates' scores over all the periods.
    Each<Lanes> forward(Moments out) {
        Each<Pair> states;
        Each<Lanes> noise, recent, total;
        for (Index g = 0; g < groups; ++g) {
            states[g] = {0.0, 0.0, squared(level_scale), 0.0, grid_.variance[g]};
            noise[g] = first_noise_;
            recent[g] = total[g] = 0.0;
        }
        const double score_decay = std::exp2(-1 / score_half_life);
        Fading noises(noise_half_life), sizes(size_half_life);
        double x_size = 1, y_size = 1, level_sd = level_scale;
        for (Index t = 0, seen = 0; t <= periods_; ++t) {
            Each<Lanes> means, variances;
            for (Index g = 0; g < groups; ++g) {
                const Pair& state = states[g];
                const Step& step =
                    steps_[t][g] = {state.level + state.drift, state.of_level + state.between,
                                    state.between + state.of_drift, 0.0, 0.0};
                means[g] = step.mean;
                variances[g] = step.with_level + step.with_drift;
            }
            average(weights_for(recent), means, variances, out, t);
            if (has_return(t)) {
                const double x = market_[t] / x_unit_, y = asset_[t] / y_unit_;
                double rate = 0;
                if (++seen > warm_up) {
                    rate = noises.next_share();
                    const double share = sizes.next_share();
                    follow_size(x_size, x, share);
                    follow_size(y_size, y, share);
                }
                for (Index g = 0; g < groups; ++g) {
                    const Lanes score = observe(x, y, rate, steps_[t][g], states[g], noise[g]);
                    recent[g] = score_decay * recent[g] + score;
                    total[g] += score;
                }
            }
            // An asset that outgrows the level's prior, as when a peg breaks, gets a new one.
            const double unit = y_size / x_size;
            const bool outgrown = unit > level_sd;
            if (outgrown) level_sd = level_scale * unit;
            for (Index g = 0; g < groups; ++g) {
                Pair& state = states[g];
                decay(state, grid_.persistence[g]);
                state.of_drift +=
                    squared(unit) * grid_.variance[g] * (1.0 - squared(grid_.persistence[g]));
                if (outgrown) state.of_level += squared(level_sd);
            }
        }
        return total;
    }

    // A Kalman update in which a larger error has a larger noise. Returns the error's log density,
    // up to a constant.
    static Lanes observe(double x, double y, double rate, Step& step, Pair& state, Lanes& noise) {
        const Lanes error = y - x * step.mean;
        const Lanes doubt = x * x * max(step.with_level + step.with_drift, Lanes(0));
        const Lanes spread = noise + doubt / inflation, size = squared(error) / spread;
        const Lanes excess = (freedom + size) / (freedom + 1);
        const Lanes pull = x / (inflation * noise * excess + doubt);
        step.gain = pull * x;
        step.surprise = pull * error;
        state.level += step.surprise * step.with_level;
        state.drift += step.surprise * step.with_drift;
        state.of_level -= step.gain * squared(step.with_level);
        state.between -= step.gain * step.with_level * step.with_drift;
        state.of_drift -= step.gain * squared(step.with_drift);
        noise = max(noise * (1.0 + rate * (size / excess - 1.0)), Lanes(least_noise));
        return -0.5 * (log(spread) + (freedom + 1) * log(excess));
    }

    static void decay(Pair& pair, Lanes persistence) {
        pair.drift *= persistence;
        pair.between *= persistence;
        pair.of_drift *= squared(persistence);
    }

    // The smoother of Durbin and Koopman, with the noises that the filter chose.
    void backward(const Each<Lanes>& scores, Moments out) const {
        const Each<Lanes> weights = weights_for(scores);
        Each<Pair> adjoints;
        adjoints.fill({0.0, 0.0, 0.0, 0.0, 0.0});
        for (Index t = periods_; t >= 0; --t) {
            Each<Lanes> means, variances;
            for (Index g = 0; g < groups; ++g) {
                Pair& later = adjoints[g];
                decay(later, grid_.persistence[g]);
                const auto& [mean, with_level, with_drift, gain, surprise] = steps_[t][g];
                const Lanes variance = with_level + with_drift, kept = 1.0 - gain * variance;
                const Lanes shift = with_level * later.level + with_drift * later.drift;
                const Lanes by_level = later.of_level * with_level + later.between * with_drift;
                const Lanes by_drift = later.between * with_level + later.of_drift * with_drift;
                const Lanes reduction = with_level * by_level + with_drift * by_drift;
                const Lanes score = surprise - gain * shift;
                const Lanes curvature = gain + squared(gain) * reduction;
                means[g] = mean + variance * score + shift;
                variances[g] = kept * (variance - kept * reduction);
                later.level += score;
                later.drift += score;
                later.of_level += curvature - 2.0 * gain * by_level;
                later.between += curvature - gain * (by_level + by_drift);
                later.of_drift += curvature - 2.0 * gain * by_drift;
            }
            average(weights, means, variances, out, t);
        }
    }

    // They sum to one.
    Each<Lanes> weights_for(const Each<Lanes>& scores) const {
        Each<Lanes> weights;
        Lanes highest(-infinity), sum(0);
        for (Index g = 0; g < groups; ++g)
            highest = max(highest, weights[g] = score_weight * scores[g] + grid_.log_prior[g]);
        const double peak = reduce_max(highest);
        for (Lanes& weight : weights) sum += weight = exp(weight - peak);
        const double scale = 1 / reduce_add(sum);
        for (Lanes& weight : weights) weight *= scale;
        return weights;
    }

    void average(const Each<Lanes>& weights, const Each<Lanes>& means, const Each<Lanes>& variances,
                 Moments out, Index t) const {
        Lanes first(0), second(0);
        for (Index g = 0; g < groups; ++g) first += weights[g] * means[g];
        const double mean = reduce_add(first), unit = y_unit_ / x_unit_;
        for (Index g = 0; g < groups; ++g)
            second += weights[g] * (variances[g] + squared(means[g] - mean));
        out.mean[t] = unit * mean;
        out.sd[t] = unit * std::sqrt(std::max(reduce_add(second), 0.0));
    }

    const Candidates grid_;
    const double *market_, *asset_;
    const Index periods_;
    double x_unit_, y_unit_, first_noise_;
    Buffer<Each<Step>> steps_;
};

}  // namespace

void track_betas(const Returns& returns, const Execution& execution, double* out) {
    constexpr Index returns_per_range = 5'000;
    const Index width = returns.periods + 1, plane = returns.count * width;
    parallel_ranges(execution, returns.count, ceil_div(returns_per_range, width), [&] {
        return [&, tracker = std::make_unique<Tracker>(returns)](Index begin, Index end) {
            [[maybe_unused]] const FlushDenormals flushed;
            for (Index i = begin; i < end; ++i) {
                double* row = out + i * width;
                tracker->track(returns.assets + i * returns.periods, {row, row + plane},
                               {row + 2 * plane, row + 3 * plane});
            }
        };
    });
}

}  // namespace corrfast::gp

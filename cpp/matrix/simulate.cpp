#include "matrix/simulate.hpp"

#include "matrix/normal.hpp"
#include "matrix/window.hpp"
#include "runtime/parallel.hpp"

namespace corrfast {
namespace {

using V = Vec<float>;

void correlate(Window<float>& window, const float* series, Index stride, Index days, float ridge,
               float* out) {
    for (Index i = 0; i < window.gram.n(); ++i) window.set_series(i, series + i * stride, days);
    window.correlate(days, ridge);
    window.gram.write_to(out);
}

// One market's returns at a time. Rows are padded with days of no volatility.
class Simulation {
public:
    explicit Simulation(const Markets& markets)
        : stride(round_up(markets.days, 16)),
          markets_(markets),
          // The spare rows hold the industries' shocks, and let a product end on a whole band.
          rows_((markets.factor_count + 2 * markets.n + lanes<float>)*stride),
          volatility_(3 * stride),
          loadings_(markets.factor_count * padded<float>(markets.n)) {}

    const float* run(Index index, std::uint64_t seed) {
        const Index n = markets_.n, days = markets_.days;
        const std::int64_t* industries = markets_.industries + index * n;
        const Index rows =
            markets_.factor_count + n + 1 + *std::max_element(industries, industries + n);
        fill_normal(seed, {1, [] {}}, rows_.data(), rows * stride);
        for (Index k = 0; k < 3; ++k)
            std::copy_n(markets_.volatility + (3 * index + k) * days, days,
                        &volatility_[k * stride]);
        shape_factors();
        for (Index i = 0; i < n; ++i)
            shape_residual(asset(i), asset(n + industries[i]),
                           markets_.residuals + (index * n + i) * 4);
        add_factors(markets_.loadings + index * n * markets_.factor_count);
        pull_twins(index * n);
        return asset(0);
    }

    const Index stride;

private:
    float* factor(Index k) { return rows_.data() + k * stride; }
    float* asset(Index i) { return factor(markets_.factor_count + i); }

    void set_length(float* row, float length) {
        set_multiple(row, length / std::sqrt(dot(row, row, stride)), row, stride);
    }

    void shape_factors() {
        for (Index k = 0; k < markets_.factor_count; ++k) {
            float* row = factor(k);
            const float* volatility = &volatility_[k == 0 ? 0 : stride];
            for (Index t = 0; t < stride; t += lanes<float>)
                store(row + t, load(row + t) * load(volatility + t));
            if (k > 0) add_multiple(row, -dot(row, factor(0), stride), factor(0), stride);
            set_length(row, 1);
        }
    }

    void shape_residual(float* row, const float* industry, const float* shape) {
        const V linear(shape[1]), cubic(shape[2]), share(shape[3]);
        const float* volatility = &volatility_[2 * stride];
        for (Index t = 0; t < stride; t += lanes<float>) {
            const V z = load(row + t), own = z * fma(cubic * z, z, linear);
            store(row + t, fma(share, load(industry + t), own) * load(volatility + t));
        }
        set_length(row, shape[0]);
    }

    void add_factors(const float* loadings) {
        const Index n = markets_.n, depth = markets_.factor_count, width = padded<float>(n);
        for (Index i = 0; i < n; ++i) {
            for (Index k = 0; k < depth; ++k) loadings_[k * width + i] = loadings[i * depth + k];
        }
        const Operand<float> by_factor{loadings_.data(), width, lanes<float>};
        const Operand<float> factors{factor(0), stride, lanes<float>};
        Product<float>{by_factor, factors, depth, asset(0), asset(0), stride}.on({0, n, 0, stride});
    }

    // A follower may lead the next pair. Going backwards, each sees its leader before that moves.
    void pull_twins(Index first_asset) {
        const std::int64_t *leaders = markets_.twins, *followers = leaders + markets_.twin_count;
        const auto first_from = [&](Index place) {
            return std::partition_point(leaders, followers, [&](auto at) { return at < place; }) -
                   leaders;
        };
        for (Index k = first_from(first_asset + markets_.n), end = first_from(first_asset);
             k-- > end;) {
            float* follower = asset(followers[k] - first_asset);
            set_multiple(follower, 1 - markets_.pulls[k], follower, stride);
            add_multiple(follower, markets_.pulls[k], asset(leaders[k] - first_asset), stride);
        }
    }

    const Markets& markets_;
    Buffer<float> rows_, volatility_, loadings_;
};

// `make_sink` runs once on each thread and returns a callable (index, returns, stride).
template <class MakeSink>
void each_market(const Markets& markets, const std::uint64_t* seeds, const Execution& execution,
                 MakeSink make_sink) {
    parallel_ranges(execution, markets.count, grain_for(2 * markets.n), [&] {
        return [&, sink = make_sink(), simulation = Simulation(markets)](Index begin,
                                                                         Index end) mutable {
            for (Index i = begin; i < end; ++i)
                sink(i, simulation.run(i, seeds[i]), simulation.stride);
        };
    });
}

}  // namespace

void correlate_series(const float* series, Index count, Index n, Index days, float ridge,
                      const Execution& execution, float* out) {
    parallel_ranges(execution, count, grain_for(2 * n), [&] {
        return [&, window = Window<float>(n, days)](Index begin, Index end) mutable {
            for (Index i = begin; i < end; ++i)
                correlate(window, series + i * n * days, days, days, ridge, out + i * n * n);
        };
    });
}

void simulate_correlations(const Markets& markets, const std::uint64_t* seeds, float ridge,
                           const Execution& execution, float* out) {
    const Index n = markets.n, days = markets.days;
    each_market(markets, seeds, execution, [&] {
        return [&, window = Window<float>(n, days)](Index i, const float* returns,
                                                    Index stride) mutable {
            correlate(window, returns, stride, days, ridge, out + i * n * n);
        };
    });
}

void simulate_returns(const Markets& markets, const std::uint64_t* seeds,
                      const Execution& execution, float* out) {
    const Index n = markets.n, days = markets.days;
    each_market(markets, seeds, execution, [&] {
        return [&](Index i, const float* returns, Index stride) {
            for (Index j = 0; j < n; ++j)
                std::copy_n(returns + j * stride, days, out + (i * n + j) * days);
        };
    });
}

}  // namespace corrfast

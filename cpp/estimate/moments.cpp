#include "estimate/moments.hpp"

#include "estimate/scan.hpp"
#include "matrix/gram.hpp"

namespace corrfast {
namespace {

using V = Vec<double>;
constexpr Index step = lanes<double>;

// The weighted sum of values - origin over the days that have a weight.
double sum_of_offsets(const double* values, const double* weights, Index days, double origin) {
    const auto add = [origin](V& sum, V value, V weight) {
        sum = fma(select(weight > 0.0, value - origin, V(0)), weight, sum);
    };
    std::array<V, 4> sums{0.0, 0.0, 0.0, 0.0};
    Index t = 0;
    for (; t + 4 * step <= days; t += 4 * step) {
        unroll<4>([&](Index v) {
            add(sums[v], load(values + t + v * step), load(weights + t + v * step));
        });
    }
    for (; t + step <= days; t += step) add(sums[0], load(values + t), load(weights + t));
    double total = reduce_add((sums[0] + sums[1]) + (sums[2] + sums[3]));
    for (; t < days; ++t) total += weights[t] > 0 ? (values[t] - origin) * weights[t] : 0;
    return total;
}

}  // namespace

Moments::Moments(Index size, Index window, Index reach, double half_life)
    : gram(size),
      window_(window),
      reach_(reach),
      day_roots_(window + reach + step),
      series_(gram.width()),
      means_(gram.width()),
      clean_weights_(window - reach),
      rows_(window + reach + step, size),
      own_rows_(0, size),
      shifts_(gram.width()),
      weights_(gram.width()),
      squared_weights_(gram.width()) {
    // Only the ratios of a window's weights matter, so one scale serves the whole group. The floor
    // keeps the square of a weight from underflowing.
    for (Index t = 0; t < window + reach; ++t) {
        const double halvings = double(window - 1 - t) / half_life;
        day_roots_[t] = halvings == 0 ? 1 : std::exp2(-std::min(halvings, 400.0) / 2);
    }
    if (reach > 0) shared_.emplace(size);
}

// Over the clean days. False if one of them proves to have a gap.
bool Moments::find_means() {
    const Index days = window_ - reach_;
    const double* weights = clean_weights_.data();
    double total = 0, squares = 0;
    Index count = 0, last = days - 1;
#pragma omp simd reduction(+ : total, squares, count)
    for (Index t = 0; t < days; ++t) {
        total += weights[t], squares += weights[t] * weights[t], count += weights[t] > 0;
    }
    clean_days_ = count, clean_weight_ = total, clean_squared_weight_ = squares;
    while (last >= 0 && weights[last] == 0) --last;
    bool clean = true;
    for (Index i = 0; i < gram.n(); ++i) {
        means_[i] = 0;
        if (!series_[i] || last < 0) continue;
        // Summing offsets from one of the values makes the mean of a constant series exact.
        const double *values = series_[i] + reach_, origin = values[last];
        const double offsets = sum_of_offsets(values, weights, days, origin);
        means_[i] = origin + offsets / clean_weight_;
        if (!std::isnan(means_[i])) continue;
        clean = false;
        each_run(
            values, days, [](V x) { return isnan(x); },
            [&](Index begin, Index end) { std::fill_n(&clean_weights_[begin], end - begin, 0); });
    }
    return clean;
}

void Moments::fill_rows(Index days) {
    // Any finite numbers will do in place of a series that is not used.
    std::ranges::replace(series_, nullptr, day_roots_.data());
    rows_.set_columns(gram.n(), days, [&](Index i, auto read) {
        return (read(series_[i]) - means_[i]) * read(day_roots_.data());
    });
    roots_ = day_roots_;
}

// Among the shared days, whose order makes no difference.
void Moments::move_gaps_last() {
    if (clean_days_ == window_ - reach_) return;
    for (Index hole = 0, from = clean_days_; hole < clean_days_; ++hole) {
        if (clean_weights_[hole] > 0) continue;
        while (clean_weights_[from] == 0) ++from;
        const Index one = reach_ + hole, other = reach_ + from++;
        std::swap(roots_[one], roots_[other]);
        for (Index j = 0; j < gram.width(); j += step) {
            std::swap_ranges(rows_.at(one, j), rows_.at(one, j) + step, rows_.at(other, j));
        }
    }
}

void Moments::share(Index days) {
    for (Index t = reach_; t < window_; ++t) {
        clean_weights_[t - reach_] = day_roots_[t] * day_roots_[t];
    }
    if (!find_means()) find_means();
    fill_rows(days);
    move_gaps_last();
    add_gram<double>(rows_.operand().from_row(reach_), clean_days_, nullptr,
                     shared_ ? *shared_ : gram);
    if (window_ - clean_days_ > own_days_) {
        own_rows_ = Strips<double>(window_ - clean_days_ + step, gram.n());
    }
    own_days_ = window_ - clean_days_;
}

// Calls body(row, place among them) for the days of the window that are not clean.
template <class Body>
void Moments::each_own_day(Body body) const {
    Index place = 0;
    for (Index t = start_; t < reach_; ++t) body(t, place++);
    for (Index t = reach_ + clean_days_; t < window_ + start_; ++t) body(t, place++);
}

void Moments::sum_window(Index start) {
    start_ = start;
    for (Index j = 0; j < gram.width(); j += step) {
        V sum(0), weight(clean_weight_), squared_weight(clean_squared_weight_);
        each_own_day([&](Index t, Index) {
            const V row = load(rows_.at(t, j)), root = select(isnan(row), V(0), V(roots_[t]));
            sum = fma(select(isnan(row), V(0), row), root, sum);
            weight += root * root, squared_weight += (root * root) * (root * root);
        });
        const V shift = sum / weight;
        store(&shifts_[j], shift), store(&weights_[j], weight);
        store(&squared_weights_[j], squared_weight);
        if (own_days_ == 0) continue;
        each_own_day([&](Index t, Index place) {
            const V row = load(rows_.at(t, j));
            store(own_rows_.at(place, j), select(isnan(row), V(0), fnma(V(roots_[t]), shift, row)));
        });
        // One more row moves the centre of the clean days from their mean to the window's.
        store(own_rows_.at(own_days_, j), shift * std::sqrt(clean_weight_));
    }
    if (own_days_ > 0)
        add_gram(own_rows_.operand(), own_days_ + 1, shared_ ? &*shared_ : &gram, gram);
    for (Index i = 0; i < gram.n(); ++i) {
        const double noise = constant_within * (means_[i] + shifts_[i]);
        if (gram[i][i] <= noise * noise * weights_[i]) gram[i][i] = 0;
    }
}

std::pair<double, double> Moments::window_weights() const {
    double total = clean_weight_, squares = clean_squared_weight_;
    each_own_day([&](Index t, Index) {
        const double weight = roots_[t] * roots_[t];
        total += weight, squares += weight * weight;
    });
    return {total, squares};
}

double Moments::fourth_moment(const double* scales) const {
    V total(0);
    // It reads whole tiles of days. The clean ones are still to be moved to the window's mean.
    const auto add_days = [&](Operand<double> rows, Index days, const double* roots, bool to_move) {
        for (Index first = 0; first < days; first += step) {
            Tile<double> squares;
            unroll<step>([&](Index t) { squares[t] = V(0); });
            for (Index j = 0; j < gram.width(); j += step) {
                const V scale = load(scales + j), shift = to_move ? load(&shifts_[j]) : V(0);
                const double *tile = rows.at(first, j), *root = roots + first;
                unroll<step>([&](Index t) {
                    const V deviation = fnma(V(root[t]), shift, load(tile + t * step));
                    const V counted = select(scale > 0.0, deviation * scale, V(0));
                    squares[t] = fma(counted, counted, squares[t]);
                });
            }
            transpose<double>(squares);
            V lengths = squares[0];
            unroll<step - 1>([&](Index lane) { lengths += squares[lane + 1]; });
            lengths = select(lane_numbers<double>() < double(days - first), lengths, V(0));
            total = fma(lengths, lengths, total);
        }
    };
    add_days(rows_.operand().from_row(reach_), clean_days_, &roots_[reach_], true);
    add_days(own_rows_.operand(), own_days_, day_roots_.data(), false);
    return reduce_add(total);
}

}  // namespace corrfast

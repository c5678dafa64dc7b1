// A split moves the price by a round ratio, give or take an ordinary day's return. A crash is of
// any size, and comes in rough times or starts them. A few crashes pass these tests, so the tests
// are strict unless the table shows by its many clear splits that it is not adjusted.

#include "market/splits.hpp"

#include <unordered_map>

#include "runtime/simd.hpp"

namespace corrfast {
namespace {

constexpr Index nearby = 20;  // days on either side
constexpr Index market_assets = 5;
// Adjusted prices of large companies have a look-alike less than once in a million days.
constexpr double days_per_split = 100'000;

// Of the price, ascending.
const std::vector<double>& log_ratios() {
    static const std::vector<double> ratios = [] {
        std::vector<double> shares{150, 200, 250, 500, 1000}, logs{std::log(0.4), std::log(2. / 3)};
        for (double count = 2; count <= 100; count += count < 20 ? 1 : 5) shares.push_back(count);
        for (double count : shares) logs.insert(logs.end(), {std::log(count), -std::log(count)});
        std::ranges::sort(logs);
        return logs;
    }();
    return ratios;
}

// Zero if there is none. It reorders the values, of which none is NaN.
double median(std::vector<double>& values) {
    if (values.empty()) return 0;
    const auto upper = values.begin() + values.size() / 2;
    std::ranges::nth_element(values, upper);
    const double lower = values.size() % 2 ? *upper : *std::max_element(values.begin(), upper);
    return std::isnan(lower + *upper) ? 0 : (lower + *upper) / 2;
}

struct Setting {
    double noise;   // the asset's usual return, as a deviation
    double after;   // the size of its next few
    double market;  // the median return of the day
};

class Surroundings {
public:
    Surroundings(const Panel& panel, double unit) : panel_(panel), unit_(unit) {}

    Setting of(Cell cell) {
        const auto [known, is_new] = markets_.try_emplace(cell.day);
        if (is_new) known->second = market_on(cell.day);
        const double usual = median_size(cell, -nearby, nearby, false);
        return {std::max(1.48 * usual, 0.003), median_size(cell, 1, 3, true), known->second};
    }

private:
    double median_size(Cell cell, Index first, Index last, bool with_zeros) {
        values_.clear();
        const Index end = std::min<Index>(cell.day + last + 1, panel_.days);
        for (Index day = std::max<Index>(cell.day + first, 0); day < end; ++day) {
            const double size = std::abs(panel_.series(cell.asset)[day]) / unit_;
            if (day != cell.day && (size > 0 || (size == 0 && with_zeros))) values_.push_back(size);
        }
        return median(values_);
    }

    double market_on(Index day) {
        values_.clear();
        for (Index asset = 0; asset < panel_.assets; asset += panel_.assets / 200 + 1) {
            const double value = panel_.series(asset)[day] / unit_;
            if (!std::isnan(value)) values_.push_back(value);
        }
        const auto finite =
            std::ranges::count_if(values_, [](double x) { return std::isfinite(x); });
        return finite >= market_assets ? median(values_) : 0;
    }

    Panel panel_;
    double unit_;
    std::vector<double> values_;
    std::unordered_map<Index, double> markets_;
};

struct Verdict {
    bool clear;
    bool telling;  // clear, and of a ratio that few crashes reach
    bool likely;   // in a table that has many splits
};

Verdict judge(double log_return, Setting setting) {
    const auto [noise, after, market] = setting;
    const double jump = log_return - market, size = std::abs(jump) / noise;
    double miss = infinity;
    for (double ratio : log_ratios()) miss = std::min(miss, std::abs(jump - ratio));
    const bool large = std::abs(jump) > 0.55;  // bad news often takes a third off, and seldom half
    const bool calm = std::abs(market) < 0.04 || std::abs(jump) > 1;
    const bool telling =
        large && calm && size > 15 && after < 3 * noise && miss < std::clamp(4 * noise, 0.03, 0.08);
    const bool small =
        !large && calm && size > 18 && after < 2 * noise && miss < std::min(2.5 * noise, 0.035);
    const bool likely =
        size > (large ? 4 : 6) && miss < std::clamp(4 * noise, 0.03, large ? 0.2 : 0.09);
    return {telling || small, telling, likely};
}

}  // namespace

std::vector<Cell> find_splits(const Panel& panel, const Survey& survey, Returns kind) {
    Surroundings surroundings(panel, survey.unit);
    std::vector<Verdict> as_log, as_simple;
    bool must_be_log = false;
    for (const Cell cell : survey.jumps) {
        const double jump = panel.series(cell.asset)[cell.day] / survey.unit;
        const Setting setting = surroundings.of(cell);
        as_log.push_back(judge(jump, setting));
        as_simple.push_back(judge(std::log1p(jump), setting));
        must_be_log |= jump < -1;
    }
    // The kind of returns that explains more jumps; what the table says of itself has a head start.
    const Index lead = std::ranges::count(as_simple, true, &Verdict::clear) -
                       std::ranges::count(as_log, true, &Verdict::clear);
    const auto& verdicts = must_be_log || lead < Index(kind) ? as_log : as_simple;
    const bool unadjusted = double(std::ranges::count(verdicts, true, &Verdict::telling)) >=
                            std::max(3.0, double(survey.known) / days_per_split);
    std::vector<Cell> splits;
    for (Index i = 0; i < std::ssize(verdicts); ++i) {
        if (verdicts[i].clear || (verdicts[i].likely && unadjusted))
            splits.push_back(survey.jumps[i]);
    }
    return splits;
}

void neutralise(const Panel& panel, std::span<const Cell> cells, double* series) {
    const auto entry = [&](Cell cell) -> double& {
        return series[cell.asset * panel.days + cell.day];
    };
    for (const Cell cell : cells) entry(cell) = not_a_number;
    std::vector<double> means;
    for (const auto [asset, own] : cells) {
        double total = 0, count = 0;
        const Index end = std::min<Index>(own + nearby + 1, panel.days);
        for (Index day = std::max<Index>(own - nearby, 0); day < end; ++day) {
            const double value = panel.series(asset)[day];
            if (std::isfinite(value)) total += value, count += 1;
        }
        means.push_back(total / count);
    }
    for (Index i = 0; i < std::ssize(cells); ++i) entry(cells[i]) = means[i];
}

}  // namespace corrfast

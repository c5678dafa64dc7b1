#pragma once

#include <optional>

#include "matrix/product.hpp"

namespace corrfast {

// A fixed rate of growth leaves this much rounding noise in returns, relative to their size.
inline constexpr double constant_within = 1e-10;

// Weighted, centred sums of products over windows of some series, which may have gaps.
//
// Each series is centred on the mean of the returns that it has, and a missing return adds nothing.
// So the sums are a Gram matrix, and those of a pair depend on no third series.
//
// The windows of a group differ by at most `reach` days. The days that they all share, and on which
// no series has a gap, are summed once. Each window then adds its own few. Nothing is subtracted,
// so an outlier leaves no trace once it has passed.
class Moments {
public:
    // An infinite half-life gives equal weights.
    Moments(Index size, Index window, Index reach, double half_life);

    // Null for a series that no window of the group will use.
    void set_series(Index i, const double* series) { series_[i] = series; }

    // Starts a group whose windows lie within the first `days` days of the series.
    void share(Index days);

    // Leaves in `gram`, on and below the diagonal, the sums for the window from day `start` on.
    // A constant series gets exactly zero on the diagonal.
    void sum_window(Index start);

    // Of the last window: the total weight of a series' returns, and that of their squared weights.
    double weight(Index i) const { return weights_[i]; }
    double squared_weight(Index i) const { return squared_weights_[i]; }

    // Of the last window: the sum over days of (weight * |scales * deviations|^2)^2, where a
    // series with a scale of zero takes no part.
    double fourth_moment(const double* scales) const;

    // The sums of the weights of the last window's days, and of their squares.
    std::pair<double, double> window_weights() const;

    Square<double> gram;

private:
    bool find_means();
    void fill_rows(Index days);
    void move_gaps_last();
    template <class Body>
    void each_own_day(Body body) const;

    Index window_, reach_;
    Buffer<double> day_roots_;  // the square root of each day's weight
    std::vector<const double*> series_;
    Buffer<double> means_;            // over the clean days
    Buffer<double> clean_weights_;    // of the shared days; zero for those with a gap
    Strips<double> rows_, own_rows_;  // deviations from the mean, times the root of the weight
    Buffer<double> roots_;            // of `rows_`, where the clean days follow the first `reach`
    Index clean_days_ = 0, own_days_ = 0, start_ = 0;
    double clean_weight_ = 0, clean_squared_weight_ = 0;
    std::optional<Square<double>> shared_;
    Buffer<double> shifts_, weights_,
        squared_weights_;  // a shift is the window's mean less `means_`
};

}  // namespace corrfast

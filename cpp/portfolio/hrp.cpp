#include <optional>

#include "graph/leaf_order.hpp"
#include "graph/linkage.hpp"
#include "portfolio/risk.hpp"

namespace corrfast {
namespace {

// López de Prado (2016). The distance sqrt((1 - c) / 2) is half of Distance::sqrt: the same tree.
class RiskParity {
public:
    RiskParity(const Batch& batch, Volatilities volatilities, Bounds bounds, Method method,
               LeafOrder kind, double rounding)
        : n_(batch.n),
          bounds_(bounds),
          method_(method),
          kind_(kind),
          rounding_(rounding),
          loader_(batch, volatilities),
          clustering_(n_),
          scratch_(method == Method::single && kind == LeafOrder::tree ? 0 : n_),
          order_(n_),
          scales_(n_),
          halves_(n_) {
        if (kind != LeafOrder::tree) table_.emplace(n_);
    }

    template <class T>
    void allocate(Index begin, Index end, T* weights) {
        for (Index i = begin; i < end; ++i) allocate_one(i, weights + i * n_);
    }

private:
    template <class T>
    void allocate_one(Index index, T* weights) {
        index_ = index;
        Square<double>& correlations = loader_.load(index);
        if (n_ > 1 && loader_.riskless_assets() > 0) throw BadMatrix{index, Status::riskless_part};
        const Dendrogram& tree = clustering_.build(correlations, method_, Distance::sqrt, scratch_);
        if (table_) {
            table_->fill(tree, correlations, Distance::sqrt, scratch_);
            (kind_ == LeafOrder::optimal ? optimal_order : scipy_order)(tree, *table_,
                                                                        order_.data());
            loader_.load(index);  // the table wrote over the correlations
        } else {
            std::ranges::copy(tree.leaves(), order_.begin());
        }
        for (Index i = 0; i < n_; ++i) scales_[i] = loader_.inverse_vols()[order_[i]];
        split(correlations, 0, n_);
        share_out(1, 0, n_, weights);
    }

    // Each half keeps within the sums of its assets' bounds (Pfitzinger and Katzke, 2019).
    template <class T>
    void share_out(double weight, Index begin, Index end, T* weights) const {
        if (end - begin == 1) {
            weights[order_[begin]] = T(within_bounds(weight, begin, end));
            return;
        }
        const Index middle = begin + (end - begin) / 2;
        double left = weight * halves_[middle].first, right = weight * halves_[middle].second;
        if (bounds_.low) {
            right = within_bounds(weight - within_bounds(left, begin, middle), middle, end);
            left = weight - right;
        }
        share_out(left, begin, middle, weights);
        share_out(right, middle, end, weights);
    }

    double within_bounds(double weight, Index begin, Index end) const {
        if (!bounds_.low) return weight;
        const Bounds own = bounds_.of(index_);
        double low = 0, high = 0;
        for (Index i = begin; i < end; ++i) low += own.low[order_[i]], high += own.high[order_[i]];
        return std::clamp(weight, low, high);
    }

    // A run of the order, held in amounts of 1 / variance.
    struct Holding {
        double amount, variance;
    };

    // Finds the shares of the halves of the run [begin, end). Each pair of assets is read once.
    Holding split(const Square<double>& correlations, Index begin, Index end) {
        if (end - begin == 1) {
            const double amount = scales_[begin] * scales_[begin];
            return {amount, amount};
        }
        const Index middle = begin + (end - begin) / 2;
        const Holding left = split(correlations, begin, middle);
        const Holding right = split(correlations, middle, end);
        const double left_risk = risk_of(left, middle - begin),
                     right_risk = risk_of(right, end - middle);
        const double total = left_risk + right_risk;
        if (!(total > 0 && total < infinity)) throw BadMatrix{index_, Status::riskless_part};
        halves_[middle] = {right_risk / total, left_risk / total};
        if (end - begin == n_) return {};

        double between = 0;
        for (Index i = begin; i < middle; ++i) {
            const double* row = correlations[order_[i]];
            double sum = 0;
            for (Index j = middle; j < end; ++j) sum += row[order_[j]] * scales_[j];
            between += sum * scales_[i];
        }
        return {left.amount + right.amount, left.variance + right.variance + 2 * between};
    }

    // The variance of one unit of the holding. A perfect hedge leaves only rounding.
    double risk_of(Holding holding, Index size) const {
        const double ratio = holding.variance / holding.amount;
        if (ratio < -eigenvalue_slack(size, rounding_)) throw BadMatrix{index_, Status::indefinite};
        return ratio <= 8 * rounding_ ? 0 : ratio / holding.amount;
    }

    Index n_, index_ = 0;
    Bounds bounds_;
    Method method_;
    LeafOrder kind_;
    double rounding_;
    RiskLoader loader_;
    Linkage clustering_;
    std::optional<PathTable> table_;
    Square<double> scratch_;
    std::vector<std::int64_t> order_;
    std::vector<double> scales_;                     // by place in the order
    std::vector<std::pair<double, double>> halves_;  // the shares on either side of a place
};

}  // namespace

void hrp_weights(const Batch& batch, const Execution& execution, Volatilities volatilities,
                 Bounds bounds, Method method, LeafOrder kind, double rounding, Reals weights) {
    with_type(weights, [&](auto* out) {
        allocate_each(batch, execution, out, [&] {
            return RiskParity(batch, volatilities, bounds, method, kind, rounding);
        });
    });
}

}  // namespace corrfast

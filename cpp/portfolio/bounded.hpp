#pragma once

#include "portfolio/risk.hpp"

namespace corrfast {

// Minimum variance with a lower and an upper bound on each weight.
//
// With u the inverse volatilities and x = weights / u, it minimises x' C x where u' x = 1 and x
// lies in a box. Moré and Toraldo's (1991) scheme does so exactly, in a finite number of steps:
// Newton steps, projected into the box, reach the best point of a face; a projected gradient step
// then leaves that face for good. Either kind of step can fix or free many assets at once.
class BoundedMinimumVariance {
public:
    BoundedMinimumVariance(const Batch& batch, Volatilities volatilities, Bounds bounds,
                           double rounding);

    template <class T>
    void allocate(Index begin, Index end, T* weights) {
        for (Index index = begin; index < end; ++index) {
            solve(index);
            for (Index i = 0; i < n_; ++i) weights[index * n_ + i] = T(weight(index, i));
        }
    }

private:
    using Vector = Buffer<double>;

    void solve(Index index);
    double weight(Index index, Index asset) const;

    void pose(Index index);
    void find_gradient();
    bool is_optimal() const;
    void find_newton_step(Index index);
    bool take_newton_step();
    void take_gradient_step();
    void project(Vector& point, std::vector<Index> members) const;
    std::pair<double, double> line_to(const Vector& point, const std::vector<Index>& members);
    void move_towards(const Vector& point, const std::vector<Index>& members, double share);

    Index n_;
    Bounds bounds_;
    double rounding_;
    RiskLoader loader_;
    const Square<double>* matrix_ = nullptr;
    Square<double> factor_;
    double ridge_ = 0;  // what the last factor needed on its diagonal
    std::vector<Index> all_, free_;
    Vector u_, low_, high_, x_, gradient_, trial_,
        change_;           // by asset; `change_` is the gradient's
    Vector step_, spare_;  // by place among the free
};

}  // namespace corrfast

#pragma once

#include "spectral/dual_hessian.hpp"
#include "spectral/eigensolver.hpp"

namespace corrfast {

// One nearest-correlation problem, by Newton's method on its dual (Qi and Sun, 2006): find Y such
// that the positive part of A + Y has the wanted values in the entries that are held, where Y is
// zero in all others. The caller does the eigendecompositions, so that several problems can share
// the lanes of a solver.
class NearestNewton {
public:
    NearestNewton(Index n, double floor, double tolerance);

    // `matrix` is symmetric; its diagonal makes no difference. `fixed` has n x n flags, or is null.
    void start(Index index, const Square<double>& matrix, double magnitude, const bool* fixed);

    Index index() const { return index_; }
    void submit_to(Eigensolver<double>& solver);

    // Once the solver has finished. Returns whether the problem is solved; throws if it will not
    // be.
    bool advance();

    // Exactly symmetric, with a unit diagonal and the fixed entries as they were.
    void write_solution(Square<double>& out);

private:
    using Vector = Eigen::VectorXd;

    void shift_to_trace();
    template <class T>
    void find_direction(const Vector& gradient, DualHessian<T>& hessian);
    void move_to(const Vector& point);

    Index n_, index_ = 0;
    double floor_, tolerance_, magnitude_ = 0;
    Square<double> trial_;  // A + Y - floor I
    HeldEntries held_;
    std::vector<double> fixed_values_;
    double free_reach_ = 0;  // how far the objective can fall if the problem has a solution
    Vector values_;
    Vector wanted_, point_, accepted_, direction_;  // in the coordinates of `held_`
    Eigen::MatrixXd vectors_;                       // an eigenvector per row
    Eigen::MatrixXd roots_;                         // its Gram product is the positive part
    double objective_ = 0, slope_ = 0, step_ = 0;
    int evaluations_ = 0;
    bool is_easy_ = false;
    double last_gradient_ = 0;
    DualHessian<float> rough_hessian_;
    DualHessian<double> hessian_;
};

}  // namespace corrfast

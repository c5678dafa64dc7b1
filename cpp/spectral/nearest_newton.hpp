#pragma once

#include <Eigen/Core>

#include "spectral/eigensolver.hpp"

namespace corrfast {

// One nearest-correlation problem, by Newton's method on its dual (Qi and Sun, 2006): find y such
// that the positive part of A + diag(y) has the wanted diagonal. The caller does the
// eigendecompositions, so that several problems can share the lanes of a solver.
class NearestNewton {
public:
    NearestNewton(Index n, double floor, double tolerance);

    // `matrix` is symmetric; its diagonal makes no difference.
    void start(Index index, const Square<double>& matrix, double magnitude);

    Index index() const { return index_; }
    void submit_to(Eigensolver<double>& solver);

    // Once the solver has finished. Returns whether the problem is solved; throws if it will not
    // be.
    bool advance();

    // Exactly symmetric, with a unit diagonal.
    void write_solution(Square<double>& out);

private:
    using Vector = Eigen::VectorXd;

    void find_direction(const Vector& gradient);
    void move_to(const Vector& diagonal);

    Index n_, index_ = 0;
    double floor_, tolerance_, magnitude_ = 0;
    Square<double> trial_;  // A + diag(y) - floor I
    Vector values_, diagonal_, accepted_, direction_;
    Eigen::MatrixXd vectors_;  // an eigenvector per row
    double objective_ = 0, slope_ = 0, step_ = 0;
    int evaluations_ = 0;
};

}  // namespace corrfast

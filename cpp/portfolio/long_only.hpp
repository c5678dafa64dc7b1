#pragma once

#include "runtime/square.hpp"

namespace corrfast {

// The least x' A x / 2 - b' x over x >= 0, by Lawson and Hanson's active set, on a Cholesky factor
// that grows and shrinks with it. A may be singular if b is in its range: an asset that the held
// ones span has no slope, and so never enters.
class NonNegativeSolver {
public:
    explicit NonNegativeSolver(Index n);

    // `b` is positive, and both vectors are padded. False if rounding sent it round in circles.
    bool solve(const Square<double>& a, const double* b, double* x);

private:
    Index steepest(const Square<double>& a, const double* b, const double* x);
    bool admit(const Square<double>& a, const double* b, Index asset);
    void dismiss(Index place);
    void aim();
    bool advance(double* x);

    Index n_;
    Square<double> factor_;  // lower, of A on the held assets; rows are padded with zeros
    std::vector<Index> held_;
    Buffer<double> forward_, goal_;  // L^-1 b and A^-1 b, by place among the held
    Buffer<double> inverse_pivots_;
    Buffer<double> slopes_, barred_;  // by asset; barred is infinite for one that may not enter
};

}  // namespace corrfast

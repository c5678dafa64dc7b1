#pragma once

#include <Eigen/Core>
#include <numbers>
#include <vector>

#include "runtime/batch.hpp"

namespace corrfast {

// The entries that a nearest correlation matrix must keep: the diagonal, then some pairs. As
// coordinates the pairs are multiplied by sqrt(2), which gives a vector the norm of its matrix.
struct HeldEntries {
    Index n;
    std::vector<std::pair<Index, Index>> pairs;

    Index size() const { return n + std::ssize(pairs); }

    // The coordinates of the symmetric part of A' B.
    template <class Matrix>
    Eigen::VectorXd of_product(const Matrix& a, const Matrix& b) const {
        Eigen::VectorXd entries(size());
        Index k = 0;
        for (; k < n; ++k) entries[k] = a.col(k).dot(b.col(k));
        for (const auto& [i, j] : pairs) {
            entries[k++] = (a.col(i).dot(b.col(j)) + a.col(j).dot(b.col(i))) / std::numbers::sqrt2;
        }
        return entries;
    }

    // out = A H, where H is the matrix with the coordinates h.
    template <class T>
    void multiply(const Eigen::MatrixX<T>& a, const Eigen::VectorXd& h,
                  Eigen::MatrixX<T>& out) const {
        out = a * h.head(n).cast<T>().eval().asDiagonal();
        for (Index k = n; const auto& [i, j] : pairs) {
            const T entry = T(h[k++] / std::numbers::sqrt2);
            out.col(i) += entry * a.col(j), out.col(j) += entry * a.col(i);
        }
    }
};

// The generalised Hessian of the dual: H -> the held entries of P (Omega o (P' H P)) P', where
// Omega holds the divided differences of max(lambda, 0). Omega is 1 or 0 among eigenvalues of one
// sign, so only the rows of the rarer sign are needed.
template <class T>
class DualHessian {
public:
    // `vectors` has an eigenvector per row.
    void set(const Eigen::VectorXd& values, const Eigen::MatrixXd& vectors) {
        const Index n = values.size(), negatives = (values.array() <= 0).count();
        complement_ = 2 * negatives < n;
        const Index first = complement_ ? 0 : negatives,
                    size = complement_ ? negatives : n - negatives;
        vectors_ = vectors.cast<T>();
        rare_ = vectors_.middleRows(first, size);
        weights_.resize(size, n);
        const auto own = values.segment(first, size).array();
        for (Index j = 0; j < n; ++j) {
            weights_.col(j) = (2 * own / (own - values[j])).template cast<T>();
        }
        weights_.middleCols(first, size).setOnes();
    }

    Eigen::VectorXd times(const HeldEntries& held, const Eigen::VectorXd& h) {
        held.multiply(rare_, h, outer_);
        inner_.noalias() = outer_ * vectors_.transpose();
        inner_.array() *= weights_.array();
        outer_.noalias() = inner_ * vectors_;
        const Eigen::VectorXd part = held.of_product(outer_, rare_);
        return complement_ ? h - part : part;
    }

    // For the pairs it leaves out a term of either sign, which a preconditioner can do without.
    Eigen::ArrayXd diagonal(const HeldEntries& held) {
        squares_ = vectors_.cwiseAbs2(), inner_ = rare_.cwiseAbs2();
        outer_.noalias() = weights_ * squares_;
        Eigen::ArrayXd part = held.of_product(outer_, inner_);
        part.tail(held.pairs.size()) /= std::numbers::sqrt2;
        return complement_ ? 1 - part : part;
    }

private:
    bool complement_ = false;
    Eigen::MatrixX<T> vectors_, squares_, rare_, weights_, inner_, outer_;
};

}  // namespace corrfast

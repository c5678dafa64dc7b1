#pragma once

#include <Eigen/Core>
#include <numbers>
#include <vector>

#include "runtime/batch.hpp"

namespace corrfast {

// The entries that a nearest correlation matrix must keep: the diagonal, then some pairs. As
// coordinates the pairs are multiplied by sqrt(2), which gives a vector the norm of its matrix.
struct HeldEntries {
    using Matrix = Eigen::MatrixXd;

    Index n;
    std::vector<std::pair<Index, Index>> pairs;

    Index size() const { return n + std::ssize(pairs); }

    // The coordinates of the symmetric part of A' B.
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
    void multiply(const Matrix& a, const Eigen::VectorXd& h, Matrix& out) const {
        out = a * h.head(n).asDiagonal();
        for (Index k = n; const auto& [i, j] : pairs) {
            const double entry = h[k++] / std::numbers::sqrt2;
            out.col(i) += entry * a.col(j), out.col(j) += entry * a.col(i);
        }
    }
};

// The generalised Hessian of the dual: H -> the held entries of P (Omega o (P' H P)) P', where
// Omega holds the divided differences of max(lambda, 0). Omega is 1 or 0 among eigenvalues of one
// sign, so only the rows of the rarer sign are needed.
class DualHessian {
public:
    // `vectors` has an eigenvector per row.
    DualHessian(const HeldEntries& held, const Eigen::VectorXd& values,
                const Eigen::MatrixXd& vectors)
        : held_(held), vectors_(vectors) {
        const Index n = values.size(), negatives = (values.array() <= 0).count();
        complement_ = 2 * negatives < n;
        const Index first = complement_ ? 0 : negatives,
                    size = complement_ ? negatives : n - negatives;
        rare_ = vectors.middleRows(first, size);
        weights_.resize(size, n);
        const auto own = values.segment(first, size).array();
        for (Index j = 0; j < n; ++j) weights_.col(j) = 2 * own / (own - values[j]);
        weights_.middleCols(first, size).setOnes();
    }

    Eigen::VectorXd times(const Eigen::VectorXd& h) {
        held_.multiply(rare_, h, outer_);
        inner_.noalias() = outer_ * vectors_.transpose();
        inner_.array() *= weights_.array();
        outer_.noalias() = inner_ * vectors_;
        const Eigen::VectorXd part = held_.of_product(outer_, rare_);
        return complement_ ? h - part : part;
    }

    // For the pairs it leaves out a term of either sign, which a preconditioner can do without.
    Eigen::ArrayXd diagonal() {
        outer_.noalias() = weights_ * vectors_.cwiseAbs2();
        Eigen::ArrayXd part = held_.of_product(outer_, rare_.cwiseAbs2());
        part.tail(held_.pairs.size()) /= std::numbers::sqrt2;
        return complement_ ? 1 - part : part;
    }

private:
    const HeldEntries& held_;
    const Eigen::MatrixXd& vectors_;
    bool complement_;
    Eigen::MatrixXd rare_, weights_, inner_, outer_;
};

}  // namespace corrfast

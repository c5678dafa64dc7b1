#pragma once

#include <functional>

#include "spectral/eigensolver.hpp"

namespace corrfast {

// Full decompositions for the odd matrices that a shortcut cannot serve. It takes no memory until
// the first one comes, and then a group's worth.
template <class T>
class DeferredDecompositions {
public:
    using Receiver = std::function<void(const Spectrum<T>&)>;

    // Large ones go one by one: lanes gain them little, and odd matrices seldom fill the lanes.
    DeferredDecompositions(const Batch& batch, Receiver receiver)
        : n_(batch.n), count_(batch.n > 64 ? 1 : batch.count), receiver_(std::move(receiver)) {}

    void submit(Index index, const Square<T>& matrix, T magnitude) {
        const Index group = eigensolver_group<T>(n_, count_, Job::values_and_vectors);
        const Index size = n_ * (n_ + 1);
        if (!solver_) {
            solver_ = make_eigensolver<T>(n_, count_, Job::values_and_vectors);
            storage_.resize(std::min(group, count_) * size);
        }
        T* values = storage_.data() + waiting_.size() * size;
        waiting_.push_back({index, values, values + n_});
        solver_->submit(matrix, magnitude, waiting_.back());
        if (std::ssize(waiting_) == group) finish();
    }

    void finish() {
        if (solver_) solver_->finish();
        for (const auto& spectrum : waiting_) receiver_(spectrum);
        waiting_.clear();
    }

private:
    Index n_, count_;
    Receiver receiver_;
    std::unique_ptr<Eigensolver<T>> solver_;
    Buffer<T> storage_;
    std::vector<Spectrum<T>> waiting_;
};

}  // namespace corrfast

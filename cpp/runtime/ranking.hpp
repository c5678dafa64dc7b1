#pragma once

#include <algorithm>
#include <numeric>

#include "runtime/simd.hpp"

namespace corrfast {

// Stable argsort of keys that hold no NaN.
template <class T>
class Ranking {
public:
    explicit Ranking(Index size)
        : size_(size),
          keys_(padded<T>(size), std::numeric_limits<T>::infinity()),
          taken_(size),
          order_(size) {}

    T& key(Index i) { return keys_[i]; }

    const std::vector<int>& sort() {
        if (size_ > 64 * lanes<T>) {
            std::iota(order_.begin(), order_.end(), 0);
            std::ranges::stable_sort(order_, {}, [&](int i) { return keys_[i]; });
            return order_;
        }
        // Counting the smaller keys is quadratic, but has no branch to mispredict.
        std::ranges::fill(taken_, 0);
        for (Index first = 0; first < size_; first += lanes<T>) {
            const Vec<T> own = load(&keys_[first]);
            Vec<T> smaller(0);
            for (Index j = 0; j < size_; ++j) {
                smaller += select(Vec<T>(keys_[j]) < own, Vec<T>(1), Vec<T>(0));
            }
            std::array<T, lanes<T>> ranks;
            store(ranks.data(), smaller);
            for (Index i = first; i < std::min(first + lanes<T>, size_); ++i) {
                const auto rank = Index(ranks[i - first]);
                order_[rank + taken_[rank]++] = int(i);
            }
        }
        return order_;
    }

private:
    Index size_;
    Buffer<T> keys_;
    std::vector<int> taken_, order_;
};

}  // namespace corrfast

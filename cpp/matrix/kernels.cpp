#include "matrix/kernels.hpp"

#include "matrix/canonical.hpp"
#include "matrix/permute.hpp"
#include "matrix/triangle.hpp"
#include "runtime/each_matrix.hpp"

namespace corrfast {

void canonical(const Batch& batch, const Execution& execution, std::int64_t* orders, Reals result) {
    with_type(result, [&]<class T>(T* out) {
        const Index n = batch.n;
        parallel_ranges(execution, batch.count, grain_for(n), [&] {
            return [&, loader = Loader<T>(batch), ordering = CanonicalOrder(n)](Index begin,
                                                                                Index end) mutable {
                for (Index i = begin; i < end; ++i) {
                    const Square<T>& matrix = loader.load(i);
                    const auto& order = ordering.of(matrix, loader.magnitude());
                    if (orders) std::ranges::copy(order, orders + i * n);
                    if (out) permute_into(matrix, order.data(), out + i * n * n, n);
                }
            };
        });
    });
}

void permute(const Batch& batch, const Execution& execution, const std::int64_t* orders,
             Index order_stride, Reals result) {
    with_type(result, [&]<class T>(T* out) {
        const Index n = batch.n;
        each_matrix<T>(batch, {}, execution, [&] {
            return [&](Index i, const Square<T>& matrix) {
                permute_into(matrix, orders + i * order_stride, out + i * n * n, n);
            };
        });
    });
}

void pack(const Batch& batch, const Execution& execution, Reals result) {
    with_type(result, [&]<class T>(T* out) {
        const Index pairs = batch.n * (batch.n - 1) / 2;
        each_matrix<T>(batch, {.unit_diagonal = true}, execution, [&] {
            return [&](Index i, const Square<T>& matrix) { pack_into(matrix, out + i * pairs); };
        });
    });
}

void copy(const Batch& batch, const Execution& execution, Reals result) {
    with_type(result, [&]<class T>(T* out) {
        const Index n = batch.n;
        each_matrix<T>(batch, {}, execution, [&] {
            return [&](Index i, const Square<T>& matrix) { matrix.write_to(out + i * n * n); };
        });
    });
}

}  // namespace corrfast

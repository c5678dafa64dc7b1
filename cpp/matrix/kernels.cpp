#include "matrix/kernels.hpp"

#include "matrix/canonical.hpp"
#include "matrix/permute.hpp"
#include "matrix/triangle.hpp"
#include "runtime/each_matrix.hpp"
#include "runtime/in_place.hpp"

namespace corrfast {

void canonical(const Batch& batch, const Execution& execution, std::int64_t* orders, Reals result) {
    with_type(result, [&]<class T>(T* out) {
        const Index n = batch.n;
        each_in_place<T>(batch, false, execution, [&] {
            return [=, ordering = CanonicalOrder(n)](Index i, Rows<T> matrix) mutable {
                const auto& order = ordering.of(matrix);
                if (orders) std::ranges::copy(order, orders + i * n);
                if (out) permute_into(matrix, order.data(), out + i * n * n, n);
            };
        });
    });
}

void permute(const Batch& batch, const Execution& execution, const std::int64_t* orders,
             Index order_stride, Reals result) {
    with_type(result, [&]<class T>(T* out) {
        const Index n = batch.n;
        each_in_place<T>(batch, false, execution, [&] {
            return [=, last_use = std::vector<Index>(n, -1)](Index i, Rows<T> matrix) mutable {
                const std::int64_t* order = orders + i * order_stride;
                for (Index k = 0; k < n; ++k) {
                    if (order[k] < 0 || order[k] >= n ||
                        std::exchange(last_use[order[k]], i) == i) {
                        throw BadMatrix{i, Status::bad_order};
                    }
                }
                permute_into(matrix, order, out + i * n * n, n);
            };
        });
    });
}

void pack(const Batch& batch, const Execution& execution, Reals result) {
    with_type(result, [&]<class T>(T* out) {
        const Index pairs = batch.n * (batch.n - 1) / 2;
        each_in_place<T>(batch, true, execution, [&] {
            return [=](Index i, Rows<T> matrix) { pack_into(matrix, out + i * pairs); };
        });
    });
}

void copy(const Batch& batch, const Execution& execution, Reals result) {
    with_type(result, [&]<class T>(T* out) {
        const Index n = batch.n;
        if (n > 12 || !batch.packed || batch.precision != precision_for<T>) {
            return each_matrix<T>(batch, {}, execution, [&] {
                return [&](Index i, const Square<T>& matrix) { matrix.write_to(out + i * n * n); };
            });
        }
        // Too small for the loader's tiles to pay.
        parallel_ranges(execution, batch.count, grain_for(n), [&] {
            return [&](Index begin, Index end) {
                for (Index i = begin; i < end; ++i) {
                    const T* flat = static_cast<const T*>(batch.data) + i * batch.matrix_stride;
                    if (!unpack_into(flat, batch.column_stride, n, out + i * n * n)) {
                        throw BadMatrix{i, Status::non_finite};
                    }
                }
            };
        });
    });
}

}  // namespace corrfast

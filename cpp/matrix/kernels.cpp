#include "matrix/kernels.hpp"

#include "matrix/canonical.hpp"
#include "matrix/permute.hpp"
#include "matrix/triangle.hpp"
#include "runtime/each_matrix.hpp"
#include "runtime/in_place.hpp"

namespace corrfast {

void canonical(const Batch& batch, const Execution& execution, std::int64_t* orders, Reals result) {
    with_type(result, [&]<class T>(T* out) {
        each_in_place<T>(batch, false, execution, [&] {
            return [=, ordering = CanonicalOrder(batch.n)](Index i, Index n, auto& reader) mutable {
                const Rows<T> matrix =
                    reader.read(i, n, [&](auto... band) { ordering.add_rows(band...); });
                const int* order = ordering.finish(matrix);
                if (orders) std::copy_n(order, n, orders + i * n);
                if (out) permute_into(matrix, order, out + i * n * n, n);
            };
        });
    });
}

void permute(const Batch& batch, const Execution& execution, const std::int64_t* orders,
             Index order_stride, Reals result) {
    with_type(result, [&]<class T>(T* out) {
        each_in_place<T>(batch, false, execution, [&] {
            return
                [=, places = std::vector<Index>(batch.n)](Index i, Index n, auto& reader) mutable {
                    const std::int64_t* order = orders + i * order_stride;
                    if (!invert(order, n, places.data())) throw BadMatrix{i, Status::bad_order};
                    reader.read(i, n, [&](Rows<T> matrix, Index begin, Index end) {
                        // Writing in order is faster, but needs every row at hand.
                        if (end - begin == n)
                            return permute_into(matrix, order, out + i * n * n, n);
                        permute_rows(order, n, begin, end, [&](Index row) {
                            return std::pair(matrix[row], out + (i * n + places[row]) * n);
                        });
                    });
                };
        });
    });
}

void pack(const Batch& batch, const Execution& execution, Reals result) {
    with_type(result, [&]<class T>(T* out) {
        each_in_place<T>(batch, true, execution, [&] {
            return [=](Index i, Index n, auto& reader) {
                T* const flat = out + i * (n * (n - 1) / 2);
                reader.read(i, n, [=](auto... band) { pack_rows(band..., flat); });
            };
        });
    });
}

void copy(const Batch& batch, const Execution& execution, Reals result) {
    with_type(result, [&]<class T>(T* out) {
        const Index n = batch.n;
        if (batch.column_stride != 1 || !batch.packed || batch.precision != precision_for<T>) {
            return each_matrix<T>(batch, {}, execution, [&] {
                return [&](Index i, const Square<T>& matrix) { matrix.write_to(out + i * n * n); };
            });
        }
        parallel_ranges(execution, batch.count, grain_for(n), [&] {
            return [&](Index begin, Index end) {
                with_known_size(n, [&](auto size) {
                    for (Index i = begin; i < end; ++i) {
                        const T* flat = static_cast<const T*>(batch.data) + i * batch.matrix_stride;
                        if (size > largest_small) aim_lookahead(batch, i, 1);
                        if (!unpack_into(flat, size, out + i * size * size)) {
                            throw BadMatrix{i, Status::non_finite};
                        }
                    }
                });
            };
        });
    });
}

}  // namespace corrfast

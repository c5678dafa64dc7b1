#include "runtime/loader.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/small_sizes.hpp"
#include "runtime/transposed_copy.hpp"

namespace corrfast {
namespace {

// What becomes of the input's lower triangle.
enum class Lower { kept, replaced, absent };

// Compares the two triangles, a band of rows at a time.
template <class T>
struct SymmetryCheck {
    Vec<T> asymmetry{0}, magnitude{0};
    Vec<T> poison{0};  // turns NaN at the first NaN or infinity, which `max` would drop

    template <Lower lower>
    void band(Square<T>& matrix, Index i, Lookahead& lookahead) {
        const Index stride = matrix.stride();
        T* const own = matrix[i];
        const T* upper = matrix[0] + i;
        Vec<T> band_asymmetry = asymmetry, band_magnitude = magnitude, band_poison = poison;
        for (Index j = 0; j <= i; j += lanes<T>, upper += lanes<T> * stride) {
            lookahead.pull(sizeof(Tile<T>) / 2);
            Tile<T> image = load_transposed(upper, stride);
            if (lower != Lower::kept && j == i) {
                unroll<lanes<T>>([&](Index r) {
                    image[r] =
                        select(lane_numbers<T>() < T(r), image[r], load(own + r * stride + j));
                });
            }
            Vec<T> widest(0), largest(0), total(0);
            unroll<lanes<T>>([&](Index r) {
                const Vec<T> entry = lower == Lower::absent ? image[r] : load(own + r * stride + j);
                const Vec<T> gap = abs(entry - image[r]);
                widest = r ? max(widest, gap) : gap;
                total = r ? total + gap : gap;
                largest = r ? max(largest, abs(image[r])) : abs(image[r]);
            });
            band_asymmetry = max(band_asymmetry, widest);
            band_magnitude = max(band_magnitude, largest);
            band_poison += total * T(0);
            if (lower != Lower::kept) store_tile(own + j, stride, image);
        }
        asymmetry = band_asymmetry, magnitude = band_magnitude, poison = band_poison;
    }
};

template <class Source, class T>
[[gnu::always_inline]] inline void convert(const Source* from, Index step, Index size, T* to) {
    if (step != 1 || size < lanes<T>) {
        for (Index j = 0; j < size; ++j) to[j] = T(from[j * step]);
        return;
    }
    const Index last = size - lanes<T>;
    for (Index j = 0; j < last; j += lanes<T>) store(to + j, load_as<T>(from + j));
    store(to + last, load_as<T>(from + last));
}

}  // namespace

template <class T>
template <class Source>
void Loader<T>::copy_rows(Index index, Index begin, Index end, Lookahead& lookahead) {
    const Index n = batch_.n, step = batch_.column_stride;
    const Source* first = static_cast<const Source*>(batch_.data) + index * batch_.matrix_stride;
    const auto clear_padding = [&](Index i) {  // kernels may have used it
        store(matrix_[i] + matrix_.width() - lanes<T>, Vec<T>(0));
    };
    if (!batch_.packed && step != 1 && batch_.row_stride == 1) {  // as a DataFrame's values lie
        if (begin > 0) return;
        for (Index i = 0; i < n; ++i) clear_padding(i);
        return copy_transposed(first, step, n, n, matrix_[0], matrix_.stride());
    }
    const T* gathered = group_ > 0 ? gather<Source>(index) : nullptr;
    for (Index i = begin; i < end; ++i) {
        lookahead.pull(n * sizeof(Source) / 4);
        T* to = matrix_[i];
        clear_padding(i);
        if (gathered) {
            convert(gathered + i * n, 1, n, to);
        } else if (batch_.packed) {
            to[i] = 1;
            convert(first + i * (2 * n - i - 1) / 2 * step, step, n - 1 - i, to + i + 1);
        } else {
            convert(first + i * batch_.row_stride, step, n, to);
        }
    }
}

template <class T>
template <class Source>
const T* Loader<T>::gather(Index index) {
    const Index n = batch_.n, first = index - index % group_;
    const Index size =
        round_up(n * n, 2 * cache_line) + cache_line / sizeof(T);  // in other cache sets
    if (first != first_gathered_) {
        gathered_.resize(group_ * size);
        for (Index i = 0; i < n; ++i) {
            copy_transposed(static_cast<const Source*>(batch_.data) + first + i * batch_.row_stride,
                            batch_.column_stride, n, std::min(group_, batch_.count - first),
                            &gathered_[i * n], size);
        }
        first_gathered_ = first;
    }
    return &gathered_[(index - first) * size];
}

template <class T>
Loader<T>::Loader(const Batch& batch, Demands demands, Index ahead)
    : batch_(batch), demands_(demands), ahead_(ahead), matrix_(batch.n) {
    constexpr Index most_bytes = 8 << 20;
    const Index fitting = most_bytes / (batch.n * batch.n * Index(sizeof(T)));
    if (batch.matrix_stride == 1 && !batch.packed && batch.n > 48 &&
        std::min(fitting, batch.count) >= 4) {
        group_ = Index(std::bit_floor(std::size_t(std::min<Index>(fitting, 32))));
    }
}

Lookahead& aim_lookahead(const Batch& batch, Index index, Index ahead) {
    constexpr Index most_bytes = 1 << 20;  // more would leave the cache again before its turn
    const Index n = batch.n, entries = batch.packed ? n * (n - 1) / 2 : n * n;
    const Index bytes = entries * (batch.precision == Precision::single ? 4 : 8);
    const bool follows = batch.matrix_stride == entries && ahead * bytes <= most_bytes;
    const Index next = follows ? index + 1 : 0,
                count = follows ? std::min(ahead, batch.count - next) : 0;
    Lookahead& lookahead = Lookahead::of_this_thread();
    lookahead.aim(static_cast<const char*>(batch.data) + next * bytes, count * bytes);
    return lookahead;
}

template <class T>
Status Loader<T>::try_load(Index index) {
    const Index n = batch_.n;
    Lookahead idle;  // the processor follows small matrices by itself
    Lookahead& lookahead = n > largest_small ? aim_lookahead(batch_, index, ahead_) : idle;
    SymmetryCheck<T> check;
    std::fill(matrix_[n], matrix_[matrix_.width()], T(0));
    for (Index i = 0; i < n; i += lanes<T>) {
        const Index end = std::min(i + lanes<T>, n);
        if (batch_.precision == Precision::single) {
            copy_rows<float>(index, i, end, lookahead);
        } else {
            copy_rows<double>(index, i, end, lookahead);
        }
        if (batch_.packed)
            check.template band<Lower::absent>(matrix_, i, lookahead);
        else if (demands_.mirror)
            check.template band<Lower::replaced>(matrix_, i, lookahead);
        else
            check.template band<Lower::kept>(matrix_, i, lookahead);
    }
    magnitude_ = reduce_max(check.magnitude);

    if (any(isnan(check.poison))) return Status::non_finite;
    if (reduce_max(check.asymmetry) > batch_.tolerance * magnitude_) return Status::asymmetric;
    if (demands_.unit_diagonal) {
        for (Index i = 0; i < n; ++i) {
            if (std::abs(matrix_[i][i] - 1) > batch_.tolerance) return Status::non_unit_diagonal;
        }
    }
    if (magnitude_ > demands_.largest_entry + batch_.tolerance) return Status::out_of_range;
    return Status::ok;
}

template class Loader<float>;
template class Loader<double>;

}  // namespace corrfast

#include "matrix/dense_layer.hpp"

#include "runtime/simd.hpp"

namespace corrfast {
namespace {

using V = Vec<float>;

// A tile of the result stays in registers from its bias to its last product.
constexpr Index vectors = 2, tile_width = vectors * lanes<float>;
constexpr Index tile_height = vector_registers == 32 ? 10 : 5;

// A copy whose rows are padded with zeros to whole tiles.
Buffer<float> widened(const float* table, Index rows, Index columns) {
    const Index width = round_up(columns, tile_width);
    Buffer<float> wide(table ? rows * width : 0);
    for (Index i = 0; table && i < rows; ++i)
        std::copy_n(table + i * columns, columns, &wide[i * width]);
    return wide;
}

// The exponential is 2^k times a polynomial of the rest, good to 3e-6.
[[gnu::always_inline]] inline V swish(V x) {
    const V power = min(max(x * -1.44269504f, V(-60)), V(60)), whole = nearbyint(power);
    const V rest = power - whole;
    V series(1.3333558e-3f);
    for (const float term : {9.6181291e-3f, 5.5504109e-2f, 0.24022651f, 0.69314718f, 1.0f})
        series = fma(series, rest, V(term));
    return x / fma(series, xsimd::bitwise_cast<float>((to_int(whole) + 127) << 23), V(1));
}

}  // namespace

void apply_layer(const DenseLayer& layer, const float* rows, Index groups, Index size, float* out) {
    const Index inputs = layer.inputs, outputs = layer.outputs;
    const Index width = round_up(outputs, tile_width);
    const auto matrix = widened(layer.matrix, inputs, outputs);
    const auto biases = widened(layer.biases, layer.bias_count, outputs);
    const auto gains = widened(layer.gains, groups, outputs);
    const auto shifts = widened(layer.shifts, groups, outputs);
    Buffer<float> band(tile_height * width);

    const auto multiply = [&](Index top, Index height) {
        std::array<const float*, tile_height> from, bias;
        for (Index r = 0; r < tile_height; ++r) {
            const Index row = top + std::min(r, height - 1);  // a short band repeats its last row
            from[r] = rows + row * inputs;
            bias[r] = &biases[layer.kinds ? layer.kinds[row] * width : 0];
        }
        for (Index j = 0; j < width; j += tile_width) {
            const auto column = [j](Index t) { return j + t % vectors * lanes<float>; };
            std::array<V, tile_height * vectors> sums;
            unroll<tile_height * vectors>(
                [&](Index t) { sums[t] = load(bias[t / vectors] + column(t)); });
            for (Index k = 0; k < inputs; ++k) {
                unroll<tile_height * vectors>([&](Index t) {
                    sums[t] =
                        fma(V(from[t / vectors][k]), load(&matrix[k * width + column(t)]), sums[t]);
                });
            }
            unroll<tile_height * vectors>(
                [&](Index t) { store(&band[t / vectors * width + column(t)], sums[t]); });
        }
    };
    const auto finish = [&](float* row, Index group) {
        for (Index j = 0; j < width; j += lanes<float>) {
            V value = load(row + j);
            if (layer.gains)
                value =
                    fma(value, load(&gains[group * width + j]), load(&shifts[group * width + j]));
            store(row + j, layer.bend ? swish(value) : value);
        }
    };
    for (Index top = 0; top < groups * size; top += tile_height) {
        const Index height = std::min(tile_height, groups * size - top);
        multiply(top, height);
        for (Index r = 0; r < height; ++r) finish(&band[r * width], (top + r) / size);
        for (Index r = 0; r < height; ++r)
            std::copy_n(&band[r * width], outputs, out + (top + r) * outputs);
    }
}

}  // namespace corrfast

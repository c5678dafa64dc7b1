#include "estimate/ledoit_wolf.hpp"

#include <cmath>

namespace corrfast {

Blend ledoit_wolf(const Moments& moments, const double* scales) {
    using V = Vec<double>;
    const Square<double>& gram = moments.gram;
    Buffer<double> present(gram.width());
    double assets = 0, trace = 0, on_diagonal = 0;
    V off_diagonal(0);
    for (Index i = 0; i < gram.n(); ++i) {
        if (std::isnan(scales[i])) continue;
        const double *row = gram[i], square = scales[i] * scales[i];
        V in_row(0);
        for (Index j = 0; j < i; j += lanes<double>) {  // `present` is still zero from i on
            const V scale = load(present.data() + j);
            const V entries = select(scale > 0.0, load(row + j) * scale, V(0));
            in_row = fma(entries, entries, in_row);
        }
        off_diagonal += in_row * square;
        present[i] = scales[i];
        assets += 1, trace += row[i] * square, on_diagonal += row[i] * square * row[i] * square;
    }
    // Both are the number of assets times the paper's.
    const auto [weight, squared_weight] = moments.window_weights();
    const double squares = on_diagonal + 2 * reduce_add(off_diagonal);
    const double dispersion = squares - trace * trace / assets;
    const double error =
        moments.fourth_moment(present.data()) - squares * squared_weight / (weight * weight);
    const double share = dispersion > 0 ? std::clamp(error / dispersion, 0.0, 1.0) : 0;
    return {1 - share, share * trace / assets};
}

}  // namespace corrfast

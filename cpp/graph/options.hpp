#pragma once

namespace corrfast {

enum class Method { ward, single, complete, average };
enum class Distance { linear, sqrt };
enum class LeafOrder { optimal, scipy, tree };

}  // namespace corrfast

#pragma once

namespace corrfast {

// The orders are those of the tuples in engine/hierarchy.py.
enum class Method { ward, single, complete, average };
enum class Distance { linear, sqrt };
enum class LeafOrder { optimal, scipy, tree };

}  // namespace corrfast

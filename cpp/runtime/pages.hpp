#pragma once

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <cstddef>
#include <cstdint>

namespace corrfast {

// A hint, as NumPy gives for its arrays. On small pages, first touching a large matrix and then
// walking its columns take as long as most kernels do.
inline void prefer_huge_pages([[maybe_unused]] void* first, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t page = 4096, least = 4 << 20;
    const std::size_t skip = -reinterpret_cast<std::uintptr_t>(first) % page;
    if (bytes >= least) madvise(static_cast<char*>(first) + skip, bytes - skip, MADV_HUGEPAGE);
#endif
}

}  // namespace corrfast

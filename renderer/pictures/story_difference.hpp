#pragma once

#include <optional>

#include <tessera/renderer/comparison.hpp>
#include <tessera/renderer/explanation.hpp>

namespace tessera::detail {

/// Where two stories of one pixel part, in the order of the pipeline. A difference that is more than rounding comes
/// before one that is not.
std::optional<StoryDifference> first_difference(const Explanation& a, const Explanation& b);

}  // namespace tessera::detail

#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace tessera::internal {

/// Appends deflate blocks (RFC 1951) that are not a stream's last and end on a whole byte, so pieces that were
/// compressed apart can be joined. No library that is as quick can end a piece like that.
void deflate_piece(std::span<const std::uint8_t> bytes, std::string& out);

}  // namespace tessera::internal

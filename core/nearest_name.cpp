#include <algorithm>
#include <cstddef>

#include <tessera/core/image.hpp>
#include <tessera/core/text.hpp>

namespace tessera {
namespace {

/// No name is this long, and the cost of a comparison stays bounded.
constexpr std::size_t kLongestName = 256;

char folded(char letter) {
  if (letter >= 'A' && letter <= 'Z') return static_cast<char>(letter - 'A' + 'a');
  return letter == '_' ? '-' : letter;
}

/// Counts insertions, deletions, replacements and swaps of neighbours (Damerau 1964).
int edit_distance(std::string_view from, std::string_view to) {
  const auto columns = static_cast<int>(from.size());
  const auto rows = static_cast<int>(to.size());
  const auto same = [&](int i, int j) { return folded(from[i - 1]) == folded(to[j - 1]); };
  Image<int> edits(columns + 1, rows + 1);  // At (i, j): between the first i letters and the first j.
  for (int j = 0; j <= rows; ++j) {
    for (int i = 0; i <= columns; ++i) {
      int& best = edits.at(i, j);
      best = i + j;
      if (i == 0 || j == 0) continue;
      best = std::min({edits.at(i - 1, j) + 1, edits.at(i, j - 1) + 1, edits.at(i - 1, j - 1) + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) best = std::min(best, edits.at(i - 2, j - 2) + 1);
    }
  }
  return edits.at(columns, rows);
}

}  // namespace

std::string nearest_name(std::string_view wanted, std::span<const std::string_view> names) {
  if (names.empty()) return {};
  const auto distance = [&](std::string_view name) {
    return edit_distance(wanted.substr(0, kLongestName), name.substr(0, kLongestName));
  };
  return std::string(*std::ranges::min_element(names, {}, distance));
}

}  // namespace tessera

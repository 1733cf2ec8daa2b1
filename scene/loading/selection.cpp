#include <algorithm>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/scene/loading/selection.hpp>

namespace tessera {

int select_by_name_or_number(const std::vector<std::string>& names, const std::string& wanted, std::string_view kind) {
  const auto named = std::find(names.begin(), names.end(), wanted);
  if (named != names.end()) return static_cast<int>(named - names.begin());

  constexpr int kMostListed = 20;
  std::string choices;
  for (int i = 0; i < std::ssize(names); ++i) {
    if (std::to_string(i) == wanted) return i;
    if (i < kMostListed) choices += fmt::format("{}{} \"{}\"", i > 0 ? ", " : "", i, printable(names[i]));
    if (i == kMostListed) choices += ", ...";
  }
  throw SettingError(fmt::format("there is no {} \"{}\"; the scene has {}", kind, printable(wanted),
                                 names.empty() ? "none" : choices));
}

}  // namespace tessera

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/inspect/view_table.hpp>
#include <tessera/renderer/views.hpp>

namespace tessera {

std::span<const ViewInfo> views_table() {
  static const std::vector<ViewInfo> kViews = [] {
    std::vector<ViewInfo> views;
    for (const ViewsOfPart& group : views_by_part()) views.insert(views.end(), group.views.begin(), group.views.end());
    return views;
  }();
  return kViews;
}

const ViewInfo& find_view(std::string_view view) {
  const std::string_view name = view.substr(0, view.find(':'));
  const std::span<const ViewInfo> views = views_table();
  const auto found = std::ranges::find(views, name, &ViewInfo::name);
  if (found == views.end()) {
    std::vector<std::string_view> names;
    for (const ViewInfo& info : views) names.push_back(info.name);
    throw SettingError(fmt::format("view: there is no '{}'; did you mean '{}'?", printable(std::string(name)),
                                   nearest_name(name, names)));
  }
  if (name == view) return *found;

  if (part_of(name) == Part::drawing || part_of(name) == Part::triangle) {
    throw SettingError(fmt::format("view: {} takes no number", name));
  }
  const std::string_view number = view.substr(name.size() + 1);
  if (number.empty() || number.size() > 6 || number.find_first_not_of("0123456789") != std::string_view::npos) {
    throw SettingError(fmt::format("view: expected a whole number after the colon, as in {}:1, not '{}'", name,
                                   printable(std::string(number))));
  }
  return *found;
}

}  // namespace tessera

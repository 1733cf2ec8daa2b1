#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <tessera/core/files.hpp>
#include <tessera/scene/scene.hpp>

#include "web/binding/tessera_web.hpp"

// apps/web/module/types.ts describes what each call returns.
namespace tessera::web {

using Json = nlohmann::ordered_json;

struct Call {
  const Json& request;
  std::span<const Bytes> inputs;  ///< The arguments that are too bulky for JSON.
  TesseraStep step;

  std::string text(const char* key) const { return request.at(key); }
  int number(const char* key) const;
  std::vector<SceneSetting> flags() const;
};

Json flags_json(std::span<const SceneSetting> flags);

/// Where JavaScript finds these bytes. They must outlast the call.
template <class Items>
Json span_json(const Items& items) {
  return {{"address", reinterpret_cast<std::uintptr_t>(items.data())}, {"size", items.size() * sizeof(*items.data())}};
}

Json catalogue(const Call& call);

Json open_scene(const Call& call);
Json close_scene(const Call& call);
Json render(const Call& call);
Json explain(const Call& call);
Json resolve_camera(const Call& call);
Json resolve_settings(const Call& call);
Json command_line(const Call& call);
Json png_file(const Call& call);
Json hash(const Call& call);

Json list_lessons(const Call& call);
Json one_lesson(const Call& call);
Json measure_panel(const Call& call);
Json plot_panel(const Call& call);

Json list_exercises(const Call& call);
Json one_exercise(const Call& call);
Json expected_picture(const Call& call);
Json grade_step(const Call& call);

}  // namespace tessera::web

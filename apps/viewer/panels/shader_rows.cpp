#include <cmath>

#include <fmt/format.h>

#include <tessera/core/text.hpp>

#include "viewer/panels/panels.hpp"
#include "viewer/window/widgets.hpp"

namespace tessera::viewer {

void shader_rows(Viewer& viewer) {
  for (const LiveShader& shader : viewer.shaders()) {
    if (shader.loaded == nullptr) continue;
    const app::ShaderRequest& request = shader.request;
    ImGui::PushID(&shader);
    section(printable(request.source.file.filename().string() + (request.material ? " on " + *request.material : "")));
    bool is_on = shader.parameters_in(viewer.settings()) != nullptr;
    knob_label("shader", false, "Whether this side draws with the shader.");
    if (ImGui::Checkbox("##on", &is_on))
      is_on ? shader.put_into(viewer.settings()) : shader.take_out_of(viewer.settings());
    ShaderParameters* parameters = shader.parameters_in(viewer.settings());
    for (int i = 0; parameters != nullptr && i < request.parameter_count; ++i) {
      float& number = (*parameters)[i];
      const float given = request.parameters[i];
      ImGui::PushID(i);
      if (knob_label(fmt::format("parameters[{}]", i), number != given, "Drag, or Ctrl+click to type.")) number = given;
      ImGui::DragFloat("##number", &number, (given == 0 ? 1 : std::abs(given)) / 200, 0, 0, "%.4g");
      if (!std::isfinite(number)) number = given;
      ImGui::PopID();
    }
    ImGui::PopID();
  }
}

}  // namespace tessera::viewer

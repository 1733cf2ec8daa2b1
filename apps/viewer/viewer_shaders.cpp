#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/isa.hpp>

#include "common/terminal.hpp"
#include "viewer/viewer.hpp"

namespace tessera::viewer {

void Viewer::use_shaders(const std::vector<app::ShaderRequest>& requests, Isa isa) {
  for (const app::ShaderRequest& request : requests) shaders_.push_back({request});
  shader_isa_ = resolve_isa(isa);
}

bool Viewer::watch_shaders() {
  if (shaders_.empty() || now() < shaders_looked_at_ + app::SaveWatch::kSecondsBetweenLooks) return false;
  shaders_looked_at_ = now();
  // The isa of the last picture is one that this CPU has.
  const Isa isa = print_ ? print_->stats.isa : shader_isa_;
  const bool has_new_isa = std::exchange(shader_isa_, isa) != isa;
  std::vector<std::filesystem::path> files;
  for (const LiveShader& shader : shaders_) files.push_back(shader.request.source.file);
  const std::vector<std::filesystem::path> saved = shader_watch_.look(files);
  for (std::size_t i = 0; i < shaders_.size(); ++i) {
    if (has_new_isa || std::ranges::count(saved, files[i]) > 0) compile_shader(i);
  }
  return has_new_isa || !saved.empty();
}

void Viewer::compile_shader(std::size_t index) {
  shaders_[index].is_compiling = true;
  const auto fail = [this, index](const std::string& log) {
    std::fputs((log + (log.ends_with('\n') ? "" : "\n")).c_str(), stderr);
    shaders_[index].is_compiling = false;
    shaders_[index].error = log;
  };
  const auto work = [this, index, fail, request = shaders_[index].request, isa = shader_isa_]() -> Worker::Reply {
    try {
      return [this, index, compiled = shader_compiler_.compile(request.source, request.parameters, {&isa, 1})] {
        accept_shader(shaders_[index], compiled);
      };
    } catch (const app::CompileError& error) {
      return [fail, log = error.log] { fail(log); };
    }
  };
  compiler_.post({fmt::format("shader {}", index), work, fail});

  const auto read_headers = [this, isa = shader_isa_]() -> Worker::Reply {
    shader_compiler_.prepare_for(isa);
    return [] {};
  };
  // Without it, compiling is only slower.
  compiler_.post({"headers", read_headers, [](const std::string& /*message*/) {}});
}

void Viewer::accept_shader(LiveShader& shader, const app::CompiledShader& compiled) {
  shader.loaded = compiled.shader;
  shader.is_compiling = false;
  shader.error.clear();
  shader.put_into(settings());
  // In a comparison, the other side may be the one without it.
  Settings& other = document.sides[1 - document.active].settings;
  if (shader.parameters_in(other) != nullptr) shader.put_into(other);
  if (notice.is_error && !loading_ && studio_) notice = {};
  for (const std::string& warning : compiled.warnings) app::report("warning: " + warning);
  if (!compiled.warnings.empty()) inform("Warning: " + compiled.warnings.front());
}

}  // namespace tessera::viewer

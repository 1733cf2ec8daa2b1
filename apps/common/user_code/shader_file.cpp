#include "common/user_code/shader_file.hpp"

#include <algorithm>
#include <future>
#include <iterator>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/isa.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/load.hpp>

#include "common/arguments.hpp"
#include "common/user_code/child_process.hpp"
#include "isa_flags.hpp"

namespace tessera::app {
namespace {

constexpr const char* kShaderHeader = "#include <tessera/shading/define_shader.hpp>\n";

std::vector<std::string> kernel_flags(Isa isa) {
  std::istringstream text(kIsaFlags.at(isa_name(isa)));
  std::vector<std::string> flags = {std::istream_iterator<std::string>(text), {}};
  // A double would round differently on one lane and on many.
  flags.insert(flags.end(), {"-O2", "-DNDEBUG", "-fno-math-errno", "-fvisibility=hidden", "-Wdouble-promotion",
                             "-Werror=return-type", "-DTESSERA_LOADABLE_SHADER"});
  for (const std::string& path : split_list(TESSERA_XSIMD_HEADERS)) flags.insert(flags.end(), {"-idirafter", path});
  return flags;
}

CustomShader& find_shader(const SharedObject& code, const ShaderSource& source) {
  const auto shader_in_file = reinterpret_cast<CustomShader* (*)(int)>(code.load("tessera_shader_in_file"));
  std::vector<std::string_view> names;
  for (int i = 0; CustomShader* shader = shader_in_file(i); ++i) {
    if (source.name.empty() ? i == 0 && shader_in_file(1) == nullptr : source.name == shader->name) return *shader;
    names.insert(names.begin(), shader->name);
  }
  const std::string file = printable(source.file.string());
  if (names.empty()) throw DataError(file + " defines no shader; end it with TESSERA_DEFINE_SHADER(name, Struct);");
  throw DataError(fmt::format("{} defines {}; pick one as in --shader {}:{}", file, fmt::join(names, ", "), file,
                              nearest_name(source.name, names)));
}

const ShaderCode*& code_for(CustomShader& shader, Isa isa) {
  switch (isa) {
    case Isa::avx2: return shader.avx2;
    case Isa::avx512: return shader.avx512;
    case Isa::neon: return shader.neon;
    default: return shader.scalar;
  }
}

/// In a child process, so that a slip in the shader does not take the viewer and its unsaved edits along.
void try_out(const SharedObject& code, const ShaderSource& source, const ShaderParameters& parameters, Isa isa) {
  constexpr int kSeconds = 5;
  const auto draw = [&] {
    Settings settings = {.size = {8, 8}};
    apply_settings(settings, {{{"sun", "0,0,1"}, {"threads", "1"}, {"shadows", "off"}}});
    settings.isa = isa;
    settings.shader_parameters = parameters;
    try {
      settings.shader = &find_shader(code, source);
      Renderer(load_scene("builtin:cube", {.threads = 1})).render(settings);
    } catch (const Error&) {
      return;  // If it holds for the real scene too, the parent meets it and reports it.
    }
  };
  const std::string fate = run_in_child(draw, kSeconds);
  if (!fate.empty()) throw Error(fmt::format("the shader in {} {}", printable(source.file.string()), fate));
}

}  // namespace

CompiledShader ShaderCompiler::compile(const ShaderSource& source, const ShaderParameters& parameters,
                                       std::span<const Isa> isas) {
  std::vector<std::future<std::unique_ptr<SharedObject>>> jobs;
  for (const Isa isa : isas) {
    jobs.push_back(std::async(std::launch::async, [&source, flags = flags_for(resolve_isa(isa))] {
      return std::make_unique<SharedObject>(source.file, kShaderHeader, flags);
    }));
  }
  std::vector<std::unique_ptr<SharedObject>> codes;
  codes.reserve(jobs.size());
  for (auto& job : jobs) codes.push_back(job.get());
  try_out(*codes[0], source, parameters, isas[0]);
  CustomShader& shader = find_shader(*codes[0], source);
  for (std::size_t i = 1; i < codes.size(); ++i) {
    code_for(shader, resolve_isa(isas[i])) = code_for(find_shader(*codes[i], source), resolve_isa(isas[i]));
  }
  return {&shader, codes[0]->warnings()};
}

void ShaderCompiler::prepare_for(Isa isa) {
  headers_.try_emplace(resolve_isa(isa), kShaderHeader, kernel_flags(resolve_isa(isa)));
}

std::vector<std::string> ShaderCompiler::flags_for(Isa isa) const {
  std::vector<std::string> flags = kernel_flags(isa);
  if (headers_.contains(isa)) flags.insert(flags.end(), {"-include", headers_.at(isa).path()});
  return flags;
}

}  // namespace tessera::app

#include "cli/timing/contenders.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tessera/core/files.hpp>
#include <tessera/renderer/settings_table.hpp>

#include "common/user_code/shader_flags.hpp"

namespace tessera::app {
namespace {

std::string brdf_label(const std::string& brdf) { return brdf == "auto" ? "the scene's own" : brdf; }

/// "toon.cpp (3,0.35)". The name that a file defines would not do, for two files may define the same.
std::string shader_label(const ShaderRequest& request) {
  std::string label = request.source.file.string();
  if (!request.source.name.empty()) label += ":" + request.source.name;
  const std::span<const float> parameters(request.parameters.data(), request.parameter_count);
  if (!parameters.empty()) label += fmt::format(" ({})", fmt::join(parameters, ","));
  return request.material ? label + " on " + *request.material : label;
}

std::vector<std::string> brdfs_asked_for(const Arguments& arguments) {
  if (arguments.has("brdfs")) return split_list(arguments.text("brdfs"));
  if (arguments.has("shader")) return {};
  std::vector<std::string> all = find_setting("brdf").form.choices;
  std::erase(all, "auto");
  return all;
}

class Entries {
 public:
  Entries(const Arguments& arguments, const Settings& settings) : loader_(arguments), settings_(settings) {}

  /// These two give the contender's place. A BRDF enters only once.
  std::size_t enter_brdf(const std::string& brdf) {
    Settings settings = settings_;
    set_setting(settings, "brdf", brdf);
    const auto known = std::ranges::find(contenders, settings, &Contender::settings);
    if (known != contenders.end()) return known - contenders.begin();
    contenders.push_back({brdf_label(brdf), settings});
    return contenders.size() - 1;
  }

  std::size_t enter_shader(const ShaderRequest& request) {
    Settings settings = settings_;
    put_shader(settings, request, loader_.load(request, settings.isa));
    contenders.push_back({shader_label(request), settings});
    return contenders.size() - 1;
  }

  std::vector<Contender> contenders;

 private:
  ShaderLoader loader_;
  const Settings& settings_;
};

enum class ReferenceKind : std::uint8_t { brdf, picture, shader };

ReferenceKind kind_of_reference(const std::string& reference) {
  const std::vector<std::string>& brdfs = find_setting("brdf").form.choices;
  if (std::ranges::count(brdfs, reference) > 0) return ReferenceKind::brdf;
  const std::string extension = extension_of(reference);
  if (extension == ".png" || extension == ".exr" || extension == ".pfm") return ReferenceKind::picture;
  if (extension.starts_with(".c") || extension.starts_with(".h")) return ReferenceKind::shader;
  throw UsageError(fmt::format("reference: expected a .cpp, .png, .exr or .pfm file, or one of {}, not '{}'",
                               fmt::join(brdfs, ", "), reference));
}

}  // namespace

Contest enter_contenders(const Arguments& arguments, const Settings& settings) {
  const std::string own_brdf = get_setting(settings, "brdf");
  const std::string reference = arguments.text("reference", own_brdf);
  const ReferenceKind kind = kind_of_reference(reference);
  const std::vector<ShaderRequest> requests = shader_requests(arguments);

  Contest contest;
  Entries entries(arguments, settings);
  for (const std::string& brdf : brdfs_asked_for(arguments)) entries.enter_brdf(brdf);
  const std::size_t first_shader = entries.contenders.size();
  for (const ShaderRequest& request : requests) entries.enter_shader(request);
  if (kind == ReferenceKind::shader) {
    // Where it is among the shaders, it keeps the parameters that it has there.
    const ShaderRequest wanted =
        shader_requests({.options = {{"shader", reference}}, .repeated = {{"shader", reference}}})[0];
    const auto known = std::ranges::find_if(requests, [&](const ShaderRequest& request) {
      std::error_code missing;
      return std::filesystem::equivalent(request.source.file, wanted.source.file, missing) &&
             request.source.name == wanted.source.name;
    });
    contest.reference =
        known != requests.end() ? first_shader + (known - requests.begin()) : entries.enter_shader(wanted);
  } else {
    contest.reference = entries.enter_brdf(kind == ReferenceKind::brdf ? reference : own_brdf);
  }
  if (kind == ReferenceKind::picture) contest.reference_file = reference;
  contest.contenders = entries.contenders;
  return contest;
}

}  // namespace tessera::app

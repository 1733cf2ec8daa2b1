#include <algorithm>
#include <set>

#include <tessera/core/platform/parallel.hpp>
#include <tessera/renderer/check.hpp>
#include <tessera/renderer/default_rig.hpp>
#include <tessera/renderer/prepare/overrides.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/scene/check/checks.hpp>
#include <tessera/scene/environment/environments.hpp>

namespace tessera {
namespace {

std::string name_or_number(const std::string& name, int number) { return name.empty() ? std::to_string(number) : name; }

bool has_environment(const LightSettings& light) {
  if (light.hemisphere) return true;
  if (light.environment_image) return light.environment_intensity > 0;
  if (light.environment) return *light.environment != "none" && light.environment_intensity > 0;
  return uses_default_rig(light);
}

bool steps_through_metallic(const Scene& scene) {
  std::set<float> steps;
  for (const Material& material : scene.materials) steps.insert(material.metallic);
  return steps.size() > 2 && steps.contains(0) && steps.contains(1);
}

void check_materials(const Scene& scene, const Pose& pose, const Settings& settings, check::Findings& findings) {
  std::vector<std::vector<const Instance*>> wearers(scene.materials.size());
  for (const Instance& instance : pose.instances) wearers[instance.material].push_back(&instance);
  const auto area_of = [&](std::size_t i) { return check::surface_area(wearers[i]); };
  double total_area = 0;
  for (std::size_t i = 0; i < wearers.size(); ++i) total_area += area_of(i);

  check::Circumstances around = {has_environment(settings.light), steps_through_metallic(scene)};
  for (int i = 0; i < std::ssize(wearers); ++i) {
    const Material& material = scene.materials[i];
    const std::vector<check::SurfaceSample> samples = check::sample_surface(material, wearers[i]);
    if (samples.empty() || material.workflow == Workflow::unlit) continue;
    around.share_of_scene = area_of(i) / total_area;
    std::size_t next = findings.size();
    check::check_reflectance(material, samples, around, findings);
    check::check_maps(material, samples, settings.surface, findings);
    for (; next < findings.size(); ++next) findings[next].material = name_or_number(material.name, i);
  }
}

/// What the decoders have to say of the files that the settings name: loose maps and the environment.
void check_image_files(std::vector<std::string> warnings, const LightSettings& light, check::Findings& findings) {
  const std::string name = light.environment.value_or("none");
  if (!light.environment_image && name != "none" && std::ranges::count(kBuiltinEnvironments, name) == 0) {
    load_environment(name, &warnings);
  }
  for (const std::string& warning : warnings) {
    findings.push_back({"loading", Severity::warning, warning, "The image may not look as its author saw it.",
                        "Save the image again, as the message says or from its original."});
  }
}

void check_meshes(const Scene& scene, const Pose& pose, check::Findings& findings) {
  std::set<int> checked;
  for (const Instance& instance : pose.instances) {
    if (!checked.insert(instance.primitive).second) continue;
    const Material& material = scene.materials[instance.material];
    std::size_t next = findings.size();
    check::check_mesh(*instance.mesh, material, findings);
    for (; next < findings.size(); ++next) {
      findings[next].material = name_or_number(material.name, instance.material);
      findings[next].mesh = name_or_number(scene.primitives[instance.primitive].name, instance.primitive);
    }
  }
}

}  // namespace

std::vector<Finding> check_scene(const Scene& scene, const Settings& settings) {
  validate_settings(settings);
  validate_scene(scene);
  check::Findings findings;
  for (const std::string& warning : scene.warnings) {
    findings.push_back({"loading", Severity::warning, warning, "The picture may lack something that the author saw.",
                        "Mend what the message names, or export the model again."});
  }
  with_threads(settings.threads, [&] {
    Overrider overrider;
    Scene dressed = overrider.apply(scene, settings.material);
    const Pose pose = pose_scene(dressed, settings.pose);
    for (const auto& [number, material] : pose.materials)
      dressed.materials[number] = overrider.apply(material, settings.material);
    check_materials(dressed, pose, settings, findings);
    check_meshes(dressed, pose, findings);
    check_image_files(overrider.warnings(), settings.light, findings);
  });
  std::stable_partition(findings.begin(), findings.end(),
                        [](const Finding& finding) { return finding.severity == Severity::warning; });
  return findings;
}

}  // namespace tessera

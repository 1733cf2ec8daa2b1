#include <algorithm>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/text.hpp>
#include <tessera/renderer/check.hpp>

#include "cli/command.hpp"
#include "cli/reports/json_output.hpp"
#include "common/open_scene.hpp"

namespace tessera::app {
namespace {

void print_finding(const Finding& finding) {
  const std::string material =
      finding.material.empty() ? "" : fmt::format(": material '{}'", printable(finding.material));
  const std::string mesh = finding.mesh.empty() ? "" : fmt::format(", mesh '{}'", printable(finding.mesh));
  fmt::print("{}: {}{}{}\n  {}\n  Symptom: {}\n  Cure: {}\n\n", severity_name(finding.severity), finding.check,
             material, mesh, printable(finding.evidence), finding.symptom, finding.cure);
}

int report_findings(const Arguments& arguments) {
  const auto [scene, settings] = open_scene_quietly(arguments.operands[0], arguments);
  const std::vector<Finding> findings = check_scene(scene, settings);
  const auto warnings = std::ranges::count(findings, Severity::warning, &Finding::severity);
  if (arguments.has("json")) {
    fmt::print("{}", findings_json(findings));
  } else {
    std::ranges::for_each(findings, print_finding);
    fmt::print("Warnings: {}. Notes: {}.\n", warnings, std::ssize(findings) - warnings);
  }
  if (warnings > 0 && arguments.has("strict")) throw Error("strict: the check found a warning");
  return warnings > 0 ? 1 : 0;
}

}  // namespace

Command check_command() {
  return {{"check",
           {"SCENE"},
           "Find why a material or a mesh looks wrong.",
           with_scene_options({{"json", "", "Print JSON."}}),
           true},
          report_findings};
}

}  // namespace tessera::app

#include "cli/reports/json_output.hpp"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <tessera/core/error.hpp>
#include <tessera/core/files.hpp>
#include <tessera/renderer/version.hpp>

#include "common/platform.hpp"

namespace tessera::app {
namespace {

using Json = nlohmann::ordered_json;

/// Pure ASCII, so that no name from a file can steer a terminal or break a parser.
std::string json_text(const Json& json) { return json.dump(2, ' ', true, Json::error_handler_t::replace) + "\n"; }

/// A count prints as 12, not as 12.0.
Json number_json(double number) {
  if (number == std::floor(number) && std::abs(number) < 1e15) return static_cast<std::int64_t>(number);
  return number;
}

Json values_json(const std::vector<NamedValue>& values) {
  Json json = Json::object();
  for (const NamedValue& value : values) {
    Json numbers = Json::array();
    for (const double number : value.numbers) numbers.push_back(number_json(number));
    json[value.name] = numbers.size() == 1 ? numbers[0] : numbers;
  }
  return json;
}

Json rows_json(const glm::dmat4& m) {
  Json rows = Json::array();
  for (int r = 0; r < 4; ++r) {
    rows.push_back({number_json(m[0][r]), number_json(m[1][r]), number_json(m[2][r]), number_json(m[3][r])});
  }
  return rows;
}

Json cost_rows_json(const std::vector<CostRow>& rows, const std::vector<std::string>& isas) {
  Json json = Json::object();
  for (const CostRow& row : rows) {
    for (std::size_t i = 0; i < isas.size(); ++i) json[row.name][isas[i]] = row.nanoseconds[i];
  }
  return json;
}

Json comparison_json(const BenchComparison& comparison) {
  Json changes = Json::object();
  for (const auto& [name, before, after] : comparison.changes) {
    changes[name] = {{"before", number_json(before)}, {"after", number_json(after)}};
  }
  return {{"other_conditions", comparison.other_conditions}, {"changes", changes}};
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json side_json(const std::filesystem::path& path, const ComparedPicture& side, bool has_worst) {
  const Float4 value = side.worst_value;
  const Json channels = {number_json(value.x), number_json(value.y), number_json(value.z), number_json(value.w)};
  return {{"path", path.string()},
          {"size", {side.size.x, side.size.y}},
          {"version", text_or_null(side.version)},
          {"pixel_revision", side.version.empty() ? Json() : Json(side.pixel_revision)},
          {"scene", text_or_null(side.scene)},
          {"worst_value", has_worst ? channels : Json()},
          {"explain", text_or_null(side.explain_command)}};
}

void add_causes(const Comparison& found, Json& json) {
  json["scene_changes"] = found.scene_changes;
  json["objects"] = Json::array();
  for (const auto& [node, material, pixels] : found.objects) {
    json["objects"].push_back({{"node", node}, {"material", text_or_null(material)}, {"pixels", pixels}});
  }
  json["first_difference"] = nullptr;
  if (!found.first_difference) return;
  const auto& [stage, subject, name, a, b] = *found.first_difference;
  json["first_difference"] = {
      {"stage", text_or_null(stage)}, {"subject", text_or_null(subject)}, {"name", name}, {"a", a}, {"b", b}};
}

Json entry_json(const DiffEntry& entry) {
  Json json = {{"name", entry.name.empty() ? entry.b.filename().string() : entry.name},
               {"status", status_name(entry.status)}};
  if (entry.status == DiffStatus::error) json["error"] = entry.error;
  if (!entry.comparison) return json;

  const Comparison& found = *entry.comparison;
  const bool differs = found.differing_pixels > 0;
  json["a"] = side_json(entry.a, found.a, differs);
  json["b"] = side_json(entry.b, found.b, differs);
  json["changed_settings"] = Json::object();
  for (const auto& [name, a, b] : found.changed_settings) json["changed_settings"][name] = {{"a", a}, {"b", b}};
  add_causes(found, json);
  if (found.a.size != found.b.size) return json;

  const Rect box = found.bounds;
  json["differing_pixels"] = found.differing_pixels;
  json["pixels_over_tolerance"] = found.pixels_over_tolerance;
  json["max_difference"] = number_json(found.max_difference);
  json["mean_difference"] = number_json(found.mean_difference);
  json["rmse"] = number_json(found.rmse);
  json["psnr"] = number_json(found.psnr);
  json["flip"] = found.flip ? Json{{"max", found.flip->max}, {"mean", found.flip->mean}} : Json();
  json["bounds"] = differs ? Json{box.x, box.y, box.width, box.height} : Json();
  json["worst_pixel"] = differs ? Json{found.worst_pixel.x, found.worst_pixel.y} : Json();
  return json;
}

BenchResult bench_from(const Json& json) {
  const Json& frame = json.at("frame_ms");
  BenchResult result{
      .pixel_revision = json.at("pixel_revision"),
      .threads = json.at("threads"),
      .frame_ms = {frame.at("min"), frame.at("p25"), frame.at("median"), frame.at("p75"), frame.at("max")}};
  for (const auto& stage : json.at("stages_ms").items()) {
    result.stages.emplace_back(stage.key(), StageTiming{stage.value(), json.at("stages_noise_ms").at(stage.key())});
  }
  for (const auto& field : json.items()) {
    if (field.value().is_string()) result.conditions.emplace_back(field.key(), field.value());
    if (field.value().is_number()) result.counts.emplace_back(field.key(), field.value());
  }
  return result;
}

}  // namespace

std::string explanation_json(const Explanation& story) {
  Json candidates = Json::array();
  for (const Candidate& candidate : story.candidates) {
    candidates.push_back({{"object", candidate.object},
                          {"node", candidate.node},
                          {"mesh", candidate.mesh},
                          {"material", candidate.material},
                          {"material_index", candidate.material_index},
                          {"triangle", candidate.triangle},
                          {"fates", candidate.fates},
                          {"values", values_json(candidate.values)}});
  }
  Json stages = Json::array();
  for (const Stage& stage : story.stages) {
    stages.push_back({{"name", stage.name}, {"subject", stage.subject}, {"values", values_json(stage.values)}});
  }
  return json_text({{"pixel", {story.pixel.x, story.pixel.y}},
                    {"rgba", {story.rgba.x, story.rgba.y, story.rgba.z, story.rgba.w}},
                    {"candidates", candidates},
                    {"stages", stages},
                    {"camera",
                     {{"view", rows_json(story.camera.view)},
                      {"projection", rows_json(story.camera.projection)},
                      {"near", story.camera.near_plane},
                      {"far", story.camera.far_plane}}}});
}

std::string findings_json(const std::vector<Finding>& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.push_back({{"check", finding.check},
                    {"severity", severity_name(finding.severity)},
                    {"material", finding.material},
                    {"mesh", finding.mesh},
                    {"evidence", finding.evidence},
                    {"symptom", finding.symptom},
                    {"cure", finding.cure}});
  }
  return json_text({{"findings", list}});
}

std::string diff_json(const std::vector<DiffEntry>& entries) {
  Json pictures = Json::array();
  for (const DiffEntry& entry : entries) pictures.push_back(entry_json(entry));
  return json_text({{"matches", exit_status(entries) == 0}, {"pictures", pictures}});
}

std::string cost_json(const CostReport& report, const TextbookCosts& textbook) {
  return json_text({{"version", kVersion},
                    {"cpu", cpu_name()},
                    {"size", report.size},
                    {"threads", report.threads},
                    {"rounds", report.rounds},
                    {"models_ns", cost_rows_json(report.models, report.isas)},
                    {"features_ns", cost_rows_json(report.features, report.isas)},
                    {"textbook_ns", textbook}});
}

std::string bench_json(const BenchResult& result, const std::optional<BenchComparison>& comparison) {
  Json json;
  for (const auto& [name, value] : result.conditions) json[name] = value;
  json["pixel_revision"] = result.pixel_revision;
  json["threads"] = result.threads;
  json["frames"] = result.frames;
  const Spread& frame = result.frame_ms;
  json["frame_ms"] = {
      {"min", frame.min}, {"p25", frame.p25}, {"median", frame.median}, {"p75", frame.p75}, {"max", frame.max}};
  json["stages_ms"] = Json::object();
  json["stages_noise_ms"] = Json::object();
  for (const auto& [name, stage] : result.stages) {
    json["stages_ms"][name] = stage.median;
    json["stages_noise_ms"][name] = stage.noise;
  }
  json["ns_per_shaded_pixel"] = result.ns_per_shaded_pixel;
  json["load_ms"] = result.load_ms;
  json["first_frame_ms"] = result.first_frame_ms;
  for (const auto& [name, count] : result.counts) json[name] = number_json(count);
  if (comparison) json["comparison"] = comparison_json(*comparison);
  return json_text(json);
}

BenchResult read_bench_json(const std::filesystem::path& path) {
  const Bytes bytes = read_file(path);
  try {
    return bench_from(Json::parse(as_text(bytes)));
  } catch (const Json::exception& error) {
    throw DataError(fmt::format("{} is not the output of 'tessera bench --json': {}", path.string(), error.what()));
  }
}

}  // namespace tessera::app

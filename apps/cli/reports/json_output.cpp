#include "cli/reports/json_output.hpp"

#include <algorithm>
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

// The ends of an interval that has none are null, as is every number that is not finite.
Json interval_json(double low, double high) { return {{"low", low}, {"high", high}}; }

Json estimate_json(const Estimate& figure) {
  return {{"median", figure.median}, {"low", figure.low}, {"high", figure.high}};
}

Json pace_json(const Pace& pace) {
  return {{"yardstick_us", pace.yardstick_us},
          {"unsteadiness", pace.unsteadiness},
          {"noisy", pace.unsteadiness > kNoticeableNoise}};
}

void add_cost_rows(const std::string& kind, const std::vector<CostRow>& rows, const std::vector<std::string>& isas,
                   Json& json) {
  for (const CostRow& row : rows) {
    for (std::size_t i = 0; i < isas.size(); ++i) {
      json[kind + "_ns"][row.name][isas[i]] = row.nanoseconds[i];
      json[kind + "_interval_ns"][row.name][isas[i]] = interval_json(row.intervals[i].low, row.intervals[i].high);
    }
  }
}

Json comparison_json(const BenchComparison& comparison) {
  Json changes = Json::object();
  for (const auto& [name, before, after, doubt] : comparison.changes) {
    changes[name] = {{"before", number_json(before)}, {"after", number_json(after)}};
    if (doubt) changes[name].update(interval_json(after / (1 + *doubt), after * (1 + *doubt)));
  }
  Json resolutions = Json::object();
  for (const auto& [name, least] : comparison.resolutions) resolutions[name] = least;
  return {{"other_conditions", comparison.other_conditions}, {"changes", changes}, {"resolution", resolutions}};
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

Estimate estimate_from(const Json& median, const Json& interval) {
  if (interval.at("high").is_null()) return {median, -HUGE_VAL, HUGE_VAL};
  return {median, interval.at("low"), interval.at("high")};
}

/// Release 0.1.0 stored no intervals, and nothing about the machine. The spread of its frames stands in for both.
void read_without_intervals(BenchResult& result) {
  const Spread& frame = result.frame_ms;
  result.frame_estimate = {frame.median, frame.min, frame.p75};
  // Of a bell curve, the middle 80% are about twice as wide as the middle half.
  result.machine.pace.unsteadiness = 2 * (frame.p75 - frame.p25) / frame.median;
  for (auto& [name, stage] : result.stages) {
    stage.milliseconds.low = stage.milliseconds.median - stage.noise;
    stage.milliseconds.high = stage.milliseconds.median + stage.noise;
  }
}

void read_intervals(const Json& json, BenchResult& result) {
  result.frame_estimate = estimate_from(result.frame_ms.median, json.at("frame_ms"));
  for (auto& [name, stage] : result.stages) {
    stage.milliseconds = estimate_from(stage.milliseconds.median, json.at("stages_interval_ms").at(name));
  }
  result.work_ms = estimate_from(json.at("work_ms").at("median"), json.at("work_ms"));
  const Json& machine = json.at("machine");
  result.machine = {
      machine.at("yardstick"), {machine.at("yardstick_us"), machine.at("unsteadiness")}, machine.at("waiting")};
  if (!json.contains("instructions")) return;
  const Json& counts = json.at("instructions");
  result.instructions = InstructionCounts{counts.at("source"), counts.at("isa"), {FrameCount{counts.at("per_frame")}}};
}

BenchResult bench_from(const Json& json) {
  const Json& frame = json.at("frame_ms");
  BenchResult result{
      .pixel_revision = json.at("pixel_revision"),
      .threads = json.at("threads"),
      .frame_ms = {frame.at("min"), frame.at("p25"), frame.at("median"), frame.at("p75"), frame.at("max")}};
  for (const auto& stage : json.at("stages_ms").items()) {
    result.stages.emplace_back(stage.key(),
                               StageTiming{Estimate{stage.value()}, json.at("stages_noise_ms").at(stage.key())});
  }
  for (const auto& field : json.items()) {
    if (field.value().is_string()) result.conditions.emplace_back(field.key(), field.value());
    if (field.value().is_number()) result.counts.emplace_back(field.key(), field.value());
  }
  json.contains("work_ms") ? read_intervals(json, result) : read_without_intervals(result);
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

std::string cost_json(const FeatureCosts& costs) {
  const CostReport& report = costs.engine;
  Json json = {{"version", kVersion},     {"cpu", cpu_name()},
               {"size", report.size},     {"threads", report.threads},
               {"rounds", report.rounds}, {"machine", pace_json({report.yardstick_us, report.unsteadiness})}};
  add_cost_rows("models", report.models, report.isas, json);
  add_cost_rows("features", report.features, report.isas, json);
  for (const auto& [name, time] : costs.textbook) {
    json["textbook_ns"][name] = time.median;
    json["textbook_interval_ns"][name] = interval_json(time.low, time.high);
  }
  if (const auto& counts = costs.instructions) {
    json["instructions"] = {{"source", counts->source}, {"isa", counts->isa}, {"per_pixel", counts->rows}};
  }
  return json_text(json);
}

std::string cost_json(const ContestResult& result) {
  Json shaders = Json::array();
  for (const Placing& row : result.standings) {
    shaders.push_back({{"name", row.name},
                       {"rank", row.rank},
                       {"ns", estimate_json(row.nanoseconds)},
                       {"time_ratio", estimate_json(row.time_ratio)},
                       {"instructions", row.instructions ? Json(*row.instructions) : Json()},
                       {"rmse", row.error.rmse},
                       {"psnr", row.error.psnr},
                       {"max_difference", row.error.max_difference},
                       {"mean_flip", row.error.mean_flip ? Json(*row.error.mean_flip) : Json()}});
  }
  Json ties = Json::array();
  for (const Tie& tie : result.ties) ties.push_back(Json::array({tie.a, tie.b}));
  Json json = {{"version", kVersion},
               {"cpu", cpu_name()},
               {"isa", result.isa},
               {"scene", result.scene},
               {"size", result.size},
               {"threads", result.threads},
               {"rounds", result.rounds},
               {"machine", pace_json(result.pace)},
               {"time_reference", result.time_reference},
               {"error_reference", result.error_reference},
               {"shaders", shaders},
               {"cannot_tell", ties}};
  if (const auto& counts = result.instructions)
    json["instructions"] = {{"source", counts->source}, {"isa", counts->isa}};
  return json_text(json);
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
  json["frame_ms"].update(interval_json(result.frame_estimate.low, result.frame_estimate.high));
  for (const char* name : {"stages_ms", "stages_noise_ms", "stages_interval_ms"}) json[name] = Json::object();
  for (const auto& [name, stage] : result.stages) {
    json["stages_ms"][name] = stage.milliseconds.median;
    json["stages_interval_ms"][name] = interval_json(stage.milliseconds.low, stage.milliseconds.high);
    json["stages_noise_ms"][name] = stage.noise;
  }
  const Estimate per_pixel = result.per_pixel(result.frame_estimate);
  json["ns_per_shaded_pixel"] = per_pixel.median;
  json["ns_per_shaded_pixel_interval"] = interval_json(per_pixel.low, per_pixel.high);
  if (result.work_ms) json["work_ms"] = estimate_json(*result.work_ms);
  if (const auto& counts = result.instructions) {
    json["instructions"] = {{"source", counts->source},
                            {"isa", counts->isa},
                            {"per_frame", counts->frames[0].instructions},
                            {"per_shaded_pixel", counts->frames[0].per_pixel()}};
  }
  json["machine"] = pace_json(result.machine.pace);
  json["machine"].update({{"yardstick", result.machine.yardstick_kind},
                          {"waiting", result.machine.waiting},
                          {"busy", result.machine.is_busy()}});
  json["shadow_maps"] = result.shadow_maps;
  json["shadow_maps_cached"] = result.shadow_maps_cached;
  json["load_ms"] = result.load_ms;
  json["first_frame_ms"] = result.first_frame_ms;
  for (const auto& [name, count] : result.counts) json[name] = number_json(count);
  if (comparison) json["comparison"] = comparison_json(*comparison);
  return json_text(json);
}

BenchResult read_bench_json(const std::filesystem::path& path) {
  const Bytes bytes = read_file(path);
  try {
    BenchResult result = bench_from(Json::parse(as_text(bytes)));
    const double work_ms = result.work_ms ? result.work_ms->median : 1;
    if (result.threads > 0 && std::min({result.frame_ms.median, work_ms, result.machine.pace.yardstick_us}) > 0)
      return result;
    throw DataError(fmt::format("{} is damaged: its times and threads must be above 0", path.string()));
  } catch (const Json::exception& error) {
    throw DataError(fmt::format("{} is not the output of 'tessera bench --json': {}", path.string(), error.what()));
  }
}

}  // namespace tessera::app

#include "cli/timing/contest.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/renderer/comparison.hpp>
#include <tessera/renderer/settings_table.hpp>

namespace tessera::app {
namespace {

/// The same code at another address can be this much faster in every round, so a smaller lead proves nothing.
constexpr double kLeastLead = 0.01;

Estimate paired_ratio(const std::vector<double>& times, const std::vector<double>& over) {
  std::vector<double> ratios(times.size());
  for (std::size_t round = 0; round < times.size(); ++round) ratios[round] = times[round] / over[round];
  return estimate_of(ratios);
}

PictureError error_of(const Picture& picture, const Picture& reference, const std::filesystem::path& file) {
  const Tolerance with_flip = {.flip = 0};
  const Comparison found =
      file.empty() ? compare_pictures(reference, picture, with_flip) : compare_pictures(file, picture, with_flip);
  if (found.a.size != found.b.size) {
    throw SettingError(fmt::format("the reference {} is {}x{}, but the picture is {}x{}", file.string(), found.a.size.x,
                                   found.a.size.y, found.b.size.x, found.b.size.y));
  }
  return {found.rmse, found.psnr, found.max_difference, found.flip ? std::optional(found.flip->mean) : std::nullopt};
}

/// The median of a few frames, in milliseconds for each microsecond of the yardstick.
double take_turn(Renderer& renderer, Picture& picture, const Settings& settings, Stopwatch& stopwatch) {
  constexpr double kTurnMilliseconds = 8;
  constexpr std::size_t kMostFrames = 15;
  constexpr Outputs kBytesOnly = {.linear = false};
  // After another contender, a frame prepares this one's tables. If it moves vertices, two more may draw shadow maps.
  for (int i = 0; i < 3; ++i) {
    renderer.render_into(picture, settings, kBytesOnly);
    if (picture.stats.shadow_maps_kept == picture.stats.shadow_maps) break;
  }
  std::vector<Lap> laps;
  for (double milliseconds = 0; milliseconds < kTurnMilliseconds && laps.size() < kMostFrames;) {
    milliseconds += laps.emplace_back(stopwatch.time_frame(renderer, picture, settings, kBytesOnly)).milliseconds;
  }
  return estimate_at_pace(laps, 1).median;
}

}  // namespace

void rank_standings(const std::vector<std::vector<double>>& rounds, std::size_t reference, ContestResult& result) {
  std::vector<Placing>& standings = result.standings;
  for (std::size_t b = 0; b < standings.size(); ++b) {
    standings[b].nanoseconds = estimate_of(rounds[b]);
    standings[b].time_ratio = b == reference ? Estimate{1, 1, 1} : paired_ratio(rounds[b], rounds[reference]);
    for (std::size_t a = 0; a < b; ++a) {
      const Estimate ratio = paired_ratio(rounds[b], rounds[a]);
      if (ratio.low > 1 + kLeastLead) {
        ++standings[b].rank;
      } else if (ratio.high < 1 / (1 + kLeastLead)) {
        ++standings[a].rank;
      } else {
        result.ties.push_back({standings[a].name, standings[b].name, ratio});
      }
    }
  }
  std::ranges::sort(standings, {}, [](const Placing& row) { return std::pair(row.rank, row.time_ratio.median); });
}

ContestResult run_contest(Scene scene, const Contest& contest, const std::optional<InstructionCounts>& counts,
                          const std::function<void(const std::string&)>& warn) {
  // All share one renderer, so that they read the same meshes and texels at the same addresses.
  Renderer renderer(std::move(scene));
  const std::vector<Contender>& contenders = contest.contenders;
  const Contender& chosen = contenders[contest.reference];
  const Outputs outputs = {.linear = !contest.reference_file.empty() && !is_byte_image_name(contest.reference_file)};
  const Picture reference = renderer.render(chosen.settings, outputs);
  if (reference.stats.shaded_pixels == 0) throw SettingError("with these settings the scene is out of sight");
  ContestResult result = {
      .size = get_setting(chosen.settings, "size"),
      .isa = std::string(isa_name(reference.stats.isa)),
      .threads = reference.stats.threads,
      .time_reference = chosen.name,
      .error_reference = contest.reference_file.empty() ? chosen.name : contest.reference_file.string(),
      .instructions = counts};

  // Every figure is for the reference's pixels, so that a shader which covers more of them costs more.
  const auto pixels = static_cast<double>(reference.stats.shaded_pixels);
  Picture picture;
  std::set<std::string> warned;
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    renderer.render_into(picture, contenders[i].settings, outputs);
    for (const std::string& warning : picture.warnings) {
      if (warned.insert(warning).second) warn(warning);
    }
    result.standings.push_back(
        {.name = contenders[i].name, .error = error_of(picture, reference, contest.reference_file)});
    if (counts) result.standings.back().instructions = static_cast<double>(counts->frames.at(i).instructions) / pixels;
  }

  Stopwatch stopwatch;
  std::vector<std::vector<double>> rounds(contenders.size());
  const Timer timer;
  for (double done = 0; done < 1;) {
    for (std::size_t turn = 0; turn < contenders.size(); ++turn) {
      // Every other round runs backwards, so that a drift favours nobody.
      const std::size_t i = result.rounds % 2 == 0 ? turn : contenders.size() - 1 - turn;
      rounds[i].push_back(take_turn(renderer, picture, contenders[i].settings, stopwatch));
    }
    ++result.rounds;
    done = std::min({timer.milliseconds() / 1e3 / contest.seconds, 1.0 * result.rounds / contest.fewest_rounds, 1.0});
    if (contest.progress) contest.progress(done);
  }
  result.pace = stopwatch.pace();
  for (std::vector<double>& times : rounds) {
    for (double& time : times) time *= result.pace.yardstick_us * 1e6 / pixels;
  }
  rank_standings(rounds, contest.reference, result);
  return result;
}

}  // namespace tessera::app

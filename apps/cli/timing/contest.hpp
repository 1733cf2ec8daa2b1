#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <tessera/renderer/renderer.hpp>

#include "cli/timing/instructions.hpp"
#include "cli/timing/statistics.hpp"

// Several ways of shading one scene, timed against each other and compared with a reference picture.
namespace tessera::app {

struct Contender {
  std::string name;
  Settings settings;
};

struct Contest {
  std::vector<Contender> contenders;
  std::size_t reference = 0;             ///< Whose time the others' are compared with, and by default whose picture.
  std::filesystem::path reference_file;  ///< A picture that takes the place of that one's.
  double seconds = 0;                    ///< No new round starts after this long,
  int fewest_rounds = 1;                 ///< once there have been this many.
  std::function<void(double)> progress;
};

/// How far a picture is from the reference.
struct PictureError {
  double rmse = 0;
  double psnr = 0;
  double max_difference = 0;
  std::optional<double> mean_flip;  ///< Not for linear light.
};

struct Placing {
  std::string name;
  int rank = 1;  ///< 1 plus the number of those that are surely faster.
  Estimate nanoseconds;
  Estimate time_ratio;  ///< Its time over the reference's, in the same round.
  PictureError error;
  std::optional<double> instructions;  ///< Like `nanoseconds`, for each shaded pixel.
};

/// Two whose order the measurements leave open.
struct Tie {
  std::string a, b;
  Estimate time_ratio;  ///< Of b over a.
};

struct ContestResult {
  std::string scene, size, isa;
  int threads = 1;
  int rounds = 0;
  Pace pace;
  std::string time_reference, error_reference;
  std::vector<Placing> standings;  ///< The fastest first.
  std::vector<Tie> ties;
  std::optional<InstructionCounts> instructions;
};

/// Sets the times, ratios and ranks of `result.standings`, sorts them, and lists the ties. `rounds` has, for each of
/// them, its nanoseconds in each round.
void rank_standings(const std::vector<std::vector<double>>& rounds, std::size_t reference, ContestResult& result);

/// `counts`, if given, has a frame for each contender. `warn` hears each warning once.
ContestResult run_contest(Scene scene, const Contest& contest, const std::optional<InstructionCounts>& counts,
                          const std::function<void(const std::string&)>& warn);

}  // namespace tessera::app

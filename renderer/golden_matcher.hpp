#pragma once

#include <cstdlib>
#include <filesystem>
#include <ostream>
#include <string_view>
#include <utility>

#include <gmock/gmock.h>

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/renderer/golden.hpp>

namespace tessera {
namespace detail {

class GoldenMatcher {
 public:
  using is_gtest_matcher = void;

  GoldenMatcher(std::filesystem::path golden, Tolerance tolerance, Settings settings = {})
      : golden_(std::move(golden)), tolerance_(tolerance), settings_(std::move(settings)) {}

  // NOLINTBEGIN(readability-identifier-naming): GoogleTest calls these.
  void DescribeTo(std::ostream* out) const { *out << "matches the golden " << golden_; }
  void DescribeNegationTo(std::ostream* out) const { *out << "differs from the golden " << golden_; }

  /// GoogleTest passes a stream only when it has a failure to report.
  bool MatchAndExplain(const Picture& picture, std::ostream* out) const {
    return judge(
        [&] {
          return GoldenCheck{picture, compare_pictures(golden_, picture, tolerance_)};
        },
        [&] { return picture; }, out);
  }

  bool MatchAndExplain(Renderer* renderer, std::ostream* out) const {
    // NOLINTEND(readability-identifier-naming)
    return judge([&] { return check_golden(*renderer, settings_, golden_, tolerance_); },
                 [&] { return render_golden(*renderer, settings_); }, out);
  }

 private:
  /// `check` compares with the golden, and `draw` gives a picture to take its place.
  template <class Check, class Draw>
  bool judge(const Check& check, const Draw& draw, std::ostream* out) const {
    GoldenCheck found;
    std::string reason;
    try {
      found = check();
      reason = describe_comparison(found.comparison, "golden", "actual");
    } catch (const SettingError&) {
      throw;  // The fault is in the test, and no reason to update the golden.
    } catch (const Error& error) {
      reason = std::string(error.what()) + "\n";
      found.actual = draw();
    }
    if (!found.comparison.matches && is_told_to_update()) {
      make_folder();
      save_picture(draw(), golden_);
      found = check();
    }
    if (found.comparison.matches) {
      remove_evidence();
    } else if (out != nullptr) {
      *out << "\n" << reason;
      leave_evidence(found.actual, found.comparison.difference, *out);
      *out << "If the actual picture is right, run again with TESSERA_UPDATE_GOLDENS=1.";
    }
    return found.comparison.matches;
  }

  static bool is_told_to_update() {
    const char* value = std::getenv("TESSERA_UPDATE_GOLDENS");
    return value != nullptr && std::string_view(value) == "1";
  }

  std::filesystem::path actual_path() const {
    return std::filesystem::path(golden_).replace_extension(".actual" + golden_.extension().string());
  }
  std::filesystem::path difference_path() const { return golden_.string() + ".diff.png"; }

  /// If this fails, so does the writing that follows, and that says why.
  void make_folder() const {
    std::error_code ignored;
    std::filesystem::create_directories(golden_.parent_path(), ignored);
  }

  void remove_evidence() const {
    std::error_code ignored;
    std::filesystem::remove(actual_path(), ignored);
    std::filesystem::remove(difference_path(), ignored);
  }

  void leave_evidence(const Picture& picture, const ByteImage& difference, std::ostream& out) const {
    remove_evidence();
    make_folder();
    try {
      save_picture(picture, actual_path());
      out << "The actual picture is " << actual_path() << ".\n";
      if (difference.pixels.empty()) return;
      write_png(difference_path(), difference);
      out << "The difference picture is " << difference_path() << ".\n";
    } catch (const Error& error) {
      out << error.what() << "\n";
    }
  }

  std::filesystem::path golden_;
  Tolerance tolerance_;
  Settings settings_;
};

}  // namespace detail

/// For GoogleTest: `EXPECT_THAT(picture, MatchesGolden("ball.png"))`. The golden may also be an .exr or .pfm file.
/// A failure leaves ball.actual.png and ball.png.diff.png beside it, and the next success removes them.
/// A missing golden fails. With TESSERA_UPDATE_GOLDENS=1 in the environment, a golden that would fail is rewritten.
// NOLINTNEXTLINE(readability-identifier-naming): named as GoogleTest's own matchers are.
inline testing::Matcher<const Picture&> MatchesGolden(std::filesystem::path golden, const Tolerance& tolerance = {}) {
  return detail::GoldenMatcher(std::move(golden), tolerance);
}

/// `EXPECT_THAT(&renderer, DrawsGolden("ball.png", settings))` is the same for a scene. It draws with the golden's
/// camera, so that a change of size or place shows, and a failure names the nodes and materials that changed.
// NOLINTNEXTLINE(readability-identifier-naming): likewise.
inline testing::Matcher<Renderer*> DrawsGolden(std::filesystem::path golden, Settings settings,
                                               const Tolerance& tolerance = {}) {
  return detail::GoldenMatcher(std::move(golden), tolerance, std::move(settings));
}

/// Keeps GoogleTest from printing a picture as raw bytes.
inline void PrintTo(const Picture& picture, std::ostream* out) {
  *out << "a " << picture.bytes.width << "x" << picture.bytes.height << " picture";
}

}  // namespace tessera

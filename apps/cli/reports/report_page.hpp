#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <tessera/renderer/comparison.hpp>

namespace tessera::app {

/// In the order of the index.
enum class Standing : std::uint8_t { failed, changed, passed };

/// One picture of the report, or one pair. Its pictures are held as `data:` URLs.
struct PageEntry {
  std::string name;
  std::string status;  ///< A word or two.
  Standing standing = Standing::passed;
  std::string text;  ///< Printable lines. The index shows the first.

  std::string a, b, difference;
  std::string thumbnail, difference_thumbnail;
  std::optional<double> psnr;
  std::optional<Vec2<int>> worst_pixel;
  bool is_preview = false;  ///< The pictures stand in for float files.

  /// Either may be empty. An entry that passed keeps only a thumbnail.
  void show(const ByteImage& first, const ByteImage& second);
  void show(const Comparison& comparison);
};

struct ReportPage {
  std::string title;
  std::string summary;
  std::string a = "A", b = "B";  ///< What the sides are called.
  std::vector<PageEntry> entries;
};

/// Any picture that can be compared, as a browser can show it.
ByteImage read_for_page(const std::filesystem::path& path);

/// A page that needs no other file. apps/web/report holds its script and its style.
std::string report_html(ReportPage page);

}  // namespace tessera::app

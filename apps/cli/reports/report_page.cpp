#include "cli/reports/report_page.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include <tessera/core/image_files.hpp>
#include <tessera/core/text.hpp>

#include "cli/reports/markup.hpp"

namespace tessera::app {
namespace {

constexpr std::string_view kReportBody =
#include "report.html.inc"
    ;
constexpr std::string_view kReportStyle =
#include "report.css.inc"
    ;
constexpr std::string_view kReportScript =
#include "report.js.inc"
    ;

constexpr int kThumbnailSide = 128;

std::string data_url(std::string_view type, std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string url = fmt::format("data:image/{};base64,", type);
  std::size_t end = url.size();
  url.resize(end + (bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t at = 0; at < bytes.size(); at += 3, end += 4) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) bits = bits << 8 | (i < count ? static_cast<std::uint8_t>(bytes[at + i]) : 0);
    for (std::size_t i = 0; i <= count; ++i) url[end + i] = kDigits[bits >> (18 - 6 * i) & 63];
  }
  return url;
}

/// A PNG is encoded anew, so that a browser cannot apply a colour profile to one side alone.
std::string png_url(const ByteImage& image) {
  return image.pixels.empty() ? "" : data_url("png", encode_png(image, "the report"));
}

/// Each pixel of the result is what `merge` makes of a square of the image's.
template <class Merge>
ByteImage shrunk(const ByteImage& image, const Merge& merge) {
  const int step = (std::max(image.width, image.height) + kThumbnailSide - 1) / kThumbnailSide;
  ByteImage small((image.width + step - 1) / step, (image.height + step - 1) / step);
  std::vector<Rgba8> square;
  for (int y = 0; y < small.height; ++y) {
    for (int x = 0; x < small.width; ++x) {
      square.clear();
      const int width = std::min(step, image.width - x * step);
      for (int row = y * step; row < std::min((y + 1) * step, image.height); ++row) {
        square.insert(square.end(), &image.at(x * step, row), &image.at(x * step, row) + width);
      }
      small.at(x, y) = merge(square);
    }
  }
  return small;
}

Rgba8 mean_pixel(const std::vector<Rgba8>& pixels) {
  std::array<std::size_t, 4> sums{};
  for (const Rgba8 pixel : pixels) sums = {sums[0] + pixel.x, sums[1] + pixel.y, sums[2] + pixel.z, sums[3] + pixel.w};
  const auto mean = [&](int channel) { return static_cast<std::uint8_t>(sums[channel] / pixels.size()); };
  return {mean(0), mean(1), mean(2), mean(3)};
}

/// So that a single differing pixel still shows. Red and yellow come before blue, and blue before grey.
Rgba8 loudest_pixel(const std::vector<Rgba8>& pixels) {
  return std::ranges::max(pixels, {}, [](Rgba8 pixel) { return 4 * pixel.x + pixel.y + 2 * pixel.z; });
}

/// Linear light, clipped at 1, with a plain gamma.
ByteImage preview_of(const FloatImage& linear) {
  const auto byte = [](float value, float gamma) {
    return static_cast<std::uint8_t>(std::lround(255 * std::pow(value > 0 ? std::min(value, 1.0F) : 0, 1 / gamma)));
  };
  ByteImage preview(linear.width, linear.height);
  std::ranges::transform(linear.pixels, preview.pixels.begin(), [&](Float4 pixel) {
    const auto color = [&](float value) { return byte(value / pixel.w, 2.2F); };
    return Rgba8{color(pixel.x), color(pixel.y), color(pixel.z), byte(pixel.w, 1)};
  });
  return preview;
}

std::string image_element(std::string_view role, const std::string& url) {
  return url.empty() ? "" : fmt::format(R"(<img class="{}" alt="" src="{}">)", role, url);
}

/// A browser decodes nothing inside a template, so only the entry that is open costs memory.
std::string entry_html(const PageEntry& entry) {
  constexpr std::array<std::string_view, 3> kStandings = {"failed", "changed", "passed"};
  const std::string worst =
      entry.worst_pixel ? fmt::format(R"( data-worst="{},{}")", entry.worst_pixel->x, entry.worst_pixel->y) : "";
  return fmt::format(R"(<li data-standing="{}"{}{}><a><span class="thumbnails">{}{}</span><b class="name">{}</b>)"
                     R"(<span class="status">{}</span><span class="gist">{}</span></a>)"
                     "<template><pre>{}</pre>{}{}{}</template></li>\n",
                     kStandings.at(static_cast<std::size_t>(entry.standing)), worst,
                     entry.is_preview ? " data-preview" : "", image_element("thumbnail", entry.thumbnail),
                     image_element("marks", entry.difference_thumbnail), markup_text(printable(entry.name)),
                     entry.status, markup_text(entry.text.substr(0, entry.text.find('\n'))), markup_text(entry.text),
                     image_element("a", entry.a), image_element("b", entry.b),
                     image_element("difference", entry.difference));
}

}  // namespace

void PageEntry::show(const ByteImage& first, const ByteImage& second) {
  const ByteImage& latest = second.pixels.empty() ? first : second;
  if (latest.pixels.empty()) return;
  thumbnail = data_url("jpeg", encode_image(shrunk(latest, mean_pixel), "thumbnail.jpg", {}, 85));
  if (standing == Standing::passed) return;
  a = png_url(first);
  b = png_url(second);
}

void PageEntry::show(const Comparison& comparison) {
  is_preview = comparison.is_linear;
  if (comparison.differing_pixels == 0) return;
  psnr = comparison.psnr;
  worst_pixel = comparison.worst_pixel;
  difference = png_url(comparison.difference);
  difference_thumbnail = png_url(shrunk(comparison.difference, loudest_pixel));
}

ByteImage read_for_page(const std::filesystem::path& path) {
  return is_byte_image_name(path) ? read_png(path) : preview_of(read_float_image(path));
}

std::string report_html(ReportPage page) {
  // Worst first. What could not even be measured is the worst of all.
  std::ranges::stable_sort(page.entries, {}, [](const PageEntry& entry) {
    return std::pair(entry.standing, entry.psnr.value_or(-std::numeric_limits<double>::infinity()));
  });
  const std::string title = markup_text(printable(page.title));
  std::string html = fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>
{1}</style>
<body data-a="{2}" data-b="{3}">
<header><h1>{0}</h1><p id="summary">{4}</p></header>
{5}<ol id="index">
)",
                                 title, kReportStyle, page.a, page.b, markup_text(page.summary), kReportBody);
  for (PageEntry& entry : page.entries) html += entry_html(std::exchange(entry, {}));
  return html.append("</ol>\n<script type=\"module\">\n").append(kReportScript).append("</script>\n</html>\n");
}

}  // namespace tessera::app

#include "cli/reports/diff_html.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <tessera/core/files.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/core/text.hpp>

namespace tessera::app {
namespace {

constexpr std::string_view kPageStart = R"html(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tessera diff</title>
<style>
body { margin: 2em; background: #1b1d21; color: #ddd; font: 15px/1.4 sans-serif }
h1, h2 { font-size: 1.2em; overflow-wrap: anywhere }
section { border-top: 1px solid #444; margin-top: 1.5em }
pre { white-space: pre-wrap; overflow-wrap: anywhere }
.figures { display: flex; flex-wrap: wrap; gap: 1em }
figure { flex: 1 1 24em; max-width: 60em; margin: 0 }
figcaption { color: #aaa }
.stack { position: relative; overflow: hidden }
img { display: block; width: 100%; image-rendering: pixelated;
      background: repeating-conic-gradient(#777 0 25%, #999 0 50%) 0 0 / 16px 16px }
.over { position: absolute; inset: 0; clip-path: inset(0 0 0 var(--split, 50%)) }
.seam { position: absolute; top: 0; bottom: 0; left: var(--split, 50%); border-left: 1px solid #fff }
.ring { position: absolute; width: 24px; height: 24px; margin: -14px; border: 2px solid #0ff; border-radius: 50% }
input { width: 100%; margin: 0.5em 0 }
</style>
)html";

constexpr std::string_view kSliderFigures = R"html(<figure>
<div class="stack"><img alt="A" src="{a}"><img class="over" alt="B" src="{b}"><div class="seam"></div></div>
<input type="range" min="0" max="100" step="any" value="50" autocomplete="off" aria-label="Where A ends and B begins"
       oninput="this.parentNode.style.setProperty('--split', this.value + '%')">
<figcaption>A on the left, and B on the right.</figcaption>
</figure>
<figure>
<div class="stack"><img alt="The differences" src="{difference}">
<div class="ring" style="left: {left:.3f}%; top: {top:.3f}%"></div></div>
<figcaption>Differences run from red to yellow. Tolerated ones are blue, and infinite ones magenta.
The ring marks the worst.</figcaption>
</figure>
)html";

std::string html_text(std::string_view text) {
  std::string safe;
  for (const char character : text) {
    const bool is_markup = character == '<' || character == '>' || character == '&' || character == '"';
    safe += is_markup ? fmt::format("&#{};", static_cast<int>(character)) : std::string(1, character);
  }
  return safe;
}

std::string png_url(std::string_view png) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string url = "data:image/png;base64,";
  for (std::size_t at = 0; at < png.size(); at += 3) {
    const std::string_view group = png.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) bits = bits << 8 | (i < group.size() ? static_cast<std::uint8_t>(group[i]) : 0);
    for (std::size_t i = 0; i < 4; ++i) url += i <= group.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return url;
}

/// Linear light for a browser: clipped at 1, with a plain gamma.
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

/// A PNG is encoded anew, so that a browser cannot apply a colour profile to one side alone.
std::string picture_url(const std::filesystem::path& path) {
  const ByteImage image = is_byte_image_name(path) ? read_png(path) : preview_of(read_float_image(path));
  return png_url(encode_png(image, path.string()));
}

std::string lone_figure(const std::filesystem::path& path, std::string_view side) {
  return fmt::format("<figure><img alt=\"{0}\" src=\"{1}\"><figcaption>{0}</figcaption></figure>\n", side,
                     picture_url(path));
}

std::string figures_of(const DiffEntry& entry) {
  if (entry.status == DiffStatus::only_in_a) return lone_figure(entry.a, "A");
  if (entry.status == DiffStatus::only_in_b) return lone_figure(entry.b, "B");
  if (entry.status == DiffStatus::same || entry.status == DiffStatus::error) return "";
  const Comparison& found = *entry.comparison;
  if (found.a.size != found.b.size) return lone_figure(entry.a, "A") + lone_figure(entry.b, "B");
  return fmt::format(kSliderFigures, fmt::arg("a", picture_url(entry.a)), fmt::arg("b", picture_url(entry.b)),
                     fmt::arg("difference", png_url(entry.difference_png)),
                     fmt::arg("left", 100 * (found.worst_pixel.x + 0.5) / found.a.size.x),
                     fmt::arg("top", 100 * (found.worst_pixel.y + 0.5) / found.a.size.y));
}

}  // namespace

std::string diff_html(const std::string& a, const std::string& b, const std::vector<DiffEntry>& entries) {
  std::string page = fmt::format("{}<h1>A: {}<br>B: {}</h1>\n<p>{}</p>\n", kPageStart, html_text(printable(a)),
                                 html_text(printable(b)), summary_text(entries));
  for (const DiffEntry& entry : entries) {
    if (!is_worth_telling(entry)) continue;
    const std::string title = entry.name.empty() ? "" : "<h2>" + html_text(printable(entry.name)) + "</h2>\n";
    page += fmt::format("<section>\n{}<pre>{}</pre>\n<div class=\"figures\">\n{}</div>\n</section>\n", title,
                        html_text(entry_text(entry)), figures_of(entry));
  }
  return page + "</html>\n";
}

}  // namespace tessera::app

#include <algorithm>
#include <numeric>

#include <tessera/core/files.hpp>
#include <tessera/core/io/byte_cursor.hpp>
#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/io/jpeg/segments.hpp>

namespace tessera::internal::jpeg {
namespace {

enum MarkerCode : std::uint8_t {
  kBaselineFrame = 0xc0,
  kExtendedFrame = 0xc1,
  kProgressiveFrame = 0xc2,
  kHuffmanTables = 0xc4,
  kLastFrameKind = 0xcf,
  kEndOfImage = 0xd9,
  kStartOfScan = 0xda,
  kQuantisationTables = 0xdb,
  kNumberOfLines = 0xdc,
  kRestartInterval = 0xdd,
  kJfif = 0xe0,
  kAdobe = 0xee,
  kLastApplication = 0xef,
  kComment = 0xfe,
};

/// Encoders write about ten, and each may take a pass over the picture however short it is.
constexpr std::size_t kMostScans = 256;

class SegmentReader {
 public:
  SegmentReader(std::span<const std::uint8_t> bytes, std::string_view name) : in_{bytes, name}, file_{.name = name} {}

  File read(bool only_size) {
    in_.take(find_marker(in_.rest).end);
    while (!(only_size && has_frame()) && read_segment()) {
    }
    require(has_frame(), "the JPEG has no frame header");
    file_.colors = colors();
    return std::move(file_);
  }

 private:
  bool has_frame() const { return !file_.components.empty(); }
  void require(bool holds, std::string_view otherwise = "the JPEG has a damaged header") const {
    if (!holds) refuse_image(file_.name, otherwise);
  }

  /// False at the end of the image.
  bool read_segment() {
    const Marker marker = find_marker(in_.rest);
    in_.take(marker.end);
    file_.flaws.stray_bytes |= marker.code != 0 && marker.start > 0;
    if (marker.code == kEndOfImage) return false;
    if (marker.is_restart()) return true;

    const bool is_cut = in_.rest.size() < 2 || in_.rest.size() < ByteCursor(in_).big_endian(2);
    if (is_cut && !file_.scans.empty()) {
      file_.flaws.ends_early = true;
      return false;
    }
    const std::size_t length = in_.big_endian(2);
    require(length >= 2);
    interpret(marker.code, {in_.take(length - 2), file_.name, "the JPEG has a damaged header"});
    return true;
  }

  void interpret(int code, ByteCursor segment) {
    const std::string_view text = as_text(segment.rest);
    switch (code) {
      case kBaselineFrame:
      case kExtendedFrame:
      case kProgressiveFrame: return read_frame(segment, code == kProgressiveFrame);
      case kHuffmanTables: return read_huffman_tables(segment);
      case kQuantisationTables: return read_steps(segment);
      case kStartOfScan: return read_scan(segment);
      case kRestartInterval: restart_interval_ = static_cast<int>(segment.big_endian(2)); return;
      case kJfif: is_jfif_ |= text.starts_with(std::string_view("JFIF\0", 5)); return;
      case kAdobe:
        if (text.size() >= 12 && text.starts_with(std::string_view("Adobe\0", 6))) adobe_transform_ = segment.rest[11];
        return;
      default:
        require(code < kBaselineFrame || code > kLastFrameKind,
                "the JPEG is lossless, hierarchical or arithmetic-coded; save it as a baseline or progressive one");
        require(code == kComment || code == kNumberOfLines || (code > kJfif && code <= kLastApplication));
    }
  }

  void read_frame(ByteCursor segment, bool is_progressive) {
    require(!has_frame());
    require(segment.byte() == 8, "the JPEG does not have 8 bits to a sample");
    file_.is_progressive = is_progressive;
    file_.height = static_cast<int>(segment.big_endian(2));
    file_.width = static_cast<int>(segment.big_endian(2));
    check_image_size(file_.width, file_.height, file_.name);
    const int count = segment.byte();
    require((count == 1 || count == 3 || count == 4) && std::ssize(segment.rest) == 3 * count);
    for (int i = 0; i < count; ++i) {
      const auto entry = segment.take(3);
      const Component& added =
          file_.components.emplace_back(Component{entry[0], entry[1] >> 4, entry[1] & 15, entry[2]});
      require(added.across >= 1 && added.across <= 4 && added.down >= 1 && added.down <= 4 && added.steps < 4);
      file_.most_across = std::max(file_.most_across, added.across);
      file_.most_down = std::max(file_.most_down, added.down);
    }
    for (Component& component : file_.components) {
      require(file_.most_across % component.across == 0 && file_.most_down % component.down == 0);
      component.width = divide_up(file_.width, file_.most_across / component.across);
      component.height = divide_up(file_.height, file_.most_down / component.down);
    }
  }

  void read_steps(ByteCursor segment) {
    while (!segment.rest.empty()) {
      const int kind = segment.byte();
      require(kind >> 4 <= 1 && (kind & 15) < 4);
      for (std::uint16_t& step : file_.steps[kind & 15]) step = segment.big_endian(1 + (kind >> 4));
    }
  }

  void read_huffman_tables(ByteCursor segment) {
    segment.if_short = "the JPEG has a damaged Huffman table";
    while (!segment.rest.empty()) {
      const int kind = segment.byte();
      const auto counts = segment.take(16);
      const auto meanings = segment.take(std::accumulate(counts.begin(), counts.end(), 0));
      const auto table = std::make_shared<HuffmanTable>();
      require(kind >> 4 <= 1 && (kind & 15) < 4 && table->define(counts, meanings), segment.if_short);
      (kind >> 4 == 0 ? dc_tables_ : ac_tables_)[kind & 15] = table;
    }
  }

  void read_scan(ByteCursor segment) {
    require(file_.scans.size() < kMostScans, "the JPEG has too many scans");
    Scan scan{.restart_interval = restart_interval_};
    const int count = segment.byte();
    require(count >= 1 && std::ssize(segment.rest) == 2 * count + 3);
    for (int i = 0; i < count; ++i) {
      const int component = find_component(segment.byte(), scan);
      const int tables = segment.byte();
      require(tables >> 4 < 4 && (tables & 15) < 4);
      scan.parts.push_back({component, dc_tables_[tables >> 4], ac_tables_[tables & 15],
                            file_.steps[file_.components[component].steps]});
    }
    const auto band = segment.take(3);
    if (file_.is_progressive) {
      scan.first = band[0];
      scan.last = band[1];
      scan.refines = band[2] >> 4 != 0;
      scan.low_bit = band[2] & 15;
      require(scan.first <= scan.last && scan.last < 64 && scan.low_bit <= 13);
      require(scan.last == 0 || (scan.first > 0 && count == 1));
    }
    for (const ScanPart& part : scan.parts) {
      require((part.dc || scan.first > 0 || scan.refines) && (part.ac || scan.last == 0),
              "the JPEG lacks a Huffman table");
    }
    scan.data = take_scan_data();
    file_.scans.push_back(std::move(scan));
  }

  /// Some encoders give all components one id.
  int find_component(int id, const Scan& scan) const {
    for (int i = 0; i < std::ssize(file_.components); ++i) {
      if (file_.components[i].id == id && std::ranges::count(scan.parts, i, &ScanPart::component) == 0) return i;
    }
    refuse_image(file_.name, "the JPEG has a damaged header");
  }

  std::span<const std::uint8_t> take_scan_data() {
    for (std::size_t size = 0;;) {
      const Marker marker = find_marker(in_.rest.subspan(size));
      if (!marker.is_restart()) return in_.take(size + marker.start);
      size += marker.end;
    }
  }

  Colors colors() const {
    const std::vector<Component>& all = file_.components;
    if (all.size() == 1) return Colors::grey;
    if (all.size() == 4 && adobe_transform_ == 0) return Colors::cmyk;
    if (all.size() == 4) return adobe_transform_ == 2 ? Colors::ycck : Colors::ycbcr;
    const bool is_named_rgb = all[0].id == 'R' && all[1].id == 'G' && all[2].id == 'B';
    return is_named_rgb || (adobe_transform_ == 0 && !is_jfif_) ? Colors::rgb : Colors::ycbcr;
  }

  ByteCursor in_;
  File file_;
  std::array<std::shared_ptr<const HuffmanTable>, 4> dc_tables_;
  std::array<std::shared_ptr<const HuffmanTable>, 4> ac_tables_;
  int restart_interval_ = 0;
  bool is_jfif_ = false;
  int adobe_transform_ = -1;
};

}  // namespace

Marker find_marker(std::span<const std::uint8_t> bytes) {
  const std::string_view text = as_text(bytes);
  for (std::size_t from = 0;;) {
    const std::size_t start = text.find('\xff', from);
    from = text.find_first_not_of('\xff', start);
    if (from == std::string_view::npos) return {bytes.size(), bytes.size(), 0};
    if (bytes[from] != 0) return {start, from + 1, bytes[from]};
  }
}

File read_segments(std::span<const std::uint8_t> bytes, std::string_view name, bool only_size) {
  return SegmentReader(bytes, name).read(only_size);
}

}  // namespace tessera::internal::jpeg

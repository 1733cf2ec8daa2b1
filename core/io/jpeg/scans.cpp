#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include <tessera/core/io/image_formats.hpp>
#include <tessera/core/io/jpeg/blocks.hpp>
#include <tessera/core/io/jpeg/scans.hpp>
#include <tessera/core/platform/parallel.hpp>
#include <tessera/core/platform/zeroed_vector.hpp>

namespace tessera::internal::jpeg {
namespace {

constexpr int kBatchBlocks = BlockBatch::kBlocks;

/// Rows of one component's blocks, which start as zeros.
class BlockRows {
 public:
  BlockRows(int across, int down)
      : batches_across_(divide_up(across, kBatchBlocks)),
        batches_(zeroed_vector<BlockBatch>(static_cast<std::size_t>(batches_across_) * down)) {}

  BlockBatch& batch_at(unsigned x, int y) { return batches_[y * batches_across_ + x / kBatchBlocks]; }
  Block at(unsigned x, int y) { return {&batch_at(x, y).coefficients[x % kBatchBlocks]}; }
  void clear() { std::memset(batches_.data(), 0, batches_.size() * sizeof(BlockBatch)); }

  /// Turns the first `count` blocks of row `y` into samples, in the plane's row of blocks `plane_y`.
  void transform(int y, int count, const Steps& steps, const ImageKernels& kernels, Plane& plane, int plane_y) {
    for (int x = 0; x < count; x += kBatchBlocks) {
      std::uint8_t* samples = &plane.samples[8 * (plane_y * plane.stride + x)];
      if (x + kBatchBlocks <= count) {
        kernels.inverse_dct(batch_at(x, y), steps.data(), samples, plane.stride);
        continue;
      }
      std::uint8_t whole[8][8 * kBatchBlocks];
      kernels.inverse_dct(batch_at(x, y), steps.data(), reinterpret_cast<std::uint8_t*>(whole), sizeof whole[0]);
      for (int row = 0; row < 8; ++row) std::copy_n(whole[row], 8 * (count - x), samples + row * plane.stride);
    }
  }

 private:
  int batches_across_;
  std::vector<BlockBatch> batches_;
};

/// A scan of one component takes its blocks singly, and leaves out those that only pad an MCU.
struct ScanShape {
  int across;  ///< MCUs.
  int down;
  std::array<Vec2<int>, 4> blocks{};  ///< Of each part, in an MCU.

  ScanShape(const File& file, const Scan& scan) : across(file.mcus_across()), down(file.mcus_down()) {
    for (std::size_t i = 0; i < scan.parts.size(); ++i) {
      const Component& component = file.components[scan.parts[i].component];
      blocks[i] = {component.across, component.down};
      if (scan.parts.size() > 1) continue;
      blocks[i] = {1, 1};
      across = divide_up(component.width, 8);
      down = divide_up(component.height, 8);
    }
  }
};

/// In a scan, a 0 follows each byte of 0xff so that it is no marker.
void unstuff(std::span<const std::uint8_t> stuffed, Bytes& plain) {
  plain.clear();
  plain.reserve(stuffed.size() + BitReader::kPadding);
  const std::string_view text = as_text(stuffed);
  for (std::size_t from = 0; from < text.size();) {
    const std::size_t last = std::min(text.find('\xff', from), text.size() - 1);
    plain.insert(plain.end(), stuffed.begin() + from, stuffed.begin() + last + 1);
    from = std::min(text.find_first_not_of('\xff', last + 1), text.size()) + 1;
  }
  plain.resize(plain.size() + BitReader::kPadding);
}

/// What decoding carries from block to block. A restart marker sets it back.
struct ScanState {
  BitReader in;
  BandReader band;
  std::array<std::uint32_t, 4> dc{};
};

/// Calls `read_mcu(state, x, y)` in the file's order, and `end_row(y, count)` after each row or what there is of it.
template <class ReadMcu, class EndRow>
void walk_scan(const File& file, const Scan& scan, const ScanShape& shape, Flaws& flaws, const ReadMcu& read_mcu,
               const EndRow& end_row) {
  const int interval = scan.restart_interval > 0 ? scan.restart_interval : shape.across * shape.down;
  std::span<const std::uint8_t> rest = scan.data;
  Bytes plain;
  for (int x = 0, y = 0;;) {
    const Marker restart = find_marker(rest);
    unstuff(rest.first(restart.start), plain);
    rest = rest.subspan(restart.end);
    ScanState state{BitReader(plain), BandReader(scan)};
    for (int i = 0; i < interval && y < shape.down; ++i) {
      if (!read_mcu(state, x, y)) refuse_image(file.name, "the image is damaged");
      if (++x == shape.across) end_row(y++, std::exchange(x, 0));
    }
    flaws.ends_early |= state.in.bits_left() < 0;
    // Some encoders pad with a whole byte where none is needed.
    flaws.stray_bytes |= state.in.bits_left() > 8 || (y == shape.down && !rest.empty());
    if (y == shape.down) return;
    if (!restart.is_restart()) {
      flaws.ends_early = true;
      return end_row(y, x);
    }
  }
}

/// Each row of MCUs becomes samples while it is still in the cache.
void decode_sequential(File& file, const Scan& scan, const ImageKernels& kernels, std::vector<Plane>& planes) {
  const ScanShape shape(file, scan);
  const std::size_t parts = scan.parts.size();
  std::vector<BlockRows> rows;
  for (std::size_t i = 0; i < parts; ++i) rows.emplace_back(shape.across * shape.blocks[i].x, shape.blocks[i].y);

  const auto read_mcu = [&](ScanState& state, int mcu_x, int /*mcu_y*/) {
    BitReader& in = state.in;
    for (std::size_t i = 0; i < parts; ++i) {
      for (int y = 0; y < shape.blocks[i].y; ++y) {
        for (int x = 0; x < shape.blocks[i].x; ++x) {
          const Block block = rows[i].at(mcu_x * shape.blocks[i].x + x, y);
          if (!read_dc(in, *scan.parts[i].dc, state.dc[i]) || !read_ac(in, *scan.parts[i].ac, block)) return false;
          block[0] = static_cast<std::int16_t>(state.dc[i]);
        }
      }
    }
    return true;
  };
  const auto end_row = [&](int mcu_y, int mcus) {
    for (std::size_t i = 0; i < parts; ++i) {
      const auto [across, down] = shape.blocks[i];
      for (int y = 0; y < down; ++y) {
        rows[i].transform(y, mcus * across, scan.parts[i].steps, kernels, planes[scan.parts[i].component],
                          mcu_y * down + y);
      }
      rows[i].clear();
    }
  };
  walk_scan(file, scan, shape, file.flaws, read_mcu, end_row);
}

/// Gathers one component's coefficients from the scans of a progressive file. Only the short scans of DC values can
/// hold several components, so each reads those for itself and needs nothing from the others.
class ProgressiveComponent {
 public:
  ProgressiveComponent(const File& file, int index)
      : file_(file),
        index_(index),
        across_(file.mcus_across() * file.components[index].across),
        blocks_(across_, file.mcus_down() * file.components[index].down),
        nonzero_(static_cast<std::size_t>(across_) * file.mcus_down() * file.components[index].down) {}

  Flaws decode(const ImageKernels& kernels, Plane& plane) {
    for (const Scan& scan : file_.scans) {
      if (std::ranges::count(scan.parts, index_, &ScanPart::component) == 0) continue;
      if (scan.first == 0) {
        read_dc_scan(scan);
      } else {
        read_ac_scan(scan);
      }
    }
    const Component& component = file_.components[index_];
    parallel_for(divide_up(component.height, 8), [&](int y) {
      blocks_.transform(y, divide_up(component.width, 8), file_.steps[component.steps], kernels, plane, y);
    });
    return flaws_;
  }

 private:
  void read_dc_scan(const Scan& scan) {
    const ScanShape shape(file_, scan);
    const auto read_mcu = [&](ScanState& state, int mcu_x, int mcu_y) {
      for (std::size_t i = 0; i < scan.parts.size(); ++i) {
        const auto [across, down] = shape.blocks[i];
        for (int y = mcu_y * down; y < (mcu_y + 1) * down; ++y) {
          for (int x = mcu_x * across; x < (mcu_x + 1) * across; ++x) {
            if (!scan.refines && !read_dc(state.in, *scan.parts[i].dc, state.dc[i])) return false;
            const std::uint32_t bits = (scan.refines ? state.in.take(1) : state.dc[i]) << scan.low_bit;
            if (scan.parts[i].component == index_) put_dc(x, y, bits, scan.refines);
          }
        }
      }
      return true;
    };
    walk_scan(file_, scan, shape, flaws_, read_mcu, [](int, int) {});
  }

  void put_dc(int x, int y, std::uint32_t bits, bool refines) {
    const Block block = blocks_.at(x, y);
    block[0] = static_cast<std::int16_t>(refines ? block[0] + bits : bits);
    // A first DC value starts its block afresh.
    for (std::uint64_t& stale = nonzero_[y * across_ + x]; !refines && stale != 0; stale &= stale - 1) {
      block[std::countr_zero(stale)] = 0;
    }
  }

  void read_ac_scan(const Scan& scan) {
    const auto read_block = [&](ScanState& state, int x, int y) {
      BitReader in = state.in;
      std::uint64_t nonzero = nonzero_[y * across_ + x];
      const Block block = blocks_.at(x, y);
      const bool is_sound = scan.refines ? state.band.refine(in, block, nonzero) : state.band.read(in, block, nonzero);
      nonzero_[y * across_ + x] = nonzero;
      state.in = in;
      return is_sound;
    };
    walk_scan(file_, scan, ScanShape(file_, scan), flaws_, read_block, [](int, int) {});
  }

  const File& file_;
  int index_;
  int across_;  ///< Blocks.
  BlockRows blocks_;
  std::vector<std::uint64_t> nonzero_;
  Flaws flaws_;
};

/// A block takes at least one bit. A small picture may lack most of its data, but a large one is not made from nothing.
void refuse_if_nearly_empty(const File& file) {
  constexpr std::size_t kFreeBlocks = 1 << 18;
  std::size_t blocks = 0;
  for (const Component& component : file.components)
    blocks += divide_up(component.width, 8) * divide_up(component.height, 8);
  std::size_t bits = 0;
  for (const Scan& scan : file.scans) bits += 8 * scan.data.size();
  if (blocks > bits + kFreeBlocks) refuse_image(file.name, "the image is cut short");
}

}  // namespace

std::vector<Plane> decode_scans(File& file, const ImageKernels& kernels) {
  refuse_if_nearly_empty(file);
  const int count = static_cast<int>(file.components.size());
  std::vector<Plane> planes(count);
  for (int i = 0; i < count; ++i) {
    planes[i].stride = 8 * file.mcus_across() * file.components[i].across;
    planes[i].samples = zeroed_vector<std::uint8_t>(planes[i].stride * 8 * file.mcus_down() * file.components[i].down);
    file.flaws.ends_early |= std::ranges::none_of(
        file.scans, [&](const Scan& scan) { return std::ranges::count(scan.parts, i, &ScanPart::component) > 0; });
  }

  if (!file.is_progressive) {
    for (const Scan& scan : file.scans) decode_sequential(file, scan, kernels, planes);
    return planes;
  }
  std::array<Flaws, 4> found;
  parallel_for(count, [&](int i) { found[i] = ProgressiveComponent(file, i).decode(kernels, planes[i]); });
  for (const Flaws& flaws : found) {
    file.flaws.stray_bytes |= flaws.stray_bytes;
    file.flaws.ends_early |= flaws.ends_early;
  }
  return planes;
}

}  // namespace tessera::internal::jpeg

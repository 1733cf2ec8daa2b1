#pragma once

#include <tessera/rasterizer/fragments/fragments.hpp>

namespace tessera {

/// What a block of pixels shows.
enum class BlockKind : std::uint8_t {
  empty,  ///< No triangle.
  whole,  ///< Within each pixel, all samples see the same.
  split,  ///< An edge runs through a pixel.
};

/// The visible fragments of a tile, in one pair of linked lists per draw.
struct FragmentQueue {
  static constexpr std::int32_t kEnd = -1;

  /// A single fragment, or else the blocks from `slot` to `end`, whose first samples all see the draw.
  struct Entry {
    std::int32_t slot;
    union {
      std::int32_t triangle, end;
    };
    std::int32_t samples, next;
  };
  struct Lists {
    std::int32_t blocks, singles;
  };

  Lists* lists;  ///< One per draw of the frame, and all empty between tiles.
  int draw_count, entry_count;
  int fragment_count, covered_pixels;
  std::int32_t draws[kTilePixels * kMaxSamples];  ///< Those whose lists are in use.
  Entry entries[kTilePixels * kMaxSamples];
  /// The samples that see the same as the pixel's first.
  Plane<std::int32_t> like_first;
  /// At the first slot of each block.
  Plane<BlockKind> kinds;
  Plane<bool> shows_background;
  Plane<std::uint16_t> covered_lanes;
};

inline namespace TESSERA_ISA {

inline void enqueue(FragmentQueue& queue, int draw, bool is_block, int slot, int triangle, int samples) {
  FragmentQueue::Lists& lists = queue.lists[draw];
  if ((lists.blocks & lists.singles) == FragmentQueue::kEnd) queue.draws[queue.draw_count++] = draw;
  std::int32_t& head = is_block ? lists.blocks : lists.singles;
  queue.entries[queue.entry_count] = {slot, {triangle}, samples, head};
  head = queue.entry_count++;
}

template <Lanes F>
void enqueue_singles(FragmentQueue& queue, const TileTriangles& tile, int slot, std::uint32_t lanes,
                     const std::int32_t* triangles, const std::int32_t* samples) {
  while (lanes != 0) {
    const int lane = pop_lane(lanes);
    enqueue(queue, tile.triangles[triangles[lane]].draw, false, slot + lane, triangles[lane], samples[lane]);
    ++queue.fragment_count;
  }
}

/// A draw's triangles are consecutive in a tile's list, so a range of places tells whether a block shows only it.
struct DrawRange {
  int draw, begin, end;
};

inline DrawRange draw_range(const TileTriangles& tile, int triangle) {
  const int draw = tile.triangles[triangle].draw;
  const auto first_of = [&](int wanted, int low, int high) {
    while (low < high) {
      const int middle = (low + high) / 2;
      const bool before = tile.triangles[middle].draw < wanted;
      low = before ? middle + 1 : low;
      high = before ? high : middle;
    }
    return low;
  };
  return {draw, first_of(draw, 0, triangle), first_of(draw + 1, triangle + 1, tile.masked_end)};
}

/// Queues the fragments that do not hold their pixel's first sample. Returns the lanes that have any.
template <Lanes F, int kSamples>
std::uint32_t queue_later_fragments(FragmentQueue& queue, const TileTriangles& tile, const Visibility& visibility,
                                    int slot, Int<F> taken) {
  const auto seen = [&](int s) { return load<F>(visibility.triangle[s].at + slot); };
  std::uint32_t lanes_with_any = 0;
#pragma GCC unroll 8
  for (int s = 1; s < kSamples; ++s) {
    const std::uint32_t lanes = lane_bits(!has_sample<F>(taken, s) && seen(s) != kNoTriangle);
    Int<F> samples = 1 << s;
#pragma GCC unroll 8
    for (int later = s + 1; later < kSamples; ++later) samples = samples | sample_bit<F>(seen(later) == seen(s), later);
    taken = taken | samples;
    enqueue_singles<F>(queue, tile, slot, lanes, visibility.triangle[s].at + slot, LaneArray<F>(samples).lane);
    lanes_with_any |= lanes;
  }
  return lanes_with_any;
}

template <Lanes F, int kSamples>
TESSERA_STAGE void queue_fragments_of(const TileTriangles& __restrict tile, const Visibility& visibility,
                                      FragmentQueue& queue) {
  DrawRange range = {0, 0, 0};
  FragmentQueue::Entry* last_blocks = nullptr;  // Of `range`.
  int whole_blocks = 0;
  int covered_pixels = 0;
  for_each_block<F>(tile.scissor, [&](int slot) {
    const std::int32_t* triangles = visibility.triangle[0].at + slot;
    const Int<F> first = load<F>(triangles);
    Int<F> like_first = 1;
    Int<F> least = first;
#pragma GCC unroll 8
    for (int s = 1; s < kSamples; ++s) {
      const Int<F> other = load<F>(visibility.triangle[s].at + slot);
      like_first = like_first | sample_bit<F>(other == first, s);
      least = min(least, other);
    }
    store(queue.like_first.at + slot, like_first);

    const auto all_in_range = [&] { return all(first > range.begin - 1 && first < range.end); };
    bool is_one_draw = all_in_range();
    if (!is_one_draw && triangles[0] != kNoTriangle && (triangles[0] < range.begin || triangles[0] >= range.end)) {
      range = draw_range(tile, triangles[0]);
      last_blocks = nullptr;
      is_one_draw = all_in_range();
    }
    std::uint32_t covered = lane_bits(first > kNoTriangle);
    if (is_one_draw) {
      if (last_blocks == nullptr || last_blocks->end != slot) {
        last_blocks = queue.entries + queue.entry_count;
        enqueue(queue, range.draw, true, slot, 0, 0);
      }
      last_blocks->end = slot + kLanes<F>;
      ++whole_blocks;
    } else {
      enqueue_singles<F>(queue, tile, slot, covered, triangles, queue.like_first.at + slot);
    }

    const bool split = kSamples > 1 && !all(like_first == (1 << kSamples) - 1);
    if (split) covered |= queue_later_fragments<F, kSamples>(queue, tile, visibility, slot, like_first);
    queue.covered_lanes.at[slot] = static_cast<std::uint16_t>(covered);
    covered_pixels += __builtin_popcount(covered);
    queue.kinds.at[slot] = split ? BlockKind::split : (covered != 0 ? BlockKind::whole : BlockKind::empty);
    queue.shows_background.at[slot] = any(least == kNoTriangle);
  });
  queue.fragment_count += whole_blocks * kLanes<F>;
  queue.covered_pixels = covered_pixels;
}

/// Sorts what is visible by draw, so that each batch has one mesh and one material.
template <Lanes F>
void queue_fragments(const TileTriangles& tile, const Visibility& visibility, FragmentQueue& queue) {
  queue.entry_count = queue.fragment_count = queue.covered_pixels = 0;
  if (tile.masked_end == 0) {
    for_each_block<F>(tile.scissor, [&](int slot) {
      queue.kinds.at[slot] = BlockKind::empty;
      queue.shows_background.at[slot] = true;
      queue.covered_lanes.at[slot] = 0;
    });
    return;
  }
  switch (tile.samples.count) {
    case 1: queue_fragments_of<F, 1>(tile, visibility, queue); break;
    case 4: queue_fragments_of<F, 4>(tile, visibility, queue); break;
    default: queue_fragments_of<F, 8>(tile, visibility, queue); break;
  }
}

/// Blended fragments bypass the queue, but belong in its counts.
template <Lanes F>
void count_blended(const Fragments& fragments, FragmentQueue& queue) {
  for (int i = 0; i < fragments.count; i += kLanes<F>) {
    const std::uint32_t lanes = lane_bits(load<F>(fragments.samples + i) > 0);
    std::uint16_t& covered = queue.covered_lanes.at[fragments.slot[i]];
    queue.fragment_count += __builtin_popcount(lanes);
    queue.covered_pixels += __builtin_popcount(lanes & ~std::uint32_t{covered});
    covered |= lanes;
  }
}

/// Takes the next batch out of the queue. Returns false when none is left.
template <Lanes F>
TESSERA_STAGE bool next_batch(FragmentQueue& queue, const Visibility& visibility, int capacity, Fragments& batch) {
  if (queue.draw_count == 0) return false;
  batch.draw = queue.draws[queue.draw_count - 1];
  int count = 0;
  FragmentQueue::Lists lists = queue.lists[batch.draw];
  while (lists.blocks != FragmentQueue::kEnd && count < capacity) {
    FragmentQueue::Entry& blocks = queue.entries[lists.blocks];
    const int end = min(blocks.end, blocks.slot + capacity - count);
    for (int slot = blocks.slot; slot < end; slot += kLanes<F>, count += kLanes<F>) {
      put_block<F>(batch, count, slot, load<F>(visibility.triangle[0].at + slot), load<F>(queue.like_first.at + slot));
    }
    blocks.slot = end;
    if (end == blocks.end) lists.blocks = blocks.next;
  }
  batch.aligned = count;
  for (; lists.singles != FragmentQueue::kEnd && count < capacity; ++count) {
    const FragmentQueue::Entry& entry = queue.entries[lists.singles];
    batch.slot[count] = entry.slot;
    batch.triangle[count] = entry.triangle;
    batch.samples[count] = entry.samples;
    lists.singles = entry.next;
  }
  for (; count % kLanes<F> != 0; ++count) {
    batch.slot[count] = batch.slot[count - 1];
    batch.triangle[count] = batch.triangle[count - 1];
    batch.samples[count] = 0;
  }
  batch.count = count;
  queue.lists[batch.draw] = lists;
  if ((lists.blocks & lists.singles) == FragmentQueue::kEnd) --queue.draw_count;
  return true;
}

}  // namespace TESSERA_ISA
}  // namespace tessera

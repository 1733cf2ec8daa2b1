#pragma once

#include <tessera/rasterizer/fragments/fragments.hpp>

namespace tessera {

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
  int fragment_count;
  std::int32_t draws[kTilePixels * kMaxSamples];  ///< Those whose lists are in use.
  Entry entries[kTilePixels * kMaxSamples];
  /// The samples that see the same as the pixel's first.
  Plane<std::int32_t> like_first;
};

/// What queueing found out about a block.
struct BlockSummary {
  std::uint32_t covered_lanes;  ///< A bit for each pixel that shows a triangle.
  bool is_split;                ///< An edge runs through one of its pixels.
  bool shows_background;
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

/// What the samples of a block see.
template <Lanes F>
struct BlockSamples {
  Int<F> first;       ///< The triangle at each pixel's first sample.
  Int<F> like_first;  ///< A bit for each sample that sees the same.
  bool is_split, shows_background;
};

template <Lanes F, int kSamples>
BlockSamples<F> classify_samples(const Visibility& visibility, int slot) {
  const Int<F> first = load<F>(visibility.triangle[0].at + slot);
  Int<F> like_first = 1;
  Int<F> least = first;
#pragma GCC unroll 8
  for (int s = 1; s < kSamples; ++s) {
    const Int<F> other = load<F>(visibility.triangle[s].at + slot);
    like_first = like_first | sample_bit<F>(other == first, s);
    least = min(least, other);
  }
  return {first, like_first, kSamples > 1 && !all(like_first == (1 << kSamples) - 1), any(least == kNoTriangle)};
}

/// A draw's triangles are consecutive in a tile's list, so a range of places tells whether a block shows only it.
struct DrawRange {
  int draw, begin, end;

  template <class Integer>
  bool holds(Integer triangles) const {
    return all(triangles > begin - 1 && triangles < end);
  }
};

/// The first place in [low, high) of the tile's list whose draw is not before `draw`.
inline int first_of_draw(const TileTriangles& tile, int draw, int low, int high) {
  while (low < high) {
    const int middle = (low + high) / 2;
    const bool before = tile.triangles[middle].draw < draw;
    low = before ? middle + 1 : low;
    high = before ? high : middle;
  }
  return low;
}

inline DrawRange draw_range(const TileTriangles& tile, int triangle) {
  const int draw = tile.triangles[triangle].draw;
  return {draw, first_of_draw(tile, draw, 0, triangle), first_of_draw(tile, draw + 1, triangle + 1, tile.masked_end)};
}

/// Queues the blocks whose first samples all see one draw. Neighbouring blocks share an entry.
template <Lanes F>
class BlockMerger {
 public:
  /// Whether the block is such a one. Most show the same draw as the block before, which takes no search.
  bool find_draw(const TileTriangles& tile, const std::int32_t* triangles) {
    if (range_.holds(load<F>(triangles))) return true;
    if (triangles[0] == kNoTriangle || range_.holds(triangles[0])) return false;
    range_ = draw_range(tile, triangles[0]);
    last_entry_ = nullptr;
    return range_.holds(load<F>(triangles));
  }

  void merge(FragmentQueue& queue, int slot) {
    if (last_entry_ == nullptr || last_entry_->end != slot) {
      last_entry_ = queue.entries + queue.entry_count;
      enqueue(queue, range_.draw, true, slot, 0, 0);
    }
    last_entry_->end = slot + kLanes<F>;
    ++blocks_;
  }

  int fragment_count() const { return blocks_ * kLanes<F>; }

 private:
  DrawRange range_ = {0, 0, 0};
  FragmentQueue::Entry* last_entry_ = nullptr;  ///< Of `range_`.
  int blocks_ = 0;
};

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
BlockSummary queue_block(const TileTriangles& tile, const Visibility& visibility, int slot, BlockMerger<F>& merger,
                         FragmentQueue& queue) {
  const BlockSamples<F> samples = classify_samples<F, kSamples>(visibility, slot);
  store(queue.like_first.at + slot, samples.like_first);

  const std::int32_t* triangles = visibility.triangle[0].at + slot;
  std::uint32_t covered = lane_bits(samples.first > kNoTriangle);
  if (merger.find_draw(tile, triangles)) {
    merger.merge(queue, slot);
  } else {
    enqueue_singles<F>(queue, tile, slot, covered, triangles, queue.like_first.at + slot);
  }
  if (samples.is_split)
    covered |= queue_later_fragments<F, kSamples>(queue, tile, visibility, slot, samples.like_first);
  return {covered, samples.is_split, samples.shows_background};
}

template <Lanes F, int kSamples, class Report>
TESSERA_STAGE void queue_blocks(const TileTriangles& __restrict tile, const Visibility& visibility,
                                FragmentQueue& queue, Report report) {
  BlockMerger<F> merger;
  for_each_block<F>(tile.scissor,
                    [&](int slot) { report(slot, queue_block<F, kSamples>(tile, visibility, slot, merger, queue)); });
  queue.fragment_count += merger.fragment_count();
}

/// Sorts what is visible by draw, so that each batch has one mesh and one material. Calls `report(slot, summary)` for
/// each block.
template <Lanes F, class Report>
void queue_fragments(const TileTriangles& tile, const Visibility& visibility, FragmentQueue& queue, Report report) {
  queue.entry_count = queue.fragment_count = 0;
  if (tile.masked_end == 0) {
    return for_each_block<F>(tile.scissor, [&](int slot) { report(slot, BlockSummary{.shows_background = true}); });
  }
  switch (tile.samples.count) {
    case 1: return queue_blocks<F, 1>(tile, visibility, queue, report);
    case 4: return queue_blocks<F, 4>(tile, visibility, queue, report);
    default: return queue_blocks<F, 8>(tile, visibility, queue, report);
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
  pad_batch<F>(batch, count);
  queue.lists[batch.draw] = lists;
  if ((lists.blocks & lists.singles) == FragmentQueue::kEnd) --queue.draw_count;
  return true;
}

}  // namespace TESSERA_ISA
}  // namespace tessera

#include <algorithm>

#include <tessera/renderer/cancelled.hpp>
#include <tessera/renderer/tile/progress.hpp>

namespace tessera {

void Progress::start() {
  caller_ = std::this_thread::get_id();
  pass_start_ = pass_end_ = 0;
  goal_ = 1;
  has_stopped_ = false;
  report(0);
}

void Progress::start_pass(int tiles, double share_of_rest) {
  pass_start_ = pass_end_;
  pass_end_ = std::min(pass_start_ + (goal_ - pass_start_) * share_of_rest, goal_);
  tiles_ = tiles;
  tiles_done_ = 0;
  report(pass_start_);
}

void Progress::count_tile() { report_tiles(++tiles_done_); }

bool Progress::goes_on() {
  if (callback_ && !has_stopped_) report_tiles(tiles_done_);
  return !has_stopped_;
}

void Progress::report_tiles(int done) {
  if (std::this_thread::get_id() != caller_) return;
  report(std::min(pass_start_ + (pass_end_ - pass_start_) * done / tiles_, pass_end_));
}

void Progress::finish() const {
  if (callback_) callback_(1);
}

void Progress::report(double share) {
  // 1 is kept for the end, since a view has more to do after its last tile.
  constexpr double kAlmostDone = 0.999;
  try {
    if (callback_ && !callback_(share * kAlmostDone)) throw Cancelled("the render was cancelled");
  } catch (...) {
    has_stopped_ = true;
    throw;
  }
}

}  // namespace tessera

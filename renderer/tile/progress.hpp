#pragma once

#include <atomic>
#include <functional>
#include <thread>
#include <utility>

namespace tessera {

/// Tells a program's callback how far a render has come. A render is a series of passes over tiles, and each pass takes
/// a share of the work that is left, so the number never falls.
class Progress {
 public:
  void set_callback(std::function<bool(double)> callback) { callback_ = std::move(callback); }
  bool is_wanted() const { return callback_ != nullptr; }

  /// Reports 0. Until `finish`, only the thread that called this reports.
  void start();
  /// The passes that follow end at this share of the render, and not at 1.
  void head_for(double goal) { goal_ = goal; }
  void start_pass(int tiles, double share_of_rest);
  /// Any thread may call this.
  void count_tile();
  /// For long work within a tile, from any thread. False once a report has thrown, so that the others stop too.
  bool goes_on();
  /// Reports 1.
  void finish() const;

 private:
  /// Throws Cancelled if the callback says so.
  void report(double share);
  void report_tiles(int done);

  std::function<bool(double)> callback_;
  std::thread::id caller_;
  double pass_start_ = 0, pass_end_ = 0, goal_ = 1;
  int tiles_ = 0;
  std::atomic<int> tiles_done_ = 0;
  std::atomic<bool> has_stopped_ = false;
};

}  // namespace tessera

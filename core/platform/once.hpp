#pragma once

#include <atomic>
#include <mutex>

namespace tessera {

/// Work that the first thread to need it does, while the others wait. If it throws, the next one tries again, which
/// std::call_once gets wrong on several systems.
class Once {
 public:
  bool is_done() const { return done_.load(std::memory_order_acquire); }

  /// Only while no thread uses it.
  void reset() { done_ = false; }

  template <class Work>
  void run(const Work& work) {
    if (is_done()) return;
    const std::lock_guard lock(mutex_);
    if (is_done()) return;
    work();
    done_.store(true, std::memory_order_release);
  }

 private:
  std::atomic<bool> done_ = false;
  std::mutex mutex_;
};

}  // namespace tessera

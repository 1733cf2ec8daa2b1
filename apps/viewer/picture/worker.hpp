#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace tessera::viewer {

/// A thread that does slow jobs in turn, so that the panels never wait.
class Worker {
 public:
  /// Runs on the window's thread, with what a job has made.
  using Reply = std::function<void()>;

  struct Job {
    /// Of the waiting jobs with one topic, only the last is done. Those with none are all done, even at the end.
    std::string topic;
    std::function<Reply()> work;
    std::function<void(const std::string& message)> on_error;  ///< Also runs on the window's thread.
  };

  Worker();
  ~Worker();

  void post(Job job);
  /// Runs the replies that have arrived, and returns whether there were any.
  bool deliver();
  bool is_busy();
  /// Returns when a reply has arrived or there is no work, or else after so long.
  void wait(double seconds);

 private:
  void run();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> jobs_;
  std::vector<Reply> replies_;
  bool working_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace tessera::viewer

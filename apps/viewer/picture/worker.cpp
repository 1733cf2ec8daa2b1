#include "viewer/picture/worker.hpp"

#include <utility>

#include "viewer/window/input.hpp"

namespace tessera::viewer {
namespace {

Worker::Reply attempt(const Worker::Job& job) {
  try {
    return job.work();
  } catch (const std::exception& error) {
    return [on_error = job.on_error, message = std::string(error.what())] { on_error(message); };
  }
}

}  // namespace

Worker::Worker() : thread_([this] { run(); }) {}

Worker::~Worker() {
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(jobs_, [](const Job& job) { return !job.topic.empty(); });
    stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Worker::post(Job job) {
  const std::lock_guard lock(mutex_);
  if (!job.topic.empty()) std::erase_if(jobs_, [&](const Job& waiting) { return waiting.topic == job.topic; });
  jobs_.push_back(std::move(job));
  changed_.notify_all();
}

bool Worker::deliver() {
  std::unique_lock lock(mutex_);
  const std::vector<Reply> replies = std::exchange(replies_, {});
  lock.unlock();
  for (const Reply& reply : replies) reply();
  return !replies.empty();
}

bool Worker::is_busy() {
  const std::lock_guard lock(mutex_);
  return working_ || !jobs_.empty();
}

void Worker::wait(double seconds) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::duration<double>(seconds),
                    [&] { return !replies_.empty() || (!working_ && jobs_.empty()); });
}

void Worker::run() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return stopping_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    working_ = true;
    lock.unlock();
    Reply reply = attempt(job);
    lock.lock();
    working_ = false;
    replies_.push_back(std::move(reply));
    changed_.notify_all();
    wake_up();
  }
}

}  // namespace tessera::viewer

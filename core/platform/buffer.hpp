#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>

namespace tessera {

/// With small pages, a lookup in a large texture would miss the address cache as often as the data cache.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// An array that is not cleared, so that its pages are first touched by the threads that fill them, or never.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) { reserve(size); }

  /// Growing loses the contents. The first `sparse` items stay in small pages, so that touching a few costs little.
  void reserve(std::size_t size, std::size_t sparse = 0) {
    if (size <= size_) return;
    items_.reset();
    size_ = 0;  // In case there is no memory.
    items_ = std::make_unique_for_overwrite<T[]>(size);
    size_ = size;
    prefer_huge_pages(items_.get() + sparse, (size - sparse) * sizeof(T));
  }

  std::size_t size() const { return size_; }
  T* data() { return items_.get(); }
  const T* data() const { return items_.get(); }
  T& operator[](std::size_t i) { return items_[i]; }
  const T& operator[](std::size_t i) const { return items_[i]; }

 private:
  std::unique_ptr<T[]> items_;
  std::size_t size_ = 0;
};

/// One large piece of plain data that starts as zeros. The system clears each page only when it is first touched.
template <class T>
class Zeroed {
 public:
  Zeroed() {
    void* start = memory_.get();
    if (start == nullptr) throw std::bad_alloc();
    std::size_t room = sizeof(T) + alignof(T);
    item_ = static_cast<T*>(std::align(alignof(T), sizeof(T), start, room));
  }

  T& operator*() const { return *item_; }
  T* operator->() const { return item_; }

 private:
  std::unique_ptr<void, void (*)(void*)> memory_{std::calloc(1, sizeof(T) + alignof(T)), std::free};
  T* item_;
};

}  // namespace tessera

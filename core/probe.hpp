#pragma once

#include <tessera/core/vector.hpp>

namespace tessera {

/// Internal. Receives the values that the stages name as they compute them. `explain` and the views are both recorders.
class Recorder {
 public:
  /// What follows concerns this pixel of the picture.
  virtual void pixel(int x, int y) = 0;
  /// What follows belongs to this stage. `subject` numbers its triangle, texture or light, or is -1.
  virtual void stage(const char* name, int subject) = 0;
  virtual void note(const char* name, const double* numbers, int count) = 0;

 protected:
  ~Recorder() = default;
};

inline namespace TESSERA_ISA {

/// The probe of every ordinary frame. It compiles away, and so does whatever is computed for it alone.
/// Only `note` and `stage` are public.
struct NoProbe {
  static constexpr bool kRecords = false;

  explicit NoProbe(Recorder* /*unused*/ = nullptr) {}
  static Recorder* recorder() { return nullptr; }
  void pixel(int /*x*/, int /*y*/) const {}
  void stage(const char* /*name*/, int /*subject*/ = -1) const {}
  template <class Value>
  void note(const char* /*name*/, const Value& /*value*/) const {}
};

/// Internal. Passes values to a Recorder. It works with `float` only, on batches of one pixel. Without a
/// recorder it drops its notes.
class RecordingProbe {
 public:
  static constexpr bool kRecords = true;

  explicit RecordingProbe(Recorder* recorder) : recorder_(recorder) {}
  Recorder* recorder() const { return recorder_; }
  void pixel(int x, int y) const {
    if (recorder_ != nullptr) recorder_->pixel(x, y);
  }
  void stage(const char* name, int subject = -1) const {
    if (recorder_ != nullptr) recorder_->stage(name, subject);
  }

  void note(const char* name, float value) const { record(name, value); }
  void note(const char* name, int value) const { record(name, value); }
  template <class T>
  void note(const char* name, const Vec2<T>& value) const {
    record(name, value.x, value.y);
  }
  template <class T>
  void note(const char* name, const Vec3<T>& value) const {
    record(name, value.x, value.y, value.z);
  }
  template <class T>
  void note(const char* name, const Vec4<T>& value) const {
    record(name, value.x, value.y, value.z, value.w);
  }

 private:
  template <class... Number>
  void record(const char* name, Number... number) const {
    const double numbers[] = {static_cast<double>(number)...};
    if (recorder_ != nullptr) recorder_->note(name, numbers, sizeof...(number));
  }

  Recorder* recorder_;
};

template <class P>
concept Probe = requires(const P probe) {
  probe.stage("name");
  probe.note("name", 1.0F);
};

}  // namespace TESSERA_ISA
}  // namespace tessera

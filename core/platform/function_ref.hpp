#pragma once

namespace tessera {

template <class Signature>
class FunctionRef;

/// A parameter that takes any callable, and unlike std::function never allocates. The callable must outlive it.
template <class... Arguments>
class FunctionRef<void(Arguments...)> {
 public:
  template <class Callable>
  FunctionRef(const Callable& callable)
      : callable_(&callable),
        call_([](const void* self, Arguments... arguments) { (*static_cast<const Callable*>(self))(arguments...); }) {}

  void operator()(Arguments... arguments) const { call_(callable_, arguments...); }

 private:
  const void* callable_;
  void (*call_)(const void* self, Arguments... arguments);
};

}  // namespace tessera

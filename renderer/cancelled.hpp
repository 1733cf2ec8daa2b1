#pragma once

#include <tessera/core/error.hpp>

namespace tessera {

/// A renderer's progress callback stopped the render.
class Cancelled : public Error {
 public:
  using Error::Error;
};

}  // namespace tessera

#pragma once

#include "common/exercises/grading.hpp"

namespace tessera::app {

/// The learner's picture beside the right one, enlarged, with a frame around the first difference.
ByteImage grade_picture(const Grade& grade, const ByteImage& right);

}  // namespace tessera::app

#pragma once

#include "common/exercises/exercise.hpp"
#include "common/textbook_job.hpp"

namespace tessera::app {

/// The picture that an exercise is graded on.
TextbookJob exercise_job(const Exercise& exercise);

}  // namespace tessera::app

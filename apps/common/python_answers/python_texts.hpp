#pragma once

namespace tessera::app {

/// course/exercises/solutions.py
const char* embedded_python_solutions();
/// answer_calls.py
const char* embedded_answer_script();

}  // namespace tessera::app

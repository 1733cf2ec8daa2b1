#pragma once

#include <cstddef>

// All that JavaScript sees of the engine. apps/web/module/binding.ts is the other side.
extern "C" {

/// A learner's step. It returns 0 if it failed to fill `result`.
using TesseraStep = int (*)(const float* inputs, float* result);

/// Room for an argument of the next call, or null if there is no memory. Slot 0 is for the request.
void* tessera_buffer(std::size_t slot, std::size_t size);

/// Takes the JSON text {"call": NAME, ...}, and gives {"result": ...} or {"error": {"kind", "message"}}.
/// The reply, and the bytes that it points to, last until the next call.
const char* tessera_call(const char* request, TesseraStep step);
}

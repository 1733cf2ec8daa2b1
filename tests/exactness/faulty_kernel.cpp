#include <cmath>

// One of each fault that check_objects.py must find, and one function that it must let pass.
namespace tessera {

float leaks_avx(float a, float b) { return a + b; }

namespace avx2 {

float confined(float a, float b) { return a + b; }
float fuses(float a, float b) { return __builtin_fmaf(a, b, a); }
float calls_libm(float a) { return std::sin(a); }

}  // namespace avx2
}  // namespace tessera

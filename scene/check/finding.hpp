#pragma once

#include <cstdint>
#include <string>

namespace tessera {

/// A note is unusual, but may well be meant. A warning is very likely a mistake.
enum class Severity : std::uint8_t { note, warning };

inline const char* severity_name(Severity severity) { return severity == Severity::note ? "note" : "warning"; }

/// A reason why a scene may look wrong.
struct Finding {
  std::string check;  ///< Which check found it, such as "partial-metal".
  Severity severity = Severity::note;
  std::string evidence;  ///< What was measured.
  std::string symptom;   ///< What that does to the picture.
  std::string cure;
  std::string material;  ///< Its name, or its number if it has none. Empty for a fault of the file.
  std::string mesh;      ///< Likewise. Empty unless the fault is in a mesh.
};

}  // namespace tessera

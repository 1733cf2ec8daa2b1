#pragma once

// All that a program needs to load or build a scene, draw it, ask about it and save it.

#include <tessera/core/error.hpp>
#include <tessera/core/image_files.hpp>
#include <tessera/renderer/brdf_probe.hpp>
#include <tessera/renderer/cameras.hpp>
#include <tessera/renderer/check.hpp>
#include <tessera/renderer/comparison.hpp>
#include <tessera/renderer/cost.hpp>
#include <tessera/renderer/default_rig.hpp>
#include <tessera/renderer/golden.hpp>
#include <tessera/renderer/renderer.hpp>
#include <tessera/renderer/scene_writer.hpp>
#include <tessera/renderer/settings_table.hpp>
#include <tessera/renderer/version.hpp>
#include <tessera/scene/build.hpp>
#include <tessera/scene/builtin/shapes.hpp>
#include <tessera/scene/load.hpp>
#include <tessera/shading/material_table.hpp>

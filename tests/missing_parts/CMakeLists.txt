# What the command line says in a build that lacks an optional part.
set(seeds ${PROJECT_SOURCE_DIR}/tests/fuzz/seeds)

# Further arguments are the command's words.
function(tessera_expect_refusal name part message)
  if(NOT TESSERA_WITH_${part})
    add_test(NAME MissingParts.${name} COMMAND tessera_cli ${ARGN})
    set_tests_properties(MissingParts.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${message}.*TESSERA_WITH_${part}")
  endif()
endfunction()

tessera_expect_refusal(DracoMesh DRACO "draco.glb: .*built without Draco" render ${seeds}/gltf/draco.glb --hash)
tessera_expect_refusal(ReadingExr OPENEXR "ball.exr: .*built without OpenEXR"
  render builtin:triangle --size=8x8 --env=${seeds}/float_image/ball.exr --hash)
tessera_expect_refusal(WritingExr OPENEXR "a.exr: .*built without OpenEXR"
  render builtin:triangle --size=8x8 --env=none -o a.exr)
tessera_expect_refusal(ReadingWebp WEBP "lossy.webp: .*built without libwebp"
  render builtin:triangle --size=8x8 --env=${seeds}/texture/lossy.webp --hash)
tessera_expect_refusal(Viewer VIEWER "cannot start the viewer .*built without it" view builtin:triangle)

#include <sstream>

#include <nlohmann/json.hpp>

#include <tessera/core/isa.hpp>

#include "command_line.hpp"

namespace tessera {
namespace {

const std::string kExamples = TESSERA_SOURCE_DIR "/examples/";
const std::string kStart = "#include <tessera/shading/define_shader.hpp>\nusing namespace tessera;\n";

class ShaderFlag : public CommandLine {
 protected:
  /// A struct with one member template, and its TESSERA_DEFINE_SHADER.
  static std::string shader(const std::string& name, const std::string& member) {
    return fmt::format("struct S{0} {{ template <Lanes F, Probe P> {1} }};\nTESSERA_DEFINE_SHADER({0}, S{0});\n", name,
                       member);
  }
  static std::string surface(const std::string& name, const std::string& body) {
    return shader(name, "static void surface(SurfacePoint<F>& point, const float* parameters, P probe) {" + body + "}");
  }

  /// One lane compiles much sooner than many.
  void expect_failure(const std::string& code, const std::string& cause, const std::string& isa = "scalar") const {
    write_file(path("my.cpp"), kStart + code);
    const Outcome outcome = run("render builtin:sphere -o out.png --shader my.cpp --isa " + isa + kQuick);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(holds(outcome.err, cause)) << outcome.err;
    EXPECT_EQ(files(), Names{"my.cpp"});
  }
};

TEST_F(ShaderFlag, AFileGivesTheFrozenPixelsOfTheSameShaderInAProgram) {
  std::istringstream lines(std::string(as_text(read_file(TESSERA_SOURCE_DIR "/tests/exactness/shader_goldens.txt"))));
  std::string line;
  while (std::getline(lines, line) && !holds(line, "--shader=toon")) {
  }
  ASSERT_TRUE(holds(line, "--shader=toon"));
  // As an editor on Windows saves it.
  std::string text = "\xEF\xBB\xBF";
  for (const Bytes bytes = read_file(kExamples + "toon_shader.cpp"); const char c : as_text(bytes)) {
    text += c == '\n' ? "\r\n" : std::string(1, c);
  }
  write_file(path("my toon"), text);
  line.replace(line.find("=toon"), 5, "='my toon'");
  const std::size_t space = line.find(' ');
  EXPECT_EQ(succeed("render --hash" + line.substr(space)), line.substr(0, space) + "\n");
}

TEST_F(ShaderFlag, EachMaterialTakesTheFlagsAfterItsShader) {
  write_file(path("two.toml"),
             "version = 1\n[[model]]\nsource = 'builtin:sphere'\nmaterial = 'a'\n"
             "[[model]]\nsource = 'builtin:cube'\nmaterial = 'b'\nposition = [9, 0, 0]\n[material.a]\n[material.b]\n");
  write_file(path("my.cpp"), kStart + surface("other", "") + surface("told", "probe.note(\"mine\", parameters[1]);"));
  const std::string story = draw(
      "explain two.toml --pixel 24,16 --eye 0,0,5 --target 0,0,0 --isa scalar --shader-parameters 1,2 --shader "
      "my.cpp:told --shader-material b --shader my.cpp:told --shader-material a --shader-parameters -3,4.5 --json");
  bool is_told = false;
  for (const nlohmann::json parsed = nlohmann::json::parse(story); const auto& stage : parsed["stages"]) {
    is_told |= stage["name"] == "shader" && stage["values"]["mine"] == 4.5;
  }
  EXPECT_TRUE(is_told) << story;
}

TEST_F(ShaderFlag, AMisdeclaredFunctionIsToldItsDeclaration) {
  const std::string brdf = "Reflection<F> brdf(const ShadingPoint<F>&, const Incidence<F>&, ";
  expect_failure(
      shader("a", "static " + brdf +
                      "float*, P) { return {}; }\n"
                      "template <Lanes F, Probe P> static void surface(SurfacePoint<F>&, const float*, P) {}"),
      "static Reflection<F> brdf(const ShadingPoint<F>& point, const Incidence<F>& light, const float*");
  expect_failure(shader("a", "static void surface(SurfacePoint<F>, const float*, P) {}"),
                 "surface(SurfacePoint<F>& point");
  expect_failure(shader("a", "void vertex(VertexPoint<F>&, const float*, P) {}"), "static void vertex(VertexPoint<F>&");
}

TEST_F(ShaderFlag, AnIfOnLanesIsToldOfSelect) {
  if (supported_isas().size() == 1) GTEST_SKIP() << "skipped: this CPU has one lane";
  expect_failure(surface("a", "if (point.uv.x > 0.5F) point.metallic = 1;"), "select(condition, a, b)", "auto");
}

TEST_F(ShaderFlag, AShaderThatCrashesIsAnError) {
  expect_failure(surface("a", "__builtin_trap();"), "the shader in my.cpp crashed");
}

TEST_F(ShaderFlag, AFileMustSayWhichShaderIsMeant) {
  expect_failure(surface("a", "") + surface("b", ""), "defines a, b; pick one as in --shader my.cpp:a");
  expect_failure("", "TESSERA_DEFINE_SHADER");
}

TEST_F(ShaderFlag, BadFlagsAreRefusedBeforeCompiling) {
  expect_refusal("render builtin:cube --shader gone.cpp", "gone.cpp");
  expect_refusal("render builtin:cube --shader-parameters 1", "needs --shader");
  expect_refusal("render builtin:cube --shader a.cpp --shader b.cpp", "--shader-material");
  expect_refusal("render builtin:cube --shader a.cpp --shader-parameters 1 --shader-parameters 2", "twice");
  for (const std::string numbers :
       {"1,x", "1,,2", "nan", "1e99", "'1 2'", "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17"}) {
    expect_refusal("render builtin:cube --shader a.cpp --shader-parameters " + numbers, "up to 16 numbers");
  }
}

}  // namespace
}  // namespace tessera

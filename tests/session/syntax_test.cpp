#include "app/ui/syntax.hpp"

#include <gmock/gmock.h>

#include "cpu/engines.hpp"
#include "gpu/gpu.hpp"

namespace warplife::ui {
namespace {

using enum Syntax;

TEST(Syntax, ColoursCuda) {
  EXPECT_EQ(cpp_lines("__global__ void f(int x2) { g(1'000, \"a\\\"//\"); }  // int é\r\n"),
            (std::vector<CodeLine>{{{"__global__", gpu},
                                    {" "},
                                    {"void", keyword},
                                    {" f("},
                                    {"int", keyword},
                                    {" x2) { g("},
                                    {"1'000", literal},
                                    {", "},
                                    {"\"a\\\"//\"", literal},
                                    {"); }  "},
                                    {"// int é", comment}}}));
}

TEST(Syntax, ACommentRunsOverLinesAndAStrayQuoteDoesNot) {
  EXPECT_EQ(cpp_lines("/* a\n\nb */ \"c\n  #if\n/* d"),
            (std::vector<CodeLine>{{{"/* a", comment}},
                                   {},
                                   {{"b */", comment}, {" "}, {"\"c", literal}},
                                   {{"  "}, {"#if", directive}},
                                   {{"/* d", comment}}}));
}

TEST(Syntax, ColoursPtx) {
  EXPECT_EQ(ptx_lines(".reg .b32 %r1;\n\tld.global.u32 %r1, [%rd2+4];\n\tret;"),
            (std::vector<CodeLine>{
                {{".reg", directive}, {" "}, {".b32", directive}, {" %r1;"}},
                {{"\t"}, {"ld.global.u32", gpu}, {" %r1, [%rd2+"}, {"4", literal}, {"];"}},
                {{"\t"}, {"ret", keyword}, {";"}}}));
}

TEST(Syntax, OpensAtTheKernel) {
  EXPECT_EQ(opening_line(cpp_lines("// __global__\n#include <a>\nint f();\n\n// Why.\n"
                                   "template <int n>\n__global__ void k();")),
            4);
  EXPECT_EQ(opening_line(cpp_lines("// A.\n#include <a>\n\nnamespace b {\n\n// F.\nint f();")), 5);
  EXPECT_EQ(opening_line(ptx_lines(".func f()\n\n.visible .entry step(")), 2);
  EXPECT_EQ(opening_line(cpp_lines("")), 0);
}

TEST(Syntax, EveryEnginesSourceIsShownWholeAndOpensPastItsIncludes) {
  for (const EngineTable& table : {cpu::engines(), warplife::gpu::engines()}) {
    for (const EngineInfo& info : table) {
      EXPECT_FALSE(info.sources.empty()) << info.name;
      for (const SourceFile& file : info.sources) {
        const std::vector<CodeLine> lines = cpp_lines(file.text);
        const size_t opening = opening_line(lines);
        std::string shown;
        for (size_t index = 0; index < lines.size(); ++index) {
          if (index == opening) {
            EXPECT_THAT(shown, testing::HasSubstr("\n#")) << file.path;
          }
          for (const Token& token : lines[index]) shown += token.text;
          shown += '\n';
        }
        EXPECT_EQ(shown, file.text) << file.path;
      }
    }
  }
}

}  // namespace
}  // namespace warplife::ui

#include <gif_lib.h>
#include <gtest/gtest.h>
#include <png.h>
#include <sys/resource.h>

#include <csignal>
#include <random>
#include <sstream>

#include "core/base/atomic_file.hpp"
#include "core/base/text.hpp"
#include "core/formats/formats.hpp"
#include "core/images/gif.hpp"
#include "core/life/rules/text.hpp"
#include "tests/formats/as_tree.hpp"
#include "tests/formats/refusal.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// Cropped to its live cells, as the readers leave a pattern.
Pattern random_pattern(std::mt19937_64& random) {
  const auto below = [&](int64_t limit) { return static_cast<int64_t>(random() % limit); };
  const double density = std::array{0.0, 0.001, 0.05, 0.5, 0.97, 1.0}[below(6)];
  const Bitmap soup = soup_bitmap({1 + below(300), 1 + below(40)}, {density, random()});
  Pattern pattern{.cells = Cells(soup).trimmed(),
                  .rule = parse_rule(named_rules()[below(std::ssize(named_rules()))].text),
                  .generation = (Int(below(1000)) << below(1010)) + below(2)};
  const auto anywhere = [&]() -> Int {
    return (Int(below(2001) - 1000) << below(2) * below(1000)) + below(99);
  };
  if (below(2) == 0) {
    pattern.cells =
        pattern.cells.blended(pattern.cells.moved({below(900), below(900)}), Blend::add);
  }
  pattern.cells = pattern.cells.moved({anywhere(), anywhere()}).trimmed();
  if (below(2) == 0) {
    pattern.grid = {{1 + below(999), 1 + below(999)}, static_cast<Edges>(below(3))};
  }
  if (below(2) == 0) pattern.description = {"A name", "An author", {"x = 1, y = 1", "", " 3o!"}};
  return pattern;
}

std::ptrdiff_t count_files(const ScratchFolder& folder) {
  return std::distance(fs::directory_iterator(folder.path()), {});
}

TEST(Writing, RleAndMacrocellKeepEverything) {
  const ScratchFolder folder;
  std::mt19937_64 random(1);
  for (int round = 0; round < 60; ++round) {
    const Pattern pattern = random_pattern(random);
    for (const char* name : {"a.rle", "a.rle.gz", "a.mc", "A.MC.GZ"}) {
      EXPECT_TRUE(save_pattern(pattern, folder / name).empty());
      const LoadedPattern loaded = load_pattern(folder / name);
      ASSERT_TRUE(loaded.pattern == pattern) << name << "\n" << to_rle(pattern);
      EXPECT_TRUE(loaded.warnings.empty());
    }
  }
  EXPECT_TRUE(contents_of(folder / "a.rle.gz").starts_with("\x1F\x8B"));
}

TEST(Writing, PlaintextKeepsCellsAndComments) {
  const ScratchFolder folder;
  std::mt19937_64 random(2);
  for (int round = 0; round < 40; ++round) {
    const Pattern pattern = random_pattern(random);
    for (const char* name : {"a.cells", "a.cells.gz"}) {
      save_pattern(pattern, folder / name);
      const Pattern loaded = load_pattern(folder / name).pattern;
      ASSERT_EQ(loaded.cells.bitmap(), pattern.cells.bitmap());
      EXPECT_EQ(loaded.description, pattern.description);
    }
  }
}

TEST(Writing, PngHasABlackPixelForEachLiveCell) {
  const ScratchFolder folder;
  std::mt19937_64 random(3);
  for (int round = 0; round < 20; ++round) {
    const Pattern pattern{.cells = random_pattern(random).cells};
    save_pattern(pattern, folder / "a.png");
    png_image png{.version = PNG_IMAGE_VERSION};
    ASSERT_TRUE(png_image_begin_read_from_file(&png, (folder / "a.png").c_str()));
    ASSERT_EQ(png.format, PNG_FORMAT_GRAY);
    Bitmap black({png.width, png.height});
    std::vector<uint8_t> grey(black.size().cells());
    ASSERT_TRUE(png_image_finish_read(&png, nullptr, grey.data(), 0, nullptr));
    for (int64_t i = 0; i < std::ssize(grey); ++i) {
      black.set({i % png.width, i / png.width}, grey[i] == 0);
    }
    EXPECT_EQ(black, pattern.cells.population() == 0 ? picture(".") : pattern.cells.bitmap());
  }
}

TEST(Writing, RleIsAsGollyWritesIt) {
  const Pattern pattern{.cells = Cells(picture(".o../..../..../ooo./...."), {-1, 2}),
                        .rule = Rule(),
                        .grid = Grid{{9, 20}, Edges::clamp},
                        .generation = 7,
                        .description = {.name = "Two\nlines"}};
  EXPECT_EQ(to_rle(pattern),
            "#CXRLE Pos=-1,2 Gen=7\n#N Two\n#C lines\n#C warplife format 1: edges = clamp\n"
            "x = 4, y = 5, rule = B3/S23:P9,20\nbo3$3o!\n");
}

TEST(Writing, LongRleWrapsAtSeventyColumnsBetweenItems) {
  const Cells soup(soup_bitmap({2000, 1500}, {.density = 0.2}));
  const std::string text = to_rle({.cells = soup});
  ASSERT_GT(text.size(), 1 << 20);
  std::istringstream lines(text.substr(text.find('\n', text.find("x =")) + 1));
  for (std::string line; std::getline(lines, line);) {
    ASSERT_LE(line.size(), 70);
    ASSERT_FALSE(is_digit(line.back()));
  }
  EXPECT_TRUE(parse_pattern(text).pattern.cells == soup);
}

TEST(Writing, AFormatSaysWhatItCannotHold) {
  const ScratchFolder folder;
  Pattern pattern{.cells = Cells(picture("ooo"), {-1, 0}), .rule = Rule()};
  EXPECT_TRUE(save_pattern(pattern, folder / "a.cells").empty());
  pattern = {pattern.cells.moved({5, 5}), true, parse_rule("Seeds"), Grid{{50, 50}}, 3};
  EXPECT_EQ(save_pattern(pattern, folder / "a.cells"),
            std::vector<std::string>{"a .cells file cannot hold the rule, the bounded grid, the "
                                     "position or the generation; .rle keeps everything"});
  pattern = {.cells = Cells(Bitmap({3'000'000, 1})), .positioned = false};
  EXPECT_NE(save_pattern(pattern, folder / "a.png").at(0).find("a pixel is 4x4"),
            std::string::npos);
  EXPECT_TRUE(refuses([&] { check_save_path(folder / "a.txt"); }, ".rle"));
  EXPECT_TRUE(refuses([&] { check_save_path(folder / "no/a.rle"); }, "No such file"));
}

TEST(Gzip, DamageIsRefused) {
  const ScratchFolder folder;
  save_pattern({.cells = Cells(soup_bitmap({99, 99}, {}))}, folder / "a.rle.gz");
  std::string bytes = contents_of(folder / "a.rle.gz");
  const auto load = [&](std::string_view file) { load_pattern(folder.write("b", file)); };
  EXPECT_TRUE(refuses([&] { load(bytes.substr(0, bytes.size() / 2)); }, "cut short"));
  bytes[bytes.size() - 6] ^= 1;
  EXPECT_TRUE(refuses([&] { load(bytes); }, "damaged"));
}

TEST(AtomicFile, AFullDiskLeavesTheOldFileWhole) {
  const ScratchFolder folder;
  const fs::path file = folder.write("a", "old");
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tight{100, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const auto result = refuses([&] { write_atomically(file, std::string(200, 'x')); }, "too large");
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_TRUE(result);
  EXPECT_EQ(contents_of(file), "old");
  EXPECT_EQ(count_files(folder), 1);
}

TEST(AtomicFile, AKillLeavesTheOldFileWhole) {
  const ScratchFolder folder;
  const fs::path file = folder.write("a", "old");
  const auto die_halfway = [](const ByteSink& sink) {
    sink(std::string(1 << 20, 'x'));
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(write_atomically(file, die_halfway), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(contents_of(file), "old");
}

TEST(AtomicFile, KeepsLinksAndPermissions) {
  const ScratchFolder folder;
  const fs::path file = folder.write("a", "old");
  const fs::perms private_to_owner = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(file, private_to_owner);
  fs::create_symlink("a", folder / "link");
  write_atomically(folder / "link", "new");
  EXPECT_EQ(contents_of(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), private_to_owner);
  EXPECT_EQ(count_files(folder), 2);
}

TEST(Gif, FramesComeBackWithTheirColoursAndDelays) {
  const Size size{40, 30};
  std::vector<Image> frames(3, {.size = size});
  for (int i = 0; i < size.cells(); ++i) {
    const auto shade = [i](int step, int count) { return static_cast<uint8_t>(i / step % count); };
    frames[0].pixels.insert(frames[0].pixels.end(), {9, 9, 9});
    frames[1].pixels.insert(frames[1].pixels.end(), {shade(1, 256), 0, 200});
    frames[2].pixels.insert(frames[2].pixels.end(), {shade(1, 40), shade(40, 30), 0});
  }
  GifEncoder encoder(size);
  for (const Image& frame : frames) encoder.add_frame(frame, 50ms);
  EXPECT_THROW(encoder.add_frame({.size = {1, 1}, .pixels = {0, 0, 0}}, 50ms), Error);
  const ScratchFolder folder;
  GifFileType* gif =
      DGifOpenFileName(folder.write("a.gif", std::move(encoder).finish()).c_str(), nullptr);
  ASSERT_NE(gif, nullptr);
  ASSERT_EQ(DGifSlurp(gif), GIF_OK);
  ASSERT_EQ((std::array{gif->SWidth, gif->SHeight, gif->ImageCount}), (std::array{40, 30, 3}));
  for (int frame = 0; frame < 3; ++frame) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, frame, &control);
    EXPECT_EQ(control.DelayTime, 5);
    // The last frame has 1200 colours, so near ones are merged.
    const int tolerance = frame == 2 ? 3 : 0;
    const SavedImage& saved = gif->SavedImages[frame];
    for (int i = 0; i < size.cells(); ++i) {
      const GifColorType colour = saved.ImageDesc.ColorMap->Colors[saved.RasterBits[i]];
      ASSERT_NEAR(colour.Red, frames[frame].pixels[3 * i], tolerance);
      ASSERT_NEAR(colour.Green, frames[frame].pixels[3 * i + 1], tolerance);
      ASSERT_NEAR(colour.Blue, frames[frame].pixels[3 * i + 2], tolerance);
    }
  }
  DGifCloseFile(gif, nullptr);
  EXPECT_THROW(GifEncoder(size).finish(), Error);
  EXPECT_THROW(GifEncoder({70'000, 1}), Error);
}

TEST(Writing, AScaledPngIsBlackWhereAnyCellLives) {
  const ScratchFolder folder;
  Bitmap cells({1'000'003, 5});
  Bitmap expected({500'002, 3});
  for (const Point cell : {Point{0, 1}, {7, 2}, {129, 3}, {1'000'002, 4}}) {
    cells.set(cell);
    expected.set({cell.x / 2, cell.y / 2});
  }
  const Cells dense(cells, {-77, 13});
  for (const Cells& held : {dense, as_tree(dense, {5, 3})}) {
    save_pattern({.cells = held}, folder / "a.png");
    EXPECT_TRUE(load_pattern(folder / "a.png").pattern.cells.bitmap() == expected);
  }
}

TEST(Writing, RleCarriesOnFromBandToBand) {
  Bitmap cells({1 << 20, 30});
  for (const int64_t y : {0, 3, 4, 5, 19, 29}) cells.set({y * 1000, y});
  cells.set({(1 << 20) - 1, 7});
  EXPECT_TRUE(parse_pattern(to_rle({.cells = Cells(cells)})).pattern.cells.bitmap() == cells);
}

}  // namespace
}  // namespace warplife

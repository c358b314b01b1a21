// `warplife record`, judged by decoding what it writes.
#include <gif_lib.h>
#include <gmock/gmock.h>

#include <csignal>
#include <numeric>
#include <thread>

#include "app/recording/recorder.hpp"
#include "app/recording/video.hpp"
#include "core/formats/formats.hpp"
#include "core/life/state_looks.hpp"
#include "cpu/engines.hpp"
#include "tests/commands/invoke.hpp"
#include "tests/support/oracle.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Words = std::vector<std::string>;

constexpr const char* glider = "xq4_153";
constexpr const char* pulsar = WARPLIFE_SOURCE_DIR "/assets/patterns/oscillators/pulsar.rle";
constexpr const char* gun = WARPLIFE_SOURCE_DIR "/assets/patterns/guns/gosper-glider-gun.rle";

struct Gif {
  Size size;
  std::vector<std::vector<uint32_t>> frames;  // 0xRRGGBB
  std::vector<int> delays;

  // Where the middle of a square of `scale` pixels is not the background.
  Cells cells(size_t frame, int64_t scale) const {
    Bitmap bitmap({size.width / scale, size.height / scale});
    for (int64_t y = 0; y < bitmap.size().height; ++y) {
      for (int64_t x = 0; x < bitmap.size().width; ++x) {
        const int64_t middle = (y * scale + scale / 2) * size.width + x * scale + scale / 2;
        bitmap.set({x, y}, frames[frame][middle] != frames[frame][0]);
      }
    }
    return Cells(bitmap).trimmed();
  }
};

Gif decoded(const fs::path& path) {
  GifFileType* file = DGifOpenFileName(path.c_str(), nullptr);
  if (file == nullptr || DGifSlurp(file) != GIF_OK) throw Error("not a whole GIF");
  Gif gif{.size = {file->SWidth, file->SHeight}};
  for (int index = 0; index < file->ImageCount; ++index) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(file, index, &control);
    gif.delays.push_back(control.DelayTime);
    const SavedImage& saved = file->SavedImages[index];
    std::vector<uint32_t>& frame = gif.frames.emplace_back(gif.size.cells());
    for (size_t pixel = 0; pixel < frame.size(); ++pixel) {
      const GifColorType colour = saved.ImageDesc.ColorMap->Colors[saved.RasterBits[pixel]];
      frame[pixel] = colour.Red << 16 | colour.Green << 8 | colour.Blue;
    }
  }
  DGifCloseFile(file, nullptr);
  return gif;
}

class Record : public testing::Test {
 protected:
  // In the folder, and with only this PATH if one is given.
  Words command(const Words& arguments, const std::string& path = "") const {
    Words words = {"env", "--default-signal", "-C", folder.path()};
    if (!path.empty()) words.push_back("PATH=" + path);
    words.insert(words.end(), {WARPLIFE_PROGRAM, "record"});
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
  }

  Gif gif_of(Words arguments) const {
    arguments.insert(arguments.end(), {"--output", "a.gif"});
    const Finished finished = Process(command(arguments)).wait();
    EXPECT_EQ(finished.status, 0) << finished.err;
    return decoded(folder / "a.gif");
  }

  // Returns a PATH on which this script is ffmpeg.
  std::string fake_ffmpeg(const std::string& script) const {
    fs::permissions(tools.write("ffmpeg", "#!/bin/sh\n" + script + "\n"), fs::perms::owner_all);
    return tools.path().string() + ":" + std::getenv("PATH");
  }

  // The folder holds this file alone, and it is as it was.
  void expect_only_old(const std::string& name) const {
    EXPECT_EQ(contents_of(folder / name), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
  }

  ScratchFolder folder;
  ScratchFolder tools;
};

TEST_F(Record, TakesARuleAGridAndAFrameRate) {
  folder.write("row.rle", "3o!");
  const Gif gif = gif_of({"row.rle", "--generations", "2", "--scale", "4", "--fps", "50", "--rule",
                          "B/S012", "--edges", "dead", "--size", "9"});
  EXPECT_THAT(gif.delays, testing::ElementsAre(2, 2));
  EXPECT_EQ(gif.cells(1, 4).bitmap(), picture("ooo"));

  // On a board one cell high, a blinker has no room to turn.
  const Gif squeezed =
      gif_of({"row.rle", "--generations", "2", "--scale", "4", "--edges", "dead", "--size", "9x1"});
  EXPECT_EQ(squeezed.cells(1, 4).bitmap(), picture("o"));
}

TEST_F(Record, StatesHaveTheirColours) {
  const auto file = folder.write("ages.rle", "x = 3, y = 1, rule = 345/2/4\nABC!");
  const std::vector<uint32_t> colours = state_colours(*load_pattern(file).pattern.rule);
  const Gif gif = gif_of({file, "--generations", "1", "--scale", "1"});
  EXPECT_THAT(std::span(gif.frames.at(0)).subspan(2 * gif.size.width + 2, 3),
              testing::ElementsAre(colours[1], colours[2], colours[3]));
}

TEST_F(Record, EachFrameIsItsGenerationInOnePlace) {
  const Cells start = load_pattern(gun).pattern.cells;
  for (const int scale : {1, 3, 9}) {
    const Gif gif =
        gif_of({gun, "--generations", "100", "--step", "7", "--scale", std::to_string(scale)});
    ASSERT_EQ(gif.frames.size(), 15);
    const Place shift = gif.cells(0, scale).frame().corner() - start.frame().corner();
    Box all;
    for (int frame = 0; frame < 15; ++frame) {
      const Cells expected = oracle_on_plane(start, Rule(), 7 * frame).moved(shift);
      EXPECT_EQ(gif.cells(frame, scale), expected) << frame;
      all = enclosing(all, expected.frame());
    }
    EXPECT_EQ(all.grown(2), Box(0, 0, gif.size.width / scale, gif.size.height / scale));
  }
}

TEST_F(Record, APeriodLoopsWithoutARepeatedFrame) {
  const Gif period = gif_of({pulsar, "--generations", "3"});
  EXPECT_THAT(contents_of(folder / "a.gif"), HasSubstr("NETSCAPE2.0"));
  ASSERT_EQ(period.frames.size(), 3);
  EXPECT_TRUE(period.frames[2] != period.frames[0]);
  EXPECT_TRUE(gif_of({pulsar, "--generations", "4"}).frames.at(3) == period.frames[0]);
  EXPECT_EQ(gif_of({"xs4_33", "--generations", "6"}).frames.size(), 6);
}

TEST_F(Record, FollowsAShipAnyDistance) {
  const Cells start = load_pattern(glider).pattern.cells;
  const Gif near = gif_of({glider, "--generations", "40", "--follow", "--scale", "2"});
  ASSERT_EQ(near.size, (Size{14, 14}));
  for (int frame = 0; frame < 40; ++frame) {
    EXPECT_EQ(near.cells(frame, 2), Cells(oracle_on_plane(start, Rule(), frame).bitmap(), {2, 2}));
  }
  const Gif far =
      gif_of({glider, "--generations", "2^100", "--step", "2^98", "--follow", "--scale", "2"});
  EXPECT_THAT(far.frames, testing::AllOf(testing::SizeIs(4), testing::Each(near.frames[0])));
}

TEST_F(Record, KeepsTheFilesRuleAndGrid) {
  const Bitmap soup = soup_bitmap({12, 10}, {.density = 0.4, .seed = 3});
  Pattern pattern = parse_pattern("x = 0, y = 0, rule = B36/S23:T12,10\n!").pattern;
  pattern.cells = Cells(soup, {-6, -5});
  pattern.positioned = true;
  save_pattern(pattern, folder / "torus.rle");
  const Gif gif = gif_of({"torus.rle", "--generations", "9", "--scale", "1"});
  EXPECT_EQ(gif.cells(8, 1).bitmap(),
            Cells(oracle(soup, Edges::torus, *pattern.rule, 8)).trimmed().bitmap());
}

TEST_F(Record, DelaysAddUpToTheLength) {
  const Gif gif = gif_of({glider, "--generations", "300", "--follow"});
  EXPECT_EQ(std::reduce(gif.delays.begin(), gif.delays.end()), 1000);
  EXPECT_THAT(gif.delays, testing::Each(testing::AnyOf(3, 4)));
}

TEST_F(Record, TakesAPaletteByItsName) {
  for (const char* name : {"green-on-white", "Green on White"}) {
    EXPECT_EQ(gif_of({glider, "--generations", "1", "--palette", name}).frames[0][0], 0xFFFFFF);
  }
}

TEST_F(Record, ZoomsOutUnlessGivenAScale) {
  const std::string far = tools.write("far.rle", "3o1000000b3o!");
  const Gif gif = gif_of({far, "--generations", "2"});
  EXPECT_LE(gif.size.width, 2052);
  EXPECT_GT(gif.cells(0, 1).frame().width, 1024);

  folder.write("a.gif", "old");
  const Finished refused =
      Process(command({far, "--generations", "2", "--scale", "1", "--output", "a.gif"})).wait();
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("at least 1,000,010x5 pixels"));
  expect_only_old("a.gif");
}

TEST_F(Record, RefusesWithTheCause) {
  const std::string empty = tools.write("empty.rle", "x = 0, y = 0\n!");
  const std::vector<std::tuple<Words, int, std::string>> cases = {
      {{glider, "--generations", "0", "--output", "a.gif"}, 2, "at least 1 generation"},
      {{glider, "--generations", "4", "--step", "0", "--output", "a.gif"}, 2, "the step"},
      {{glider, "--generations", "4", "--scale", "0", "--output", "a.gif"}, 2, "--scale"},
      {{glider, "--generations", "4", "--palette", "x", "--output", "a.gif"}, 2, "aurora"},
      {{glider, "--generations", "2^40", "--output", "a.gif"}, 2, "larger step"},
      {{glider, "--generations", "4"}, 2, "--output"},
      {{glider, "--generations", "4", "--output", "a.png"}, 1, ".gif, .mp4 or .webm"},
      {{glider, "--generations", "4", "--output", "gone/a.gif"}, 1, "cannot write gone/a.gif"},
      {{glider, "--generations", "4", "--output", "a.mp4"}, 1, "need ffmpeg"},
      {{empty, "--generations", "4", "--output", "a.gif"}, 1, "no live cells"}};
  for (const auto& [arguments, status, cause] : cases) {
    const Finished finished = Process(command(arguments, tools.path())).wait();
    EXPECT_EQ(finished.status, status) << cause;
    EXPECT_THAT(finished.err, HasSubstr(cause));
  }
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST_F(Record, AStopAtAnyPointLeavesTheOldFile) {
  const EngineTable engines = cpu::engines();
  for (const double when : {0.0, 0.5, 1.0}) {
    std::stop_source source;
    const RecordingHost host{engines, {}, source.get_token(), [&](double done) {
                               if (done >= when) source.request_stop();
                             }};
    EXPECT_THROW(record(load_pattern(glider).pattern, {.generations = 20},
                        folder.write("a.gif", "old"), host),
                 RecordingStopped);
    expect_only_old("a.gif");
  }
}

TEST_F(Record, FfmpegGetsEveryFrameAndNoNameOfTheUsers) {
  const std::string path = fake_ffmpeg("echo \"$@\"; wc -c");
  for (const std::string name : {"-y.mp4", "pipe:1.webm", "$(touch b); %d.MP4"}) {
    const Words arguments = {pulsar, "--generations", "3", "--scale", "1", "--output=" + name};
    const Finished finished = Process(command(arguments, path)).wait();
    ASSERT_EQ(finished.status, 0) << finished.err;
    const std::string seen = contents_of(folder / name);
    EXPECT_THAT(seen, HasSubstr("-video_size 19x19"));
    EXPECT_THAT(seen, HasSubstr(name.ends_with("webm") ? "-f webm" : "-f mp4"));
    EXPECT_THAT(seen, testing::EndsWith(fmt::format("\n{}\n", 3 * 19 * 19 * 3)));
    EXPECT_THAT(seen, testing::Not(HasSubstr(name)));
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 3);
}

TEST_F(Record, AFailureOfFfmpegLeavesTheOldFile) {
  folder.write("a.mp4", "old");
  for (const auto& [script, cause] :
       {std::pair("echo part; echo Unknown encoder >&2; exit 1", "Unknown encoder"),
        {"echo part", "without making the whole video"},
        {"cat >/dev/null", "without making the whole video"},
        {"wc -c; echo No space left on device >&2", "No space left"},
        {"wc -c; kill -9 $$", "Killed"}}) {
    const Words arguments = {gun, "--generations", "30", "--output", "a.mp4"};
    const Finished finished = Process(command(arguments, fake_ffmpeg(script))).wait();
    EXPECT_EQ(finished.status, 1) << script;
    EXPECT_THAT(finished.err, HasSubstr(cause));
    expect_only_old("a.mp4");
  }
}

TEST_F(Record, CtrlCEndsEvenAStuckFfmpeg) {
  folder.write("a.webm", "old");
  const fs::path started = tools / "started";
  Process process(command({gun, "--generations", "300", "--output", "a.webm"},
                          fake_ffmpeg("touch '" + started.string() + "'; exec sleep 1000")));
  while (process.running() && !fs::exists(started)) std::this_thread::sleep_for(Seconds(0.01));
  kill(process.id(), SIGINT);
  const Finished finished = process.wait();
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("interrupted; nothing was written"));
  expect_only_old("a.webm");
}

TEST_F(Record, TheRealFfmpegMakesAVideoOfEveryFrame) {
  try {
    require_ffmpeg();
  } catch (const Error& missing) {
    GTEST_SKIP() << missing.what();
  }
  const Cells start = load_pattern(pulsar).pattern.cells;
  for (const std::string name : {"a.mp4", "a.webm"}) {
    const Words arguments = {pulsar, "--generations", "6", "--scale", "7", "--output", name};
    const Finished finished = Process(command(arguments)).wait();
    ASSERT_EQ(finished.status, 0) << finished.err;
    const std::string greys =
        Process({"ffmpeg", "-i", folder / name, "-f", "rawvideo", "-pix_fmt", "gray", "-"})
            .wait()
            .out;
    constexpr int side = 19 * 7 + 1;
    ASSERT_EQ(greys.size(), 6 * side * side) << name;
    for (int frame = 0; frame < 6; ++frame) {
      Bitmap seen({19, 19});
      for (int cell = 0; cell < 19 * 19; ++cell) {
        const uint8_t grey = greys[(frame * side + cell / 19 * 7 + 3) * side + cell % 19 * 7 + 3];
        seen.set({cell % 19, cell / 19}, grey > 90);
      }
      EXPECT_EQ(Cells(seen).trimmed().bitmap(), oracle_on_plane(start, Rule(), frame).bitmap());
    }
  }
}

}  // namespace
}  // namespace warplife

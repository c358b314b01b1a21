#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>

#include <memory>

#include "core/formats/formats.hpp"
#include "tests/formats/refusal.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

namespace fs = std::filesystem;

using Files = std::vector<std::pair<std::string, std::string>>;

constexpr const char* block = "x = 2, y = 2\n2o$2o!";
constexpr const char* blinker = "x = 3, y = 1\n3o!";

class Archives : public testing::Test {
 protected:
  // In the format of the name's extension.
  fs::path pack(std::string_view name, const Files& files, const char* options = "") const {
    const fs::path path = folder / name;
    const std::unique_ptr<archive, int (*)(archive*)> out(archive_write_new(), archive_write_free);
    EXPECT_EQ(archive_write_set_format_filter_by_ext(out.get(), path.c_str()), ARCHIVE_OK);
    archive_write_set_options(out.get(), options);
    archive_write_open_filename(out.get(), path.c_str());
    for (const auto& [member, contents] : files) {
      archive_entry* entry = archive_entry_new();
      archive_entry_set_pathname(entry, member.c_str());
      archive_entry_set_filetype(entry, member.ends_with('/') ? AE_IFDIR : AE_IFREG);
      archive_entry_set_size(entry, std::ssize(contents));
      archive_write_header(out.get(), entry);
      archive_write_data(out.get(), contents.data(), contents.size());
      archive_entry_free(entry);
    }
    return path;
  }

  static std::string compressed(const char* filter, std::string_view text) {
    std::string bytes(text.size() + 1000, '\0');
    size_t used = 0;
    const std::unique_ptr<archive, int (*)(archive*)> out(archive_write_new(), archive_write_free);
    archive_write_set_format_raw(out.get());
    EXPECT_EQ(archive_write_add_filter_by_name(out.get(), filter), ARCHIVE_OK);
    archive_write_open_memory(out.get(), bytes.data(), bytes.size(), &used);
    archive_entry* entry = archive_entry_new();
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(out.get(), entry);
    archive_write_data(out.get(), text.data(), text.size());
    archive_entry_free(entry);
    archive_write_close(out.get());
    return bytes.substr(0, used);
  }

  ScratchFolder folder;
};

TEST_F(Archives, TheOnlyPatternOpensWhateverElseIsThere) {
  const Files files = {{"set.rle/", ""},       {"notes.txt", blinker}, {"index.html", blinker},
                       {"init.lua", blinker},  {"A.rule", "@RULE A"},  {"__MACOSX/._b.rle", "?"},
                       {"./set/B.RLE", block}, {"shot.png", "\x89PNG"}};
  for (const char* name : {"a.zip", "a.tar", "a.tar.gz", "a.tar.xz", "a.7z"}) {
    const LoadedPattern loaded = load_pattern(pack(name, files));
    EXPECT_EQ(loaded.pattern.cells.bitmap(), picture("oo/oo")) << name;
    EXPECT_THAT(loaded.warnings, testing::ElementsAre(testing::HasSubstr("not run: init.lua")));
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 5);
}

TEST_F(Archives, APatternsNameComesBeforeATextsAndThatBeforeAPictures) {
  const auto opened = [&](const Files& files) {
    return load_pattern(pack("a.zip", files)).pattern.cells.bitmap();
  };
  for (const char* name : {"a.rle", "a.mc", "a.cells", "a.l", "a.lif", "a.life", "a.mcl"}) {
    EXPECT_EQ(opened({{"b.txt", blinker}, {"c", blinker}, {name, block}}), picture("oo/oo"))
        << name;
  }
  for (const char* name : {"a.txt", "a"}) {
    EXPECT_EQ(opened({{"b.png", blinker}, {name, block}}), picture("oo/oo")) << name;
  }
  EXPECT_EQ(opened({{"b.html", blinker}, {"a.png", block}}), picture("oo/oo"));
}

TEST_F(Archives, SeveralAreListedAndEachOpensByItsName) {
  const fs::path zip = pack("a.zip", {{"block.rle", block}, {"more/blinker é.rle", blinker}});
  EXPECT_TRUE(refuses([&] { load_pattern(zip); }, "a.zip/block.rle. They are block.rle, more/bl"));
  EXPECT_EQ(load_pattern(zip / "block.rle").pattern.cells.bitmap(), picture("oo/oo"));
  EXPECT_EQ(load_pattern(zip / "more/blinker é.rle").pattern.cells.bitmap(), picture("ooo"));
  EXPECT_TRUE(refuses([&] { load_pattern(zip / "c.rle"); }, "no such file; it holds block.rle"));
  EXPECT_TRUE(refuses([&] { load_pattern(folder / "b.zip/c.rle"); }, "No such file"));
}

TEST_F(Archives, AMemberMayBeGzipped) {
  save_pattern(parse_pattern(block).pattern, folder / "b.mc.gz");
  const std::string bytes = contents_of(folder / "b.mc.gz");
  EXPECT_EQ(load_pattern(pack("a.zip", {{"b.mc.gz", bytes}})).pattern.cells.bitmap(),
            picture("oo/oo"));
  const fs::path cut = pack("cut.zip", {{"b.mc.gz", bytes.substr(0, bytes.size() - 4)}});
  EXPECT_TRUE(refuses([&] { load_pattern(cut); }, "cut short"));
}

TEST_F(Archives, RefusalsNameTheCause) {
  const fs::path scripts = pack("a.zip", {{"a\x1B.lua", block}, {"README.txt", "Run it"}});
  EXPECT_TRUE(refuses([&] { load_pattern(scripts); }, "no pattern file; it holds a?.lua, README"));
  const fs::path wrong = pack("b.zip", {{"b.rle", "x = 1, y = 1\n?!"}});
  EXPECT_TRUE(refuses([&] { load_pattern(wrong); }, "b.zip/b.rle: line 2, column 1"));

  std::string bytes = contents_of(pack("c.zip", {{"c.rle", blinker}}, "compression=store"));
  bytes.at(bytes.find("3o!")) = '4';
  EXPECT_TRUE(refuses([&] { load_pattern(folder.write("c.zip", bytes)); }, "cannot be read"));
}

TEST_F(Archives, AFileOrAMemberMayBeCompressedInOtherWays) {
  const std::string large = to_rle({.cells = Cells(soup_bitmap({900, 900}, {}))});
  for (const char* filter : {"xz", "bzip2", "zstd", "lzma", "lzip", "lz4", "compress"}) {
    for (const std::string& text : {"#N Small\n" + std::string(block), large}) {
      const fs::path file = folder.write("a", compressed(filter, text));
      EXPECT_TRUE(load_pattern(file).pattern == parse_pattern(text).pattern) << filter;
    }
  }
  const fs::path zip = pack("a.zip", {{"b.rle.xz", compressed("xz", block)}});
  EXPECT_EQ(load_pattern(zip).pattern.cells.bitmap(), picture("oo/oo"));
}

TEST_F(Archives, DamageToCompressedDataIsRefused) {
  const std::string text = to_rle({.cells = Cells(soup_bitmap({900, 900}, {}))});
  for (const char* filter : {"xz", "bzip2", "zstd"}) {
    const std::string bytes = compressed(filter, text);
    std::string flipped = bytes;
    flipped[bytes.size() - 2] ^= 1;
    for (const std::string& file :
         {bytes.substr(0, 40), bytes.substr(0, bytes.size() - 3), flipped}) {
      EXPECT_TRUE(refuses([&] { load_pattern(folder.write("a", file)); }, "damaged or cut short"))
          << filter << " " << file.size();
    }
  }
}

TEST_F(Archives, AnEmptyFileIsNotTakenForADamagedOne) {
  for (const fs::path& file : {folder.write("a", ""), folder.write("b", compressed("xz", "")),
                               pack("a.zip", {{"a.rle", ""}})}) {
    EXPECT_TRUE(refuses([&] { load_pattern(file); }, "the text is empty")) << file;
  }
}

TEST_F(Archives, OneInsideAnotherIsRefusedAsSuch) {
  for (const std::string name : {"in.zip", "in.tar", "in.tar.xz", "in.7z"}) {
    const fs::path outer = pack("out.zip", {{name, contents_of(pack(name, {{"b.rle", block}}))}});
    EXPECT_TRUE(refuses([&] { load_pattern(outer / name); }, "from inside another")) << name;
    EXPECT_TRUE(refuses([&] { load_pattern(outer / name / "b.rle"); }, "extract that first"));
  }
}

TEST_F(Archives, FilesOfOneNameAreToldApart) {
  for (const char* name : {"a.zip", "a.tar"}) {
    const fs::path file = pack(name, {{"a.rle", blinker}, {"a~1.rle", "o!"}, {"a.rle", block}});
    EXPECT_TRUE(refuses([&] { load_pattern(file); }, "They are a~2.rle, a~1.rle, a.rle"));
    const LoadedPattern last = load_pattern(file / "a.rle");
    EXPECT_EQ(last.pattern.cells.bitmap(), picture("oo/oo"));
    EXPECT_THAT(last.warnings, testing::ElementsAre(testing::HasSubstr("open as a~2.rle")));
    EXPECT_EQ(load_pattern(file / "a~2.rle").pattern.cells.bitmap(), picture("ooo"));
    EXPECT_EQ(load_pattern(file / "a~1.rle").pattern.cells.bitmap(), picture("o"));
  }
}

TEST_F(Archives, EveryNameThatIsListedOpens) {
  const fs::path zip = pack("a.zip", {{"\xE0\xE3é.rle", blinker}, {"a\x1B.rle", block}});
  EXPECT_TRUE(refuses([&] { load_pattern(zip); }, "They are %E0%E3é.rle, a?.rle"));
  EXPECT_EQ(load_pattern(zip / "%E0%E3é.rle").pattern.cells.bitmap(), picture("ooo"));
  EXPECT_EQ(load_pattern(zip / "\xE0\xE3é.rle").pattern.cells.bitmap(), picture("ooo"));
  EXPECT_EQ(load_pattern(zip / "a?.rle").pattern.cells.bitmap(), picture("oo/oo"));
}

TEST_F(Archives, ARuleFileComesFromThePatternsOwnFolderFirst) {
  const auto rule = [](int states) {
    return fmt::format("@RULE Mine\n@TABLE\nn_states:{}\nneighborhood:Moore\nsymmetries:none\n",
                       states);
  };
  const char* pattern = "x = 1, y = 1, rule = Mine\nB!";
  const fs::path zip = pack("a.zip", {{"rules/Mine.rule", rule(3)},
                                      {"a/Mine.rule", rule(4)},
                                      {"a/a.rle", pattern},
                                      {"b/b.rle", pattern}});
  EXPECT_EQ(load_pattern(zip / "a/a.rle").pattern.rule->states(), 4);
  EXPECT_EQ(load_pattern(zip / "b/b.rle").pattern.rule->states(), 3);
  folder.write("Mine.rule", rule(5));
  EXPECT_EQ(load_pattern(pack("b.zip", {{"a.rle", pattern}})).pattern.rule->states(), 5);
}

}  // namespace
}  // namespace warplife

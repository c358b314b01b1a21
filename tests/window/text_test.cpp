// Users' text on the screen: bytes that are not UTF-8, other scripts, and huge names.
#include <gmock/gmock.h>

#include <chrono>
#include <filesystem>
#include <thread>

#include "app/files.hpp"
#include "app/ui/system_fonts.hpp"
#include "app/ui/unicode.hpp"
#include "tests/window/user.hpp"

namespace warplife {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::StartsWith;
using ui::legible;
using ui::with_original_bytes;

TEST(Legible, PutsOneMarkForEachBadByte) {
  EXPECT_EQ(legible("Caf\xE9 noir"), "Caf� noir");
  EXPECT_EQ(legible("\xF0xyz \x80 \xE6\x97"), "�xyz � ��");
  EXPECT_EQ(legible("\xE9日本😀"), "�日本😀");
  EXPECT_EQ(legible("a\0b"s), "a�b");
  EXPECT_EQ(legible("\xC0\xAF"), "��") << "overlong";
  EXPECT_EQ(legible("\xED\xA0\x80"), "���") << "a surrogate";
  EXPECT_EQ(legible("\xF4\x90\x80\x80"), "����") << "past the last code point";
}

TEST(Legible, CutsBetweenCharacters) {
  EXPECT_EQ(legible("日本語", 2), "日本…");
  EXPECT_EQ(legible("日本語", 3), "日本語");
}

TEST(Legible, GivesAnEditedPathItsBytesBack) {
  EXPECT_EQ(with_original_bytes("/�t�/new.rle", "/\xE9t\xE9/old.rle"), "/\xE9t\xE9/new.rle");
  EXPECT_EQ(with_original_bytes("/�/a", "/😀/b"), "/😀/a");
  EXPECT_EQ(with_original_bytes("/ét�", "/\xE9t\xE9"), "/ét�");
}

TEST(SystemFonts, AreRefusedIfImGuiCouldNotReadThem) {
  const std::string inter(embedded_file(app_files(), "fonts/text"));
  EXPECT_NEAR(ui::line_height(inter).value(), 1.21, 0.01);
  EXPECT_FALSE(ui::line_height(inter.substr(0, inter.size() / 2)));
  EXPECT_FALSE(ui::line_height("wOFF" + inter.substr(4)));
  EXPECT_FALSE(ui::line_height(std::string(inter).replace(inter.find("CFF "), 4, "CFF2")));
  EXPECT_FALSE(ui::line_height("ttcf", 3));
  EXPECT_FALSE(ui::line_height(""));
}

// The middle of the screen, once it is still, while a question there names this file.
std::string picture_of_name(User& user, const std::string& name) {
  user.home().write(name + ".rle", "");
  user.home().write("answer", name);
  user.set_dialog_script("cat answer");
  user.keys({"ctrl+shift+s"});
  user.await("already exists");
  std::string picture;
  wait_until("a still picture", [&] {
    std::this_thread::sleep_for(std::chrono::seconds(1));
    const std::string before = std::exchange(picture, user.pixels({400, 280, 480, 140}));
    return picture == before;
  });
  user.keys({"Escape"});
  return picture;
}

TEST_F(AtWindow, DrawsABadByteAsOneMarkAndOtherScriptsFromTheSystemsFonts) {
  if (!User::has_own_display()) GTEST_SKIP() << "the display is not ours";
  User user;
  user.launch_empty();
  EXPECT_TRUE(picture_of_name(user, "\xE9tude") == picture_of_name(user, "�tude"));
  // Armenian, which DejaVu has.
  EXPECT_FALSE(picture_of_name(user, "կյանք") == picture_of_name(user, "սահող"));

  const std::string no_fonts = user.home().write("fonts.conf", "<fontconfig/>");
  user.launch({"--size", "8", "--random", "0", "--paused"}, {"FONTCONFIG_FILE=" + no_fonts});
  EXPECT_TRUE(picture_of_name(user, "կյանք") == picture_of_name(user, "սահող"));
}

TEST_F(AtWindow, StartsFontconfigOnlyForACharacterThatItLacks) {
  User user;
  user.home().write("a.rle", "o!");
  user.launch({"a.rle", "--paused"}, {"FONTCONFIG_FILE=/missing"});
  user.saved_board();
  EXPECT_THAT(user.program().err(), testing::Not(HasSubstr("Fontconfig error")));
  user.set_dialog_script("echo 日本.rle");
  user.keys({"ctrl+shift+s"});
  user.await("Fontconfig error");
}

TEST_F(AtWindow, ShortensAHugeNameForTheTitleAndMarksItsBadByte) {
  User user;
  user.home().write("a.rle", "#N Caf\xE9 " + std::string(15 << 20, 'n') + "\nx = 1, y = 1\no!\n");
  user.launch({"a.rle", "--paused"});
  EXPECT_THAT(user.title().substr(0, 300), StartsWith("Caf� " + std::string(195, 'n') + "… ["));
}

TEST_F(AtWindow, SavesThroughThePathFieldInAFolderWhoseNameIsNotUtf8) {
  User user;
  std::filesystem::create_directory(user.home() / "\xE9t\xE9");
  user.launch({user.home().write("\xE9t\xE9/a.rle", "o!"), "--paused"});
  user.keys({"ctrl+shift+s"});
  user.await("Type the file's path");
  user.keys({"End"});
  user.type(".gz");
  user.keys({"Return"});
  user.await("Saved a.rle.gz");
  EXPECT_TRUE(std::filesystem::exists(user.home() / "\xE9t\xE9/a.rle.gz"));
}

}  // namespace
}  // namespace warplife

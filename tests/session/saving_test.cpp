// Saving and quitting as the user does them: keys and prompts, on a real simulation.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include "app/session/actions.hpp"
#include "app/session/documents.hpp"
#include "app/session/file_requests.hpp"
#include "app/session/notices.hpp"
#include "app/session/prompts.hpp"
#include "app/session/saving.hpp"
#include "core/base/error.hpp"
#include "core/formats/formats.hpp"
#include "cpu/engines.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplife {
namespace {

using namespace command;
using testing::HasSubstr;

constexpr int64_t far_future = int64_t{1} << 60;

class Saving : public testing::Test {
 protected:
  Saving() {
    session.status = std::make_shared<const Status>(sim.status());
    session.actions = make_actions(session.panels);
  }

  // Does what the window's frames do, until the condition holds.
  void frames_until(const Driver::Condition& condition) {
    post_commands();
    sim.wait_for([&](const Status& status) {
      session.status = std::make_shared<const Status>(status);
      for (const Toast& toast : std::exchange(sim.toasts, {})) receive(session, toast);
      carry_on_quitting(session, posted);
      post_commands();
      return condition(status);
    });
  }

  void post_commands() {
    for (Command& command : std::exchange(session.commands, {})) posted = sim.post(command);
  }

  void settle() {
    frames_until([&](const Status& now) { return now.commands_done >= posted && !now.busy; });
  }

  void perform(Command command) {
    session.post(std::move(command));
    settle();
  }

  void press(const std::string& key) {
    press_key(session, key, /*repeated=*/false);
    settle();
  }

  void draw(Point corner = {}) { perform(Apply{Paint{{Cells(block, corner)}}}); }

  void name_the_file(const std::string& name) {
    deliver_path(session, std::exchange(session.file_request, {}).value(), folder / name,
                 /*confirmed=*/true);
    settle();
  }

  // Enters it in the path field, and returns what the field then says against it.
  std::string type_path(const std::string& path) {
    if (session.file_request) ask_for_path(session, *std::exchange(session.file_request, {}), "");
    session.prompts.at(0).field = path;
    press_key_in_prompt(session, "Enter");
    settle();
    return session.prompts.empty() ? "" : session.prompts.front().refusal;
  }

  void choose(const std::string& label) {
    const Prompt& prompt = session.prompts.at(0);
    const auto choice = std::ranges::find(prompt.choices, label, &Prompt::Choice::label);
    ASSERT_NE(choice, prompt.choices.end()) << prompt.text;
    answer_prompt(session, choice - prompt.choices.begin());
    settle();
  }

  void begin(Command long_work) {
    session.post(std::move(long_work));
    frames_until([](const Status& now) { return now.busy.has_value(); });
  }

  std::string fifo() const {
    const std::string path = folder / "fifo";
    EXPECT_EQ(mkfifo(path.c_str(), 0600), 0);
    return path;
  }

  std::string asked() const { return session.prompts.at(0).text; }
  Bitmap cells_in(const std::string& name) const {
    return load_pattern(folder / name).pattern.cells.bitmap();
  }

  std::vector<std::function<void()>> ways_to_a_new_board() {
    return {[this] { press("Ctrl+Shift+N"); }, [this] { press("Ctrl+N"); },
            [this] { press("Ctrl+Del"); },
            [this] { perform(OpenPattern{{.cells = Cells(picture("ooo"))}}); },
            [this] { perform(OpenFile{folder.write("other.rle", "3o!")}); }};
  }

  const Bitmap block = picture("oo/oo");
  ScratchFolder folder;
  // On a dense engine, a jump to the far future never ends.
  Driver sim{{.engines = cpu::engines(), .engine = {"cpu-simd"}, .live_timings = false},
             SoupBoard{{.size = {16, 16}}, no_cells}};
  Session session;
  uint64_t posted = 0;
};

TEST_F(Saving, TheNameShowsTheFileThatASaveWouldReplace) {
  draw();
  perform(Describe{.name = "Mine"});
  EXPECT_EQ(document_name(session), "Mine");
  press("Ctrl+S");
  name_the_file("drawing.rle");
  EXPECT_EQ(document_name(session), "Mine (drawing.rle)");
}

TEST_F(Saving, AFilesNameStaysWithItsBoard) {
  draw();
  press("Ctrl+S");
  name_the_file("drawing.rle");
  for (const auto& new_board : ways_to_a_new_board()) {
    new_board();
    press("Ctrl+S");
    EXPECT_TRUE(std::exchange(session.file_request, {}));
    EXPECT_EQ(cells_in("drawing.rle"), block);

    perform(Undo{});
    EXPECT_EQ(document_name(session), "drawing.rle");
    press("Ctrl+S");
    EXPECT_FALSE(session.file_request);
  }
}

TEST_F(Saving, ABoardThatArrivesWhileTheDialogIsOpenIsNotSavedInstead) {
  draw();
  press("Ctrl+S");
  perform(OpenPattern{{.cells = Cells(picture("ooo"))}});
  name_the_file("a.rle");
  EXPECT_THAT(session.toasts.at(0).toast.text, HasSubstr("was not saved"));
  EXPECT_FALSE(std::filesystem::exists(folder / "a.rle"));
}

TEST_F(Saving, AnEditDoesNotLandOnABoardThatWasNotYetShown) {
  session.post(Clear{});
  draw();
  EXPECT_EQ(sim.live_cells().population(), 0);
  EXPECT_EQ(session.toasts.size(), 1);
}

TEST_F(Saving, UndoingPastAnOpenDoesNotOverwriteItsFile) {
  draw();
  perform(OpenFile{folder.write("opened.rle", "3o!")});
  press("Ctrl+S");
  name_the_file("opened.rle");
  perform(Undo{});
  press("Ctrl+S");
  EXPECT_TRUE(std::exchange(session.file_request, {}));
  EXPECT_EQ(cells_in("opened.rle"), picture("ooo"));
  perform(Redo{});
  press("Ctrl+S");
  EXPECT_FALSE(session.file_request);
}

TEST_F(Saving, QuittingLeadsToEditsOnAnEarlierBoard) {
  draw();
  for (const auto& new_board : ways_to_a_new_board()) {
    new_board();
    press("Ctrl+Q");
    EXPECT_THAT(asked(), HasSubstr("An earlier board"));
    choose("Go to the edits");
    EXPECT_EQ(sim.live_cells().bitmap(), block);
    EXPECT_FALSE(session.quit);
  }
}

TEST_F(Saving, SaveQuitsOnlyOnceEveryBoardIsSaved) {
  draw();
  press("Ctrl+N");
  draw();
  press("Ctrl+Q");
  EXPECT_THAT(asked(), HasSubstr("One other board"));
  choose("Save and quit");
  name_the_file("second.rle");
  EXPECT_FALSE(session.quit);
  choose("Go to the edits");
  press("Ctrl+Q");
  choose("Save and quit");
  name_the_file("first.rle");
  EXPECT_TRUE(session.quit);
  EXPECT_EQ(cells_in("first.rle"), block);
}

TEST_F(Saving, QuittingLeadsToAStrokeThatWasRewoundPast) {
  perform(Step{2});
  draw();
  perform(Step{-1});
  press("Ctrl+S");
  name_the_file("a.rle");
  press("Ctrl+Q");
  EXPECT_THAT(asked(), HasSubstr("generation 2"));
  choose("Go to the edits");
  press("Ctrl+Q");
  choose("Save and quit");
  EXPECT_TRUE(session.quit);
  EXPECT_EQ(cells_in("a.rle"), block);
}

TEST_F(Saving, ASaveSaysThatItWaitsForAJumpAndQuittingDoesNotDropIt) {
  press("Ctrl+S");
  name_the_file("a.rle");
  draw();
  begin(GoTo{far_future});
  save(session);
  frames_until([](const Status& now) { return now.save_waits; });
  press("Ctrl+Q");
  EXPECT_TRUE(session.quit);
  EXPECT_EQ(cells_in("a.rle"), block);
}

TEST_F(Saving, QuittingAsksAboutAnEditThatWaitsForAJump) {
  begin(GoTo{far_future});
  session.post(Apply{Paint{{Cells(block)}}});
  press("Ctrl+Q");
  EXPECT_THAT(asked(), HasSubstr("not in any file"));
}

TEST_F(Saving, ASaveThatWaitedDoesNotWriteTheNextBoard) {
  draw();
  press("Ctrl+S");
  name_the_file("a.rle");
  begin(GoTo{far_future});
  session.post(RandomFill{});
  save(session);
  perform(Cancel{});
  EXPECT_THAT(session.toasts.at(0).toast.text, HasSubstr("was not saved"));
  EXPECT_EQ(cells_in("a.rle"), block);
}

TEST_F(Saving, NeitherSavingNorQuittingWaitsForAStalledOpen) {
  press("Ctrl+S");
  name_the_file("a.rle");
  draw();
  const std::string stalled = fifo();
  begin(OpenFile{stalled});
  save(session);
  frames_until([](const Status& now) { return !now.unsaved; });
  EXPECT_EQ(cells_in("a.rle"), block);
  session.post(OpenFile{stalled});
  press("Ctrl+Q");
  EXPECT_TRUE(session.quit);
  begin(OpenFile{stalled});  // The simulation ends with this under way.
}

TEST_F(Saving, APasteThatLosesCellsSaysSo) {
  start_paste(session,
              {.cells = Cells(picture(std::string(16, 'o') + "/" + std::string(16, '.')))});
  paste_at(session, {0, -7});
  paste_at(session, {0, 8});  // Only its dead row is outside.
  EXPECT_TRUE(session.toasts.empty());
  start_paste(session, {.cells = Cells(picture(std::string(21, 'o')))});
  paste_at(session, {});
  EXPECT_THAT(session.toasts.at(0).toast.text, HasSubstr("left out 5 of its 21"));
}

TEST_F(Saving, APicturesNameMustMatchItsFormat) {
  press("Ctrl+P");
  EXPECT_THROW(name_the_file("pic.jpg"), Error);
  press("G");
  EXPECT_THROW(name_the_file("film.mp4"), Error);
  EXPECT_FALSE(session.picture_path || session.recording);
  press("Ctrl+P");
  name_the_file("pic.PNG");
  press("G");
  name_the_file("film.gif");
  EXPECT_TRUE(session.picture_path && session.recording);
}

TEST_F(Saving, ThePathFieldStaysOpenAndSaysWhatIsWrong) {
  press("Ctrl+P");
  EXPECT_THAT(type_path(folder.write("there.jpg", "")), HasSubstr("must end in .png"));
  EXPECT_THAT(type_path(folder / "no/pic.png"), HasSubstr("No such file"));
  EXPECT_THAT(type_path(folder / ""), HasSubstr("needs a file's name"));
  EXPECT_EQ(type_path(folder / "pic"), "");
  EXPECT_EQ(session.picture_path, folder / "pic.png");

  press("Ctrl+S");
  EXPECT_THAT(type_path(folder.write("there.doc", "")), HasSubstr(".rle"));
  press_key_in_prompt(session, "Esc");

  press("Ctrl+O");
  EXPECT_THAT(type_path(folder / "missing.rle"), HasSubstr("No such file"));
  EXPECT_THAT(type_path(folder.path()), HasSubstr("Is a directory"));
  EXPECT_EQ(type_path("xs4_33"), "");
  EXPECT_EQ(sim.live_cells().bitmap(), block);
  EXPECT_TRUE(session.prompts.empty() && session.toasts.empty());
}

TEST_F(Saving, EnterDoesNotReplaceAFileUnlessThatWasPicked) {
  draw();
  const std::string path = folder.write("a.rle", "3o!");
  press("Ctrl+S");
  type_path(path);
  press_key_in_prompt(session, "Enter");
  settle();
  EXPECT_EQ(cells_in("a.rle"), picture("ooo"));

  press("Ctrl+S");
  type_path(path);
  press_key_in_prompt(session, "Left");
  press_key_in_prompt(session, "Enter");
  settle();
  EXPECT_EQ(cells_in("a.rle"), block);
}

TEST_F(Saving, EnterDeclinesARiskAndPuttingAQuestionOffSendsNoAnswer) {
  receive(session, Question{.yes = "Go on", .no = "Cancel"});
  press_key_in_prompt(session, "Enter");
  EXPECT_FALSE(std::get<Answer>(std::exchange(session.commands, {}).at(0)).yes);

  receive(session, Question{.yes = "Restore", .no = "Discard", .title = "Work", .later = "Later"});
  EXPECT_EQ(session.prompts.at(0).title, "Work");
  press_key_in_prompt(session, "Esc");
  EXPECT_TRUE(session.prompts.empty() && session.commands.empty());
}

TEST_F(Saving, AToastStartsWithACapitalUnlessWithANameOrAPath) {
  const auto shown = [&](const std::string& message) {
    toast(session, Severity::error, message);
    return session.toasts.back().toast.text;
  };
  EXPECT_EQ(shown("cannot write a.rle: no room"), "Cannot write a.rle: no room");
  folder.write("my gun.rle", "");
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  for (const std::string message :
       {"gun: line 1", "a.rle was not saved", "my gun.rle: line 1", "cpu-simd cannot run",
        "warplife ended", "'x' is no rule", ""}) {
    EXPECT_EQ(shown(message), message);
  }
  std::filesystem::current_path(before);
  EXPECT_THAT(shown("cannot read " + std::string(9000, 'n') + ": too long"),
              testing::AllOf(testing::SizeIs(testing::Lt(700)), testing::EndsWith(": too long")));
}

TEST_F(Saving, TheNameOfferedKeepsTheFormatThatTheFileCameIn) {
  const auto offered_for = [&](const std::string& path) {
    perform(OpenFile{path});
    press("Ctrl+S");
    return session.file_request.value().suggestion;
  };
  EXPECT_EQ(offered_for(folder.write("a.txt", "3o!")), "a.rle");
  for (const char* name : {"b.rle", "c.cells", "d.MC", "e.1.mc.gz"}) {
    save_pattern({.cells = Cells(block)}, folder / name);
    EXPECT_EQ(offered_for(folder / name), name);
  }
  name_the_file("bare");
  EXPECT_EQ(cells_in("bare.mc.gz"), block);
}

}  // namespace
}  // namespace warplife

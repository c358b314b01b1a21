#include "core/life/rules/files/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace warplife::rules {
namespace {

struct Symmetry {
  std::string_view name;
  int rotations = 1;
  bool reflects = false;
};

struct Layout {
  std::string_view name;
  std::vector<int> places;  // Clockwise.
  std::vector<Symmetry> symmetries;
};

const std::vector<Layout>& layouts() {
  static const std::vector<Layout> all = {
      {"vonNeumann",
       {1, 5, 7, 3},
       {{"none"},
        {"rotate4", 4},
        {"rotate4reflect", 4, true},
        {"reflect_horizontal", 1, true},
        {"permute"}}},
      {"Moore",
       {1, 2, 5, 8, 7, 6, 3, 0},
       {{"none"},
        {"rotate4", 4},
        {"rotate8", 8},
        {"rotate4reflect", 4, true},
        {"rotate8reflect", 8, true},
        {"reflect_horizontal", 1, true},
        {"permute"}}},
      {"hexagonal",
       {1, 5, 8, 7, 3, 0},
       {{"none"},
        {"rotate2", 2},
        {"rotate3", 3},
        {"rotate6", 6},
        {"rotate6reflect", 6, true},
        {"permute"}}},
      {"oneDimensional", {3, 5}, {{"none"}, {"reflect", 2}, {"permute"}}},
  };
  return all;
}

template <typename Choice>
const Choice& choose(const std::vector<Choice>& choices, std::string_view name, const char* what) {
  std::vector<std::string_view> names;
  for (const Choice& choice : choices) {
    if (lowered(choice.name) == lowered(name)) return choice;
    names.push_back(choice.name);
  }
  throw Error(fmt::format("{} is one of {}, not {}", what, fmt::join(names, ", "), excerpt(name)));
}

struct Variable {
  std::vector<uint8_t> values;  // As listed, each once.
  uint32_t set = 0;
};

class TableReader {
 public:
  void read_line(std::string_view line) {
    const size_t colon = line.find(':');
    if (colon != line.npos && read_setting(line, colon)) return;
    if (!has_settings() && colon != line.npos) {
      throw Error(fmt::format("a setting is n_states, neighborhood or symmetries, not {}",
                              excerpt(line.substr(0, colon))));
    }
    if (!has_settings()) {
      throw Error(
          fmt::format("n_states, neighborhood and symmetries come before {}", excerpt(line)));
    }
    if (!has_begun()) {
      // A state's own number is that of the set that holds it alone.
      for (int state = 0; state < table_.states; ++state) number_of(StateSet().set(state));
    }
    if (words_of(line).front() == "var") return read_variable(line);
    read_transition(line);
  }

  Table take(const Section& section) {
    if (!has_settings()) section.fail("a table needs n_states, neighborhood and symmetries");
    table_.places = layout_->places;
    table_.any_order = symmetry_->name == "permute";
    for (const Transition& transition : written_) add_images(transition);
    return std::move(table_);
  }

 private:
  bool has_settings() const { return table_.states != 0 && symmetry_ != nullptr; }
  bool has_begun() const { return !table_.sets.empty(); }

  bool read_setting(std::string_view line, size_t colon) {
    const std::string key = lowered(trimmed(line.substr(0, colon)));
    const std::string_view value = trimmed(line.substr(colon + 1));
    if (key == "n_states") {
      const int states = parse_between(value, 2, Rule::most_states, key);
      if (has_begun() && states != table_.states) throw Error("n_states cannot change here");
      table_.states = states;
    } else if (key == "neighborhood") {
      const Layout* layout = &choose(layouts(), value, "neighborhood");
      if (symmetry_ != nullptr && layout != layout_) throw Error("neighborhood cannot change here");
      layout_ = layout;
    } else if (key == "symmetries") {
      if (layout_ == nullptr) throw Error("neighborhood comes before symmetries");
      // As in Golly, the last holds for the whole table.
      symmetry_ = &choose(layout_->symmetries, value, "symmetries");
      check_room(0);
    } else {
      return false;
    }
    return true;
  }

  uint32_t number_of(const StateSet& set) {
    const auto [found, is_new] = numbers_.try_emplace(set, table_.sets.size());
    if (is_new) table_.sets.push_back(set);
    return found->second;
  }

  Variable look_up(std::string_view word) const {
    if (const auto found = variables_.find(word); found != variables_.end()) return found->second;
    if (!is_digit(word[0])) throw Error(fmt::format("no variable is called {}", excerpt(word)));
    const auto state = static_cast<uint8_t>(parse_between(word, 0, table_.states - 1, "a state"));
    return {{state}, state};
  }

  void read_variable(std::string_view line) {
    const std::vector<std::string_view> words = words_of(line, "={,}");
    if (words.size() < 3) throw Error("a variable needs a name and states, as in var a={0,1}");
    Variable variable;
    StateSet set;
    for (const std::string_view word : std::span(words).subspan(2)) {
      for (const uint8_t state : look_up(word).values) {
        if (!set[state]) variable.values.push_back(state);
        set.set(state);
      }
    }
    variable.set = number_of(set);
    variables_[words[1]] = std::move(variable);
  }

  // The centre, the neighbours and the result. Golly passes over whatever follows.
  std::vector<std::string_view> cells_of(std::string_view line) const {
    const size_t wanted = layout_->places.size() + 2;
    std::vector<std::string_view> words = words_of(line, ",");
    if (table_.states <= 10 && !is_one_of(',', line) && words[0].size() >= wanted &&
        std::ranges::all_of(line.substr(0, wanted), is_digit)) {
      words.clear();
      for (size_t cell = 0; cell < wanted; ++cell) words.push_back(line.substr(cell, 1));
    }
    if (words.size() < wanted) {
      throw Error(fmt::format(
          "a transition has a centre, {} neighbours and a result, but {} has {} entries",
          wanted - 2, excerpt(line), words.size()));
    }
    words.resize(wanted);
    return words;
  }

  void check_room(double more) const {
    const int images = symmetry_->rotations * (symmetry_->reflects ? 2 : 1);
    if ((static_cast<double>(written_.size()) + more) * images > most_transitions) {
      throw Error(fmt::format("repeated variables and symmetries make over {} transitions",
                              most_transitions));
    }
  }

  void read_transition(std::string_view line) {
    const std::vector<std::string_view> words = cells_of(line);
    std::vector<uint32_t> sets;
    // A variable that is repeated has one value throughout. Golly counts through their values with
    // the first name fastest, which decides between a line's matches.
    std::map<std::string_view, std::vector<uint8_t>> bound;
    for (const std::string_view word : words) {
      Variable variable = look_up(word);
      sets.push_back(variable.set);
      if (variable.values.size() > 1 && std::ranges::count(words, word) > 1) {
        bound[word] = std::move(variable.values);
      }
    }
    if (!bound.contains(words.back()) && table_.sets[sets.back()].count() > 1) {
      throw Error(
          fmt::format("the result {} has several states, so it must be among the inputs too",
                      excerpt(words.back())));
    }
    double choices = 1;
    for (const auto& [name, values] : bound) choices *= static_cast<double>(values.size());
    check_room(choices);
    for (size_t choice = 0; choice < static_cast<size_t>(choices); ++choice) {
      size_t digits = choice;
      for (const auto& [name, values] : bound) {
        for (size_t cell = 0; cell < words.size(); ++cell) {
          if (words[cell] == name) sets[cell] = values[digits % values.size()];
        }
        digits /= values.size();
      }
      Transition transition{.centre = sets.front(), .result = static_cast<uint8_t>(sets.back())};
      std::copy(sets.begin() + 1, sets.end() - 1, transition.neighbours.begin());
      written_.push_back(transition);
    }
  }

  void add_images(const Transition& transition) {
    const int count = static_cast<int>(layout_->places.size());
    for (int step = 1; step >= (symmetry_->reflects ? -1 : 1); step -= 2) {
      for (int turn = 0; turn < count; turn += count / symmetry_->rotations) {
        Transition& image = table_.transitions.emplace_back(transition);
        for (int place = 0; place < count; ++place) {
          image.neighbours[place] = transition.neighbours[(count + turn + step * place) % count];
        }
      }
    }
  }

  Table table_;
  const Layout* layout_ = nullptr;
  const Symmetry* symmetry_ = nullptr;
  std::unordered_map<StateSet, uint32_t> numbers_;
  std::map<std::string_view, Variable> variables_;
  std::vector<Transition> written_;
};

}  // namespace

Table read_table(const Section& section) {
  TableReader reader;
  section.for_each_line([&reader](std::string_view line) { reader.read_line(line); });
  return reader.take(section);
}

}  // namespace warplife::rules
